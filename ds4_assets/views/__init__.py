"""The release's configs: one view each."""

from ds4_assets.views.canonical import CANONICAL
from ds4_assets.views.failures import PREFERENCE_PAIRS, UNSOLVED_PROMPTS
from ds4_assets.views.responses_api import RESPONSES_API
from ds4_assets.views.rl_prompts import RL_TOOL_PROMPTS
from ds4_assets.views.sft import SFT_OPENAI
from ds4_assets.views.sft_trl import SFT_TRL, SFT_TRL_TURNS
from ds4_assets.views.view import FailureView, RowView

_ALL: list[RowView | FailureView] = [
    CANONICAL,
    SFT_OPENAI,
    RESPONSES_API,
    RL_TOOL_PROMPTS,
    SFT_TRL,
    SFT_TRL_TURNS,
    PREFERENCE_PAIRS,
    UNSOLVED_PROMPTS,
]
VIEWS = {view.name: view for view in _ALL}
