import re

from tests.support.episodes import with_reply
from tests.support.labelled import spoiled_values


def near_misses(task):
    reply = task.solution[0]["content"]
    plan, heading, deliverable = reply.partition("## Deliverable\n")
    yield "never carried out", [f"{plan}{heading}Done."]
    yield "no plan", [heading + deliverable]
    yield "two steps", [re.sub(r"(?m)^[345]\. ", "", reply)]
    yield "off topic", [plan.replace(task.contract["terms"][0], "thing") + heading + deliverable]
    yield from spoiled_values(task, task.contract.get("values", []))
    if "goal" in task.contract:
        first, *_, last = deliverable.splitlines()
        label, _, names = first.partition(": ")
        fewer = names.partition(", ")[2] or "none"
        yield "one name short", with_reply(task, reply.replace(first, f"{label}: {fewer}"))
        yield "figure off by one", [re.sub(r"\d+$", lambda n: str(int(n[0]) + 1), reply)]
        yield "figure left out", [reply.removesuffix(last)]
