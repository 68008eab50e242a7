"""A conversation before it is put into any language."""

from typing import Any, NamedTuple


class Word(NamedTuple):
    """An entry in one of a phrasebook's word lists."""

    kind: str
    number: int


class Spelled(NamedTuple):
    """A number that is written out in words."""

    value: int


class Line(NamedTuple):
    """A phrasebook's key, and the values for its slots."""

    key: str
    slots: dict[str, Any]


class Question(NamedTuple):
    line: Line
    # Words, numbers, or times and dates as text. More than one makes a ranked list.
    answers: list[Any]


class Exchange(NamedTuple):
    facts: list[Line]
    questions: list[Question]


def say(key: str, /, **slots: Any) -> Line:
    return Line(key, slots)


def ask(key: str, /, *answers: Any, **slots: Any) -> Question:
    return Question(Line(key, slots), list(answers))
