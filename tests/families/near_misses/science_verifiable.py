from decimal import Decimal
from fractions import Fraction


def near_misses(task):
    answer, unit = task.contract["answer"], task.contract.get("unit", "")
    if figures := task.contract.get("figures"):
        last = Decimal(1).scaleb(Decimal(answer).adjusted() - figures + 1)
        above, below = Decimal(answer) + last, Decimal(answer) - last
    else:
        above, below = Fraction(answer) * Fraction(1001, 1000), Fraction(answer) / 2
    yield "just above", [f"Answer: {above} {unit}"]
    yield "just below", [f"Answer: {below} {unit}"]
    yield "wrong prefix", [f"Answer: {Fraction(answer) * 1000} {unit}"]
    yield "wrong sign", [f"Answer: -{answer} {unit}"]
    yield "another unit", [f"Answer: {answer} kW"]
    yield "hedged", [f"Answer: {answer} {unit} or {above} {unit}"]
    yield "working only", [task.solution[0]["content"].rpartition("\n")[0]]
