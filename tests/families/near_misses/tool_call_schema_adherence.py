def near_misses(task):
    yield "the last action skipped", [*task.solution[:-2], task.solution[-1]]
