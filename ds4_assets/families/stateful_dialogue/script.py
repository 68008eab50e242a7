"""Turning a scenario into a conversation of changes, corrections, undos and distractions."""

from random import Random

from ds4_assets.episode import Level, Problem
from ds4_assets.families._shared.labelled import filled, form
from ds4_assets.families._shared.writing import listed
from ds4_assets.families.stateful_dialogue.scenario import Change, Question, Scenario, State
from ds4_assets.families.stateful_dialogue.verifier import DialogueContract
from ds4_assets.grading.values import Expected

SYSTEM = (
    "You keep track of things for the user over a conversation. When the user corrects or takes "
    "back an earlier change, work everything out as if it had been said that way, or not said at "
    "all, in the first place; the changes that came after it still apply. End each reply with the "
    "labelled lines that the user asks for. Use each of those labels only once in the reply, on a "
    "line of its own, with nothing but the value after it. Write `none` for an empty list."
)
RUBRIC = {
    "Is every turn answered from the state at that turn?": "Each labelled line has that value.",
    "Are corrections and undos carried through?": "No later value rests on a withdrawn one.",
    "Do asides and what-ifs leave the state alone?": "No later value is moved by them.",
}
CORRECTIONS = (
    "I got {topic} wrong: it should be {new}, not {old}.",
    "A correction to {topic}: I said {old}, but I meant {new}.",
    "Sorry, I made a slip in {topic}. Read {new} in place of {old}.",
)
UNDOS = (
    "Undo {topic}.",
    "Take back {topic}, as if I had never mentioned it.",
    "I should never have given you {topic}, so strike it out.",
)
UNDOS_OF_LAST = ("Undo the last change I gave you.", "Scratch my most recent change.")
WHAT_IFS = (
    'Just a what-if, not to be recorded. Suppose I told you, "{}"',
    'For this one reply only, pretend that I said, "{}"',
)
FALSE_ALARMS = (
    'I nearly wrote "{}" but that was meant for another chat, so ignore it.',
    'An old note of mine says, "{}" It has nothing to do with this, so leave it out.',
)
REQUESTS = ("Tell me {}.", "Now give me {}.", "Can you tell me {}?", "I need {}, please.")
TRIES = 30


class _DeadEndError(Exception):
    """The script has no sound way to go on."""


def converse(rng: Random, level: Level, scenario: Scenario) -> Problem:
    while True:
        try:
            script = _write(rng, level, scenario)
        except _DeadEndError:
            continue
        return Problem(
            identity=scenario.facts,
            system=SYSTEM,
            prompt=script.turns[0],
            contract=DialogueContract(user_turns=script.turns[1:], answers=script.answers),
            solution=[filled(values) for values in script.answers],
        )


def _write(rng: Random, level: Level, scenario: Scenario) -> "_Script":
    script = _Script(rng, scenario, oldest_first=level is Level.hard)
    script.said.append(scenario.opening + "\n\n")
    script.ask()
    twists = level.pick(
        [script.aside, rng.choice([script.correct, script.undo])],
        [script.aside, script.correct, script.undo],
        [script.aside, script.correct, script.undo, script.what_if],
    )
    rng.shuffle(twists)
    if level is Level.hard:
        # A late revision reaches back through the most changes, and shows if a what-if stuck.
        twists.append(rng.choice([script.correct, script.undo]))
    for _ in range(level.pick(1, 2, 5)):
        script.change()
    script.ask()
    for number, twist in enumerate(twists, 1):
        twist()
        if twist == script.what_if:
            continue
        for _ in range(level.pick(twist == script.aside, 1, 3)):
            script.change()
        script.ask(look_back=level > Level.easy and number == len(twists))
    return script


class _Script:
    def __init__(self, rng: Random, scenario: Scenario, *, oldest_first: bool) -> None:
        self.rng, self.scenario, self.state = rng, scenario, scenario.start
        # The older a revised change is, the more changes must be worked through again.
        self.oldest_first = oldest_first
        self.turns: list[str] = []
        self.answers: list[list[Expected]] = []
        # The changes in force, and the topic of every change ever mentioned.
        self.log: list[Change] = []
        self.topics: list[str] = []
        # These no longer stand as they were said, so they are not revised again.
        self.corrected: list[Change] = []
        # What "the last change" can only mean: the one event of the previous message.
        self.last_said: Change | None = None
        self.events = 0
        # The turn being written: its sentences, and the state that mishandling each would give.
        self.said: list[str] = []
        self.mistaken: list[State] = []

    def change(self) -> None:
        change, state = self._fresh_change()
        self.log.append(change)
        self.mistaken = [self.scenario.after(s, [change]) or s for s in self.mistaken]
        self._record(change.sentence, state)
        self.last_said = change

    def aside(self) -> None:
        if self.rng.random() < 0.6:
            self.said.append(self.scenario.aside() + " ")
            return
        change, state = self._fresh_change()
        self.said.append(self.rng.choice(FALSE_ALARMS).format(change.sentence) + " ")
        self.mistaken.append(state)
        self.events += 1

    def correct(self) -> None:
        for at in self._revisable():
            old = self.log[at]
            if len(old.values) < 2:
                continue
            new = old._replace(values=old.values[1:])
            if state := self._rewrite(at, [new]):
                self.corrected.append(new)
                if new.topic != old.topic:
                    self.topics.append(new.topic)
                shown = {"old": old.show(old.values[0]), "new": new.show(new.values[0])}
                self._record(self.rng.choice(CORRECTIONS).format(topic=old.topic, **shown), state)
                return
        raise _DeadEndError

    def undo(self) -> None:
        for at in self._revisable():
            old = self.log[at]
            if state := self._rewrite(at, []):
                wording = UNDOS_OF_LAST if old is self.last_said else UNDOS
                self._record(self.rng.choice(wording).format(topic=old.topic), state)
                return
        raise _DeadEndError

    def what_if(self) -> None:
        real = self.state
        change, state = self._fresh_change()
        self._record(self.rng.choice(WHAT_IFS).format(change.sentence), state)
        self.ask(requests=("In that case, give me {}.",))
        self.state, self.mistaken = real, [state]

    def ask(self, *, look_back: bool = False, requests: tuple[str, ...] = REQUESTS) -> None:
        """End the turn. Each of its questions exposes a reader who mishandled one event."""
        pool = list(self.scenario.questions)
        self.rng.shuffle(pool)
        chosen: list[Question] = []
        for mistaken in self.mistaken or [{}]:
            if question := _telling(pool, self.state, mistaken):
                chosen.append(question)
                pool.remove(question)
        if not chosen:
            raise _DeadEndError
        values = [_expected(question.key, question, self.state) for question in chosen]
        request = self.rng.choice(requests).format(listed([q.phrase for q in chosen]))
        if look_back and (past := _telling(pool, self.scenario.start, self.state)):
            values.append(_expected(f"{past.key} originally", past, self.scenario.start))
            request += f" Also remind me of {past.phrase}, going by my first message alone."
        self.turns.append(f"{''.join(self.said)}{request}\n\n{form(values)}")
        self.answers.append(values)
        if self.events != 1:
            self.last_said = None
        self.said, self.mistaken, self.events = [], [], 0

    def _fresh_change(self) -> tuple[Change, State]:
        for _ in range(TRIES):
            change = self.scenario.propose(self.state)
            if change.topic in self.topics[-3:]:
                continue
            if state := self.scenario.after(self.state, [change]):
                self.topics.append(change.topic)
                return change, state
        raise _DeadEndError

    def _revisable(self) -> list[int]:
        """The changes that a mention of their topic can only mean one of, in the order to try."""
        places = [
            at
            for at, old in enumerate(self.log)
            if self.topics.count(old.topic) == 1 and old not in self.corrected
        ]
        if not self.oldest_first:
            self.rng.shuffle(places)
        return places

    def _rewrite(self, at: int, replacement: list[Change]) -> State | None:
        log = self.log[:at] + replacement + self.log[at + 1 :]
        state = self.scenario.after(self.scenario.start, log)
        if state is None or state == self.state:
            return None
        self.log = log
        return state

    def _record(self, sentence: str, state: State) -> None:
        self.said.append(sentence + " ")
        self.mistaken.append(self.state)
        self.state, self.last_said = state, None
        self.events += 1


def _telling(questions: list[Question], state: State, other: State) -> Question | None:
    """The first question with an answer in `state` that `other`, unless empty, does not share."""
    for question in questions:
        answer = question.answer(state)
        if answer is not None and (not other or answer != question.answer(other)):
            return question
    return None


def _expected(key: str, question: Question, state: State) -> Expected:
    return Expected(key, question.kind, str(question.answer(state)), question.unit)
