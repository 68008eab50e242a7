"""Running totals that the user changes and asks about."""

from random import Random

from ds4_assets.episode import Level, Problem, bucket
from ds4_assets.families.stateful_dialogue.verifier import DialogueContract

SYSTEM = "Keep track of what the user tells you. End each reply with a line `Answer: <number>`."
RUBRIC = {"Is every turn answered from the current state?": "Each answer line has that value."}


def _tally(rng: Random, level: Level, names: list[str], opening: str, change: str) -> Problem:
    state = {name: rng.randint(60, 400) for name in rng.sample(names, level.pick(2, 3, 5))}
    start = dict(state)
    turns = [opening.format(", ".join(f"{name} {amount}" for name, amount in start.items()))]
    answers, changes = [sum(state.values())], []
    for _ in range(3):
        name, amount = rng.choice(list(state)), rng.randint(2, 19)
        state[name] -= amount
        turns.append(change.format(name=name, amount=amount))
        changes.append([name, amount])
        answers.append(state[name])
    return Problem(
        identity=[start, changes],
        system=SYSTEM,
        prompt=turns[0],
        contract=DialogueContract(user_turns=turns[1:], answers=answers),
        solution=[f"That comes to {answer}.\nAnswer: {answer}" for answer in answers],
    )


@bucket(RUBRIC)
def inventory(rng: Random, level: Level) -> Problem:
    """Follow stock as it is shipped."""
    names = ["bolts", "hinges", "brackets", "washers", "clamps", "rivets"]
    opening = "Our stock is: {}. How many items is that in all?"
    return _tally(rng, level, names, opening, "We shipped {amount} {name}. How many are left?")


@bucket(RUBRIC)
def budget(rng: Random, level: Level) -> Problem:
    """Follow budget lines as they are spent."""
    names = ["food", "travel", "books", "repairs", "gifts", "heating"]
    opening = "My budget in euros is: {}. What is the total?"
    return _tally(rng, level, names, opening, "I spent {amount} on {name}. What is left for that?")
