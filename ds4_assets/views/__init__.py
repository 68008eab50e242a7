"""The release's configs: one view each."""

from ds4_assets.views.canonical import CANONICAL
from ds4_assets.views.responses_api import RESPONSES_API
from ds4_assets.views.rl_prompts import RL_TOOL_PROMPTS
from ds4_assets.views.sft import SFT_OPENAI

VIEWS = {view.name: view for view in (CANONICAL, SFT_OPENAI, RESPONSES_API, RL_TOOL_PROMPTS)}
