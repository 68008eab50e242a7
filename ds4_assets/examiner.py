"""What the checks are handed: replays of stored rows, each done once however many views show it."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import pyarrow as pa
import xxhash
from msgspec.json import decode

from checks.ds4 import Finding
from ds4_assets.curation.acceptance import DUPLICATE, NOT_REPEATABLE, OK, PRIVACY, judge
from ds4_assets.episode import ContractError, Verdict
from ds4_assets.episode.messages import prompt_digest
from ds4_assets.episode.sandbox import SandboxUnavailableError
from ds4_assets.scoring import TranscriptError, score
from ds4_assets.views.view import FailureView, Row, RowView, Transcript
from resources.errors import UsageError

# What reading JSON of the wrong shape raises.
_MALFORMED = (ValueError, KeyError, TypeError, AttributeError, IndexError)
_SOURCE = ["id", "domain", "group_id", "ground_truth_json", "messages"]
_PASSED = Verdict.accept()


class _Replayed(NamedTuple):
    verdict: Verdict
    prompt: str


class Examiner:
    def __init__(self) -> None:
        # Keyed by content, so a row that differs by one byte is replayed afresh.
        self._known: dict[bytes, _Replayed] = {}

    def verdict(self, attempt: Row) -> Verdict:
        """The verdict on a stored attempt, from its transcript wherever that can tell."""
        if attempt["reason"] in (PRIVACY, NOT_REPEATABLE):
            return Verdict.reject(attempt["reason"], attempt["detail"])
        return self._replay(_transcript(attempt), attempt["fault"]).verdict

    def attempts(self, *, only_accepted: bool) -> Callable[[Row], Finding]:
        def examine(row: Row) -> Finding:
            family, group, claimed = row["family"], row["group_id"], row["reason"]
            if claimed == PRIVACY:
                wrong = only_accepted or row["messages"]
                return Finding(family, group, group, "it was rejected for privacy" * bool(wrong))
            verdict, prompt = self._replay(_transcript(row), row["fault"])
            if only_accepted:
                agrees = verdict.passed and claimed == OK
            else:
                agrees = verdict.passed == (claimed in (OK, DUPLICATE)) or claimed == NOT_REPEATABLE
            problem = "" if agrees else f"stored as {claimed}; {_describe(verdict)}"
            return Finding(family, group, prompt, problem)

        return examine

    def view(
        self, view: RowView | FailureView, canonical: Iterable[pa.Table]
    ) -> Callable[[Row], Finding]:
        """For the rows of `view`, which come in the order of the `canonical` ones."""
        sources = (row for batch in canonical for row in batch.select(_SOURCE).to_pylist())
        source: Row = {"id": None}

        def claims(row: Row) -> tuple[str, str, list[tuple[Transcript, str]]]:
            nonlocal source
            if isinstance(view, FailureView):
                return row["family"], row["group_id"], view.claims(row)
            # One turn of a row has that row's id, a slash and a number.
            if source["id"] != (wanted := row["id"].partition("/")[0]):
                source = next(each for each in sources if each["id"] == wanted)
            return source["domain"], source["group_id"], [(view.restore(row, source), OK)]

        def examine(row: Row) -> Finding:
            try:
                family, group, claimed = claims(row)
            except StopIteration:
                return Finding("", row["id"], row["id"], "there is no canonical row for it")
            except _MALFORMED as error:
                return Finding("", row["id"], row["id"], f"it cannot be read: {error!r}")
            replays = [(*self._replay(transcript), reason) for transcript, reason in claimed]
            wrong = (_describe(verdict) for verdict, _, due in replays if verdict.reason != due)
            return Finding(family, group, replays[0][1], next(wrong, ""))

        return examine

    def _replay(self, transcript: Transcript, fault: str = "") -> _Replayed:
        contract, messages, tools = transcript
        key = xxhash.xxh3_128_digest("\0".join([fault, contract, *messages, "", *tools]).encode())
        if key not in self._known:
            self._known[key] = _replay(transcript, fault)
        return self._known[key]


def _transcript(attempt: Row) -> Transcript:
    return Transcript(attempt["contract"], attempt["messages"], attempt["tools"])


def _replay(transcript: Transcript, fault: str) -> _Replayed:
    try:
        contract, messages = decode(transcript.contract), [decode(m) for m in transcript.messages]
        prompt, offered = prompt_digest(messages), contract.get("tools", [])
        names = [decode(tool)["function"]["name"] for tool in transcript.tools]
    except _MALFORMED as error:
        return _Replayed(Verdict.reject("unreadable", repr(error)), "")
    if prompt != contract.get("prompt_digest") or names != offered:
        return _Replayed(Verdict.reject("forged_prompt", "not its contract's prompt"), prompt)
    try:
        verdict = judge(transcript.messages, fault, lambda: score(contract, messages))
    except SandboxUnavailableError as error:
        raise UsageError(str(error)) from None
    except (ContractError, TranscriptError) as error:
        verdict = Verdict.reject("unreadable", str(error))
    return _Replayed(_PASSED if verdict else verdict, prompt)


def _describe(verdict: Verdict) -> str:
    return f"replay gives {verdict.reason}" + (f" ({verdict.detail})" if verdict.detail else "")
