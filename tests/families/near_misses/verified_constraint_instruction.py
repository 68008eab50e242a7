from tests.support.episodes import with_reply


def near_misses(task):
    keyword = task.contract["kwargs"][1]["keywords"][0]
    yield "a keyword left out", with_reply(task, lambda text: text.replace(keyword, "thing"))
    yield "a capital and a comma", with_reply(task, lambda text: f"Well, {text}")
