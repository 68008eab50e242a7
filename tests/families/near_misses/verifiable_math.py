from fractions import Fraction


def near_misses(task):
    gold = Fraction(task.contract["answer"])
    yield "off by one", [f"Answer: {gold + 1}"]
    yield "hedged", [f"It is \\boxed{{{gold + 1}}} or \\boxed{{{gold}}}."]
