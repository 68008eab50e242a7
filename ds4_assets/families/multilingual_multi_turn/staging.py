"""Putting a script into words: who writes which language, and what form each reply takes."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from random import Random

from ds4_assets.episode import Problem
from ds4_assets.families._shared.writing import bullets
from ds4_assets.families.multilingual_multi_turn.phrasebook import Phrasebook, phrasebook
from ds4_assets.families.multilingual_multi_turn.script import Exchange, Line, Word, say
from ds4_assets.families.multilingual_multi_turn.verifier import MultilingualContract, Turn

# The word lists that hold names, which a reply may keep as the user wrote them.
_NAME_KINDS = ("person", "city", "item")
_LATIN = ("es", "fr", "de")


@dataclass(frozen=True)
class Direction:
    """How one exchange is played. The languages are codes."""

    user: str
    reply: str
    # The language of a note in which the facts are quoted, if the user does not tell them.
    note: str = ""
    # Said before the question's form.
    requests: tuple[Line, ...] = ()
    # The number of sentences, or 0 for one bullet per answer. None leaves it to the questions.
    sentences: int | None = None
    state_form: bool = True


def stage(rng: Random, script: list[Exchange], directions: list[Direction]) -> Problem:
    prompts, turns, replies = [], [], []
    named: dict[Word, None] = {}
    used: dict[str, None] = {}
    for exchange, direction in zip(script, directions, strict=True):
        named |= dict.fromkeys(_named_in(exchange))
        used |= dict.fromkeys([direction.user, direction.note or direction.user, direction.reply])
        book = phrasebook(direction.reply)
        answers = [answer for question in exchange.questions for answer in question.answers]
        sentences = direction.sentences
        if sentences is None:
            sentences = 2 if len(answers) == 1 else 0
        form = say(f"sentences_{sentences}") if sentences else say("bullets", n=len(answers))
        prompts.append(_prompt(rng, exchange, direction, form))
        replies.append(_reply(rng, exchange, book, sentences))
        turns.append(
            Turn(
                language=book.code,
                form="sentences" if sentences else "bullets",
                count=sentences or len(answers),
                answers=[book.value(answer) for answer in answers],
                rivals=_rivals(book, answers),
                names=_forms(named, used, book.code),
            )
        )
    return Problem(
        # Translations of a problem must share a split, and so must whatever follows one opening.
        identity=script[0],
        system=phrasebook(directions[0].user).system,
        prompt=prompts[0],
        contract=MultilingualContract(user_turns=prompts[1:], turns=turns),
        solution=replies,
    )


def _prompt(rng: Random, exchange: Exchange, direction: Direction, form: Line) -> str:
    user, teller = phrasebook(direction.user), phrasebook(direction.note or direction.user)
    facts = teller.join([teller.say(rng, line) for line in exchange.facts])
    if direction.note:
        quoted = "\n".join(f"> {line}".rstrip() for line in facts.split("\n"))
        facts = f"{user.say(rng, say('note'))}\n{quoted}"
    requests = [*direction.requests, *[form] * direction.state_form]
    asking = [user.ask(rng, question.line) for question in exchange.questions]
    return f"{facts}\n\n{user.join(asking + [user.say(rng, line) for line in requests])}"


def _reply(rng: Random, exchange: Exchange, book: Phrasebook, sentences: int) -> str:
    told = [
        book.answer(question.line, answer, place)
        for question in exchange.questions
        for place, answer in enumerate(question.answers, 1)
    ]
    if not sentences:
        return bullets(told)
    return book.join(told + rng.sample(book.lines["basis"], sentences - len(told)))


def _named_in(exchange: Exchange) -> list[Word]:
    lines = [*exchange.facts, *(question.line for question in exchange.questions)]
    values = [value for line in lines for value in line.slots.values()]
    return [value for value in values if isinstance(value, Word) and value.kind in _NAME_KINDS]


def _forms(named: Collection[Word], used: Iterable[str], reply: str) -> list[str]:
    """The names in each language used so far, to be left out when a reply's language is judged.

    A Latin language's own words stay, as a short sentence needs them to be told from its
    neighbours. In another script they would only lend that script to foreign prose.
    """
    books = [phrasebook(code) for code in used if code != reply or code not in _LATIN]
    return list(dict.fromkeys(book.value(word) for book in books for word in named))


def _rivals(book: Phrasebook, answers: list[object]) -> list[str]:
    """Every name that one of these answers could be confused or hedged with."""
    kinds = [answer.kind for answer in answers if isinstance(answer, Word)]
    if "unknown" in kinds:
        kinds.append("city")
    return [word for kind in dict.fromkeys(kinds) for word in book.words[kind]]
