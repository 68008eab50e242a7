from tests.support.labelled import spoiled_values


def near_misses(task):
    for turn, values in enumerate(task.contract["answers"]):
        yield from spoiled_values(task, values, turn)
