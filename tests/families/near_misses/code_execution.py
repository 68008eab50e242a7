import json
import re

from ds4_assets.families.code_execution.verifier import submitted_code


def fenced(code):
    return [f"```python\n{code}\n```"]


def near_misses(task):
    name = task.contract["name"]
    code = submitted_code(task.solution[-1]["content"], name)
    drafts = [
        json.loads(turn["tool_calls"][0]["function"]["arguments"])["code"]
        for turn in task.solution[:-1]
    ]
    if len(drafts) == 2:
        # Cut off the checks, which would fail as the module loads.
        checks = re.search(r"\n\n\n(?:got = |obj = |try:)", drafts[0])
        yield "one rule wrong", fenced(drafts[0][: checks.start()])
    elif task.contract.get("kind") == "class":
        forgetful = (
            f"\n\nRight = {name}\nclass {name}:\n"
            "    def __init__(self, *given): self.given = given\n"
            "    def __getattr__(self, method): return getattr(Right(*self.given), method)"
        )
        yield "no state between calls", fenced(code + forgetful)
    else:
        last = task.contract["tests"][-1][0]
        lapse = (
            f"\n\nright = {name}\ndef {name}(*given):\n"
            f"    return 'lapse' if list(given) == {last!r} else right(*given)"
        )
        yield "one case wrong", fenced(code + lapse)
