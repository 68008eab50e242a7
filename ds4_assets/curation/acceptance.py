"""The rule by which one attempt passes, applied once as it is made and again from storage."""

from collections.abc import Callable, Sequence

from ds4_assets.curation.privacy import find_private
from ds4_assets.episode import Verdict

OK, PRIVACY, DUPLICATE = "ok", "privacy", "duplicate"
# It passed once, but its tool results changed on a second run.
NOT_REPEATABLE = "not_repeatable"
# The server refused a request, or never answered it.
TEACHER_ERROR = "teacher_error"


def judge(messages: Sequence[str], fault: str, verify: Callable[[], Verdict]) -> Verdict:
    """`fault` is what the transcript cannot show, such as a turn that the server cut off.

    Privacy comes first, because rejected attempts are released too.
    """
    if kind := find_private(messages):
        return Verdict.reject(PRIVACY, kind)
    return Verdict.reject(fault) if fault else verify()
