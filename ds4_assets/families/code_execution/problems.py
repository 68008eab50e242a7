"""Putting a variant to the model, and the reference solver's way through it."""

from random import Random
from typing import Any

from ds4_assets.episode import Level, Problem, Step, call
from ds4_assets.families._shared.writing import fenced
from ds4_assets.families.code_execution.suite import Suite, build_suite
from ds4_assets.families.code_execution.template import Template, Variant
from ds4_assets.families.code_execution.verifier import Case, CodeContract

SYSTEM = (
    "You write Python 3.11 using only the standard library. Put the complete solution, with its"
    " imports and helpers, in one fenced code block. The last block in your final reply that"
    " defines the requested name is imported as a module and run against hidden tests, which follow"
    " the specification and include edge cases. Return results as plain data (numbers, strings,"
    " booleans, None, lists and dicts); printed output is ignored. All the tests together get 2"
    " seconds of CPU time and 512 MB of memory, with no files, input, network or threads."
)
WITH_TOOL = " You may try your code with run_python first, in at most 10 turns."
TO_WRITE = (
    "I'm working on {use} and need a Python {kind} `{signature}`.",
    "Write a Python {kind} `{signature}` for {use}.",
    "Please implement the {kind} `{signature}`. It will be part of {use}.",
    "We are building {use}, and the {kind} `{signature}` is still missing. Can you write it?",
)
TO_REPAIR = (
    "The {kind} `{signature}` in {use} gives wrong results. This is what it should do.",
    "I inherited {use}, and its {kind} `{signature}` does not match the specification below.",
    "Please fix the {kind} `{signature}`, which is part of {use}. Its specification follows.",
)
RULE_HEADINGS = ("Rules:", "Requirements:", "It must follow these rules:", "Details:")
MOST_DRAWS = 200


def make_problem(template: Template, rng: Random, level: Level) -> Problem:
    variant, suite = draw_variant(template, rng, level)
    name, use = rng.choice(list(template.uses.items()))
    repair, has_tool = rng.random() < 0.25, rng.random() < 0.6
    request = rng.choice(TO_REPAIR if repair else TO_WRITE).format(
        use=use,
        kind="class" if template.is_class else "function",
        signature=f"{name}({template.parameters})",
    )
    show = _session if template.is_class else _example
    examples = ("\n\n" if template.is_class else "\n").join(show(name, c) for c in suite.examples)
    parts = [
        request,
        template.story.replace("$top", f"{template.tops[level]:,}"),
        "\n- ".join([rng.choice(RULE_HEADINGS), *variant.rules]),
        f"Examples:\n{_python(examples)}",
    ]
    if repair:
        parts.append(f"The current code:\n{_python(suite.flawed.source(name))}")
        parts.append("Reply with the whole corrected code.")
    steps: list[Step] = []
    starts_wrong = repair or (has_tool and rng.random() < 0.4)
    if has_tool:
        drafts = [suite.flawed, variant] if starts_wrong else [variant]
        steps += [[call("run_python", code=_trial(draft, name, suite))] for draft in drafts]
    account = "This passes the examples." if has_tool else f"Here is `{name}`."
    if starts_wrong:
        culprit = "The current code" if repair else "My first draft"
        rule = variant.chosen[suite.slip].text
        account = f"{culprit} broke this rule:\n\n> {rule}\n\nHere is the corrected code."
    return Problem(
        identity=variant.body,
        system=SYSTEM + WITH_TOOL * has_tool,
        prompt="\n\n".join(parts),
        contract=CodeContract(
            name=name,
            kind="class" if template.is_class else "function",
            tests=suite.hidden,
            tools=["run_python"] * has_tool,
        ),
        solution=[*steps, f"{account}\n\n{_python(variant.source(name))}"],
    )


def draw_variant(template: Template, rng: Random, level: Level) -> tuple[Variant, Suite]:
    for _ in range(MOST_DRAWS):
        variant = Variant.draw(template, rng, level)
        if suite := build_suite(variant, rng, level):
            return variant, suite
    raise RuntimeError(f"no variant has rules that all matter: {template.about}")


def _python(code: str) -> str:
    return fenced(code, "python")


def _invocation(name: str, arguments: list[Any]) -> str:
    return f"{name}({', '.join(map(repr, arguments))})"


def _example(name: str, case: Case) -> str:
    outcome = f"raises {case.raises}" if case.raises else f"returns {case.expected!r}"
    return f"{_invocation(name, case.arguments)}  # {outcome}"


def _method_calls(name: str, case: Case) -> tuple[str, list[tuple[str, Any]]]:
    arguments, calls = case.arguments
    made = [_invocation(f"obj.{method}", rest) for method, *rest in calls]
    return f"obj = {_invocation(name, arguments)}", list(zip(made, case.expected, strict=True))


def _session(name: str, case: Case) -> str:
    start, calls = _method_calls(name, case)
    return "\n".join([start, *(f"{made}  # returns {value!r}" for made, value in calls)])


def _trial(draft: Variant, name: str, suite: Suite) -> str:
    """The draft, followed by a check of each example."""
    lines = [draft.source(name), "", ""]
    for case in suite.examples:
        if draft.template.is_class:
            start, calls = _method_calls(name, case)
            lines += [start, *(f"assert {made} == {value!r}" for made, value in calls)]
            continue
        made = _invocation(name, case.arguments)
        if case.raises:
            lines += ["try:", f"    {made}", f"except {case.raises}:", "    pass", "else:"]
            lines.append(f"    raise AssertionError('expected {case.raises}')")
        else:
            lines += [f"got = {made}", f"assert got == {case.expected!r}, got"]
    return "\n".join([*lines, "print('all examples pass')"])
