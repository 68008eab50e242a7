from tests.support.episodes import with_reply


def spoiled(task):
    """Episodes that are one step from right, each with the reason that it must get."""
    contract, reply = task.contract, task.solution[-1]["content"]
    report = reply.partition("\nSummary: ")[0]
    results = contract["results"]
    values = [line["value"] for line in results + contract["merged"]]
    for line in results + contract["merged"]:
        right, numeric = f"{line['key']}: {line['value']}", line["kind"] in ("number", "money")
        wrong = f"{line['key']}: {float(line['value']) + 1 if numeric else 'Nobody'}"
        yield "wrong_answer", with_reply(task, reply.replace(right, wrong))
    yield "conflicting_answers", with_reply(task, f"{wrong}\n{reply}")
    yield "no_answer", with_reply(task, reply.partition("\n")[2])
    yield "no_answer", with_reply(task, "Done.")
    if len(set(values[:3])) > 1:
        same = "\n".join(f"{line['key']}: {values[0]}" for line in results)
        yield "wrong_answer", with_reply(task, "\n".join([same, *reply.split("\n")[3:]]))
    yield "no_summary", with_reply(task, report)
    headings = " and then ".join(line["key"] for line in results)
    yield "summary_incomplete", with_reply(task, f"{report}\nSummary: This covers {headings}.")
    yield "summary_contradicts", with_reply(task, f"{reply} Or it may be 77777.")
    yield "not_delegated", task.solution[-1:]
    skipped = task.solution[-2] | {"tool_calls": task.solution[-2]["tool_calls"][:1]}
    if len(task.solution) == 2:
        yield "not_delegated", [skipped, task.solution[-1]]
    again = task.solution[0]["tool_calls"][0]
    flood = skipped | {"tool_calls": [again | {"id": f"again_{n}"} for n in range(13)]}
    yield "over_budget", [flood, *task.solution]


def near_misses(task):
    for number, (reason, turns) in enumerate(spoiled(task)):
        yield f"{number}: {reason}", turns
