from tests.support.episodes import with_reply


def near_misses(task):
    for turn, gold in enumerate(task.contract["answers"]):
        yield f"turn {turn} off by one", with_reply(task, f"Answer: {gold + 1}", turn)
