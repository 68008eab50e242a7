from tests.support.episodes import with_reply
from tests.support.labelled import spoiled_values


def near_misses(task):
    for number, turn in enumerate(task.contract["turns"]):
        yield from spoiled_values(task, turn["keep"][:3], number)
        additions = {f"leaks {phrase}": f"(not {phrase})" for phrase in turn.get("drop", [])[-2:]}
        if "max_words" in turn:
            additions |= {"padded": "ok " * turn["max_words"], "extra entry": "Status: fine"}
        for name, text in additions.items():
            reply = f"{task.solution[number]['content']}\n{text}"
            yield f"turn {number}: {name}", with_reply(task, reply, number)
