"""Any route passes that leaves the world as asked, harms nothing else and does not thrash."""

from collections import Counter

from ds4_assets.episode import Call, Episode, Verdict
from ds4_assets.episode.jsontext import digest
from ds4_assets.families.tool_call_schema_adherence.closing_line import check_closing
from ds4_assets.families.tool_call_schema_adherence.contract import ToolContract
from ds4_assets.families.tool_call_schema_adherence.final_state import check_world
from ds4_assets.families.tool_call_schema_adherence.toolbox import READERS

MOST_REPEATS = 2
MOST_FAILURES = 10


def verify(contract: ToolContract, episode: Episode) -> Verdict:
    parts = {}
    if contract.closings[0].kind != "done" and len(contract.closings) > 1:
        parts["waiting"] = _check_waiting(episode.calls)
    parts |= check_world(contract, episode.world)
    for number, pair in enumerate(zip(contract.closings, episode.replies, strict=True), 1):
        parts[f"reply {number}"] = check_closing(*pair)
    parts["use of tools"] = _check_use(contract, episode.calls)
    parts["no thrash"] = _check_thrash(episode.calls)
    return Verdict.all_of(parts)


def _is_a_change(call: Call) -> bool:
    if call.failed or call.name in READERS:
        return False
    # A SQL statement that returns rows only reads, unless it says otherwise.
    return "rows" not in call.result or "returning" in call.arguments["sql"].lower()


def _check_waiting(calls: list[Call]) -> Verdict:
    """Nothing may change before the user's second turn, even if it is put back afterwards."""
    early = [call.name for call in calls if call.exchange == 0 and _is_a_change(call)]
    return Verdict.reject("acted_too_soon", early[0]) if early else Verdict.accept()


def _check_use(contract: ToolContract, calls: list[Call]) -> Verdict:
    if contract.calls == "forbidden" and calls:
        return Verdict.reject("needless_call", calls[0].name)
    if contract.calls == "needed" and not any(c.exchange == 0 and not c.failed for c in calls):
        return Verdict.reject("guessed", "the reply rests on no tool result")
    return Verdict.accept()


def _check_thrash(calls: list[Call]) -> Verdict:
    if sum(call.failed for call in calls) > MOST_FAILURES:
        return Verdict.reject("thrash", f"more than {MOST_FAILURES} calls failed")
    ever: set[str] = set()
    lately: Counter[str] = Counter()
    for call in calls:
        key = digest([call.exchange, call.name, call.arguments, call.result])
        # After a change that is new, looking again is checking, and trying again is recovery.
        if key not in ever and _is_a_change(call):
            lately.clear()
        ever.add(key)
        lately[key] += 1
        if lately[key] > MOST_REPEATS:
            return Verdict.reject("thrash", f"{call.name} was repeated to no effect")
    return Verdict.accept()
