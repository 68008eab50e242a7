"""Runs the reply's code on the hidden tests' arguments, and compares the results out here."""

import re
import textwrap
from typing import Any, Literal

import msgspec

from ds4_assets.episode import Contract, Episode, Verdict
from ds4_assets.episode.sandbox import Result, call_each
from ds4_assets.grading.strict_json import same_data

LONGEST_CODE = 50_000
METHOD_DRIVER = """\
def drive(cls, arguments, calls):
    instance = cls(*arguments)
    return [getattr(instance, method)(*rest) for method, *rest in calls]
"""

_FENCE = re.compile(r"^[ \t]*+(`{3,}+|~{3,}+)([^`\n]*+)$", re.MULTILINE)


class Case(msgspec.Struct, array_like=True, forbid_unknown_fields=True):
    # For a class: the constructor's arguments, then a list of [method, *arguments].
    arguments: list[Any]
    expected: Any = None
    # The exception that the call must raise instead of returning.
    raises: str = ""


class CodeContract(Contract, kw_only=True):
    name: str
    kind: Literal["function", "class"] = "function"
    tests: list[Case]

    def __post_init__(self) -> None:
        if not self.name.isidentifier():
            raise ValueError("`name` must be a Python identifier")
        if not self.tests:
            raise ValueError("`tests` must hold at least one test")
        if self.kind == "class":
            for case in self.tests:
                msgspec.convert(case.arguments, tuple[list[Any], list[list[Any]]])


def verify(contract: CodeContract, episode: Episode) -> Verdict:
    code = submitted_code(episode.final, contract.name)
    if code is None:
        return Verdict.reject("no_code", f"no code block defines {contract.name}")
    if len(code) > LONGEST_CODE:
        return Verdict.reject("code_too_large", f"over {LONGEST_CODE} characters")
    driver = METHOD_DRIVER if contract.kind == "class" else ""
    run = call_each(code, contract.name, [case.arguments for case in contract.tests], driver)
    if run.failure:
        reason = "load_error" if run.failure == "exception" else run.failure
        return Verdict.reject(reason, run.message, code)
    pairs = enumerate(zip(contract.tests, run.results, strict=True), 1)
    verdict = Verdict.all_of({f"test_{n}": _judge(case, result) for n, (case, result) in pairs})
    quoted = Verdict.accept(code).extracted
    return Verdict(verdict.passed, verdict.reason, verdict.detail, quoted, verdict.parts)


def submitted_code(reply: str, name: str) -> str | None:
    """The last code block that defines `name`, or the whole reply if it has no fences."""
    reply = reply.replace("\r\n", "\n")
    blocks: list[str] = []
    opening = None
    for fence in _FENCE.finditer(reply):
        if opening is None:
            opening = fence
        elif fence[1].startswith(opening[1]) and not fence[2].strip():
            blocks.append(reply[opening.end() + 1 : fence.start()])
            opening = None
    if opening:
        # The reply was cut off in this block. Falling back would reward code that it gave up.
        blocks = [reply[opening.end() + 1 :]]
    defines = re.compile(rf"^(?:(?:def|class) +{name}\b|{name} *=)", re.MULTILINE)
    for block in reversed(blocks or [reply]):
        if name in block and defines.search(code := textwrap.dedent(block)):
            return code
    return None


def _judge(case: Case, result: Result) -> Verdict:
    if case.raises:
        if case.raises in result.raised:
            return Verdict.accept()
        return Verdict.reject("missing_exception", f"{case.arguments} must raise {case.raises}")
    if result.raised:
        return Verdict.reject("raised_exception", result.error)
    if same_data(case.expected, result.value):
        return Verdict.accept()
    return Verdict.reject("wrong_result", f"{case.arguments} must give {case.expected!r}")
