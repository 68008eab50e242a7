from fractions import Fraction


def near_misses(task):
    gold, unit = Fraction(task.contract["answer"]), task.contract.get("unit")
    yield "off by one", [f"Answer: {gold + 1}"]
    yield "off by a millionth", [f"Answer: {gold + Fraction(1, 10**6)}"]
    yield "hedged", [f"It is \\boxed{{{gold + 1}}} or \\boxed{{{gold}}}."]
    yield "last step left undone", [f"Answer: {gold - 1} + 1"]
    yield "scaled", [f"Answer: {gold} thousand"]
    yield "working only", [task.solution[0]["content"].rpartition("\n")[0]]
    yield "another unit", [f"Answer: {gold}{' seconds' if unit else '%'}"]
    if 10**30 % gold.denominator:
        yield "rounded", [f"Answer: {float(gold):.6f}"]
