"""A family of your own. Name this file in `ds4.family_files`, and give it rows in `[ds4.rows]`."""

from random import Random

from proofset import Contract, Episode, Family, Level, Problem, Verdict, answer_line, bucket

NUMERALS = [
    *[(1000, "M"), (900, "CM"), (500, "D"), (400, "CD"), (100, "C"), (90, "XC"), (50, "L")],
    *[(40, "XL"), (10, "X"), (9, "IX"), (5, "V"), (4, "IV"), (1, "I")],
]


class RomanContract(Contract, kw_only=True):
    numeral: str


def roman(number: int) -> str:
    text = ""
    for value, letters in NUMERALS:
        times, number = divmod(number, value)
        text += letters * times
    return text


@bucket({"Is the sum right?": "The answer line holds the sum in standard Roman numerals."})
def add_numerals(rng: Random, level: Level) -> Problem:
    """Add numbers that are written in Roman numerals."""
    terms = [rng.randint(1, level.pick(50, 400, 900)) for _ in range(level.pick(2, 3, 4))]
    total = roman(sum(terms))
    return Problem(
        identity=sorted(terms),
        system="Answer in Roman numerals, on a closing line that starts with `Answer:`.",
        prompt=f"What is {' + '.join(map(roman, terms))}?",
        contract=RomanContract(numeral=total),
        solution=[f"That is {sum(terms)}.\nAnswer: {total}"],
    )


def verify(contract: RomanContract, episode: Episode) -> Verdict:
    answer = answer_line(episode.final)
    if answer is None:
        return Verdict.reject("no_answer")
    if answer.upper() != contract.numeral:
        return Verdict.reject("wrong_answer", f"expected {contract.numeral}", answer)
    return Verdict.accept(answer)


FAMILY = Family(
    name="roman_numerals",
    description="Sums in Roman numerals.",
    contract=RomanContract,
    buckets=[add_numerals],
    verify=verify,
)
