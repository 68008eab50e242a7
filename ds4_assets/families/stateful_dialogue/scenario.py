"""What a bucket supplies: a state, ways to change it, and things to ask about it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ds4_assets.grading.values import Kind

# Never changed in place, so that any earlier state can be asked about or built on.
State = dict[Any, Any]


class Change(NamedTuple):
    # What the user says, with {} where the value goes.
    text: str
    # How a later correction or undo refers to it, such as "the sale of bolts" or "{}'s
    # cancellation". No change of another kind, and no aside, may fit these words.
    mention: str
    # The entries that it replaces, given the state and the value; None where it cannot apply.
    effect: Callable[[State, Any], State | None]
    # The value as first said, then the one that a correction would put in its place.
    values: Sequence[Any] = (None,)
    show: Callable[[Any], str] = str

    @property
    def topic(self) -> str:
        return self.mention.format(self.show(self.values[0]))

    @property
    def sentence(self) -> str:
        return self.text.format(self.show(self.values[0]))


class Question(NamedTuple):
    key: str
    # A noun phrase, so that it can be asked of the present, the past or a what-if.
    phrase: str
    kind: Kind
    # None where the state has no single answer, as in a tie.
    answer: Callable[[State], object | None]
    unit: str = ""


@dataclass(frozen=True, kw_only=True)
class Scenario:
    opening: str
    # The facts that the opening states. They are the problem's identity.
    facts: Any
    start: State
    propose: Callable[[State], Change]
    questions: Sequence[Question]
    # A remark that sounds like a change and is none.
    aside: Callable[[], str]
    is_sound: Callable[[State], bool] = bool

    def after(self, state: State, changes: Iterable[Change]) -> State | None:
        """None if any change is impossible or idle where it stands, which would puzzle a reader."""
        for change in changes:
            entries = change.effect(state, change.values[0])
            if entries is None:
                return None
            before, state = state, state | entries
            if state == before or not self.is_sound(state):
                return None
        return state


def quoting(text: str) -> str:
    """A mention that repeats a change's words, where any description would fit other changes."""
    return 'my line "{}"'.format(text.removesuffix("."))


def none_negative(state: State) -> bool:
    return all(value >= 0 for value in state.values())


def add(key: Any, factor: int = 1) -> Callable[[State, int], State]:
    return lambda state, amount: {key: state[key] + factor * amount}


def put(key: Any) -> Callable[[State, Any], State]:
    return lambda _, value: {key: value}


def move(source: Any, target: Any) -> Callable[[State, int], State]:
    return lambda state, amount: {source: state[source] - amount, target: state[target] + amount}


def sole_top(scores: dict[str, Any]) -> str | None:
    first, second = sorted(scores, key=scores.__getitem__, reverse=True)[:2]
    return first if scores[first] != scores[second] else None
