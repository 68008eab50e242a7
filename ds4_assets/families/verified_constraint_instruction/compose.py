"""Making a task: one bucket's rule, up to six more, and a reply that meets them all."""

from functools import cache, partial
from random import Random

from ds4_assets.episode import Bucket, Level, Problem
from ds4_assets.episode.jsontext import to_json
from ds4_assets.families._shared.writing import bullets, numbered
from ds4_assets.families.verified_constraint_instruction.briefs import draw_brief
from ds4_assets.families.verified_constraint_instruction.draft import (
    Demand,
    Draft,
    Rule,
    Stage,
    UnfitError,
)
from ds4_assets.families.verified_constraint_instruction.reply import words_in
from ds4_assets.families.verified_constraint_instruction.rules import RULES
from ds4_assets.families.verified_constraint_instruction.substance import Substance
from ds4_assets.families.verified_constraint_instruction.verifier import ConstraintContract, judge
from ds4_assets.families.verified_constraint_instruction.wording import SYSTEM_PROMPTS, quoted

MAX_DRAWS = 2000
FEWEST_WORDS = 25
_LIST_LEADS = ["Requirements:", "Please keep to these rules:", "A few conditions:", "Constraints:"]


def compose(lead: Rule, rng: Random, level: Level) -> Problem:
    count = rng.randint(*level.pick((1, 1), (2, 4), (5, 7)))
    for _ in range(MAX_DRAWS):
        try:
            return _attempt(_companions(lead, count, rng), rng, level)
        except UnfitError:
            continue
    raise RuntimeError(f"no {level.name} task for {lead.name} in {MAX_DRAWS} draws")


@cache
def _compatible(index: int) -> frozenset[int]:
    one = RULES[index]
    return frozenset(
        number
        for number, other in enumerate(RULES)
        # A rule that sets the brief only leads, since it leaves so few others to choose from.
        if number != index and other.stage is not Stage.BRIEF
        if not (one.disturbs(other) or other.disturbs(one))
    )


def _companions(lead: Rule, count: int, rng: Random) -> list[Rule]:
    chosen, allowed = [lead], _compatible(_INDEX[lead.name])
    while len(chosen) < count:
        if not allowed:
            raise UnfitError
        index = rng.choice(sorted(allowed))
        chosen.append(RULES[index])
        allowed &= _compatible(index)
    return chosen


def _write(rules: list[Rule], rng: Random, level: Level) -> tuple[Draft, list[Demand]]:
    brief = draw_brief(rng)
    draft, demands = Draft(rng, level, brief, list(brief.sentences)), {}

    def apply(first: Stage, last: Stage) -> None:
        for item in sorted(rules, key=lambda item: item.stage):
            if first <= item.stage <= last:
                demands[item.name] = item.apply(draft)

    apply(Stage.BRIEF, Stage.SELECT)
    del draft.sentences[draft.number((7, 9), (8, 11), (9, 13)) :]
    if len(draft.sentences) < 4:
        raise UnfitError
    apply(Stage.ADD, Stage.EDIT)
    draft.text = " ".join(draft.sentences)
    apply(Stage.LAYOUT, Stage.MEASURE)
    return draft, [demands[item.name] for item in rules]


def _attempt(rules: list[Rule], rng: Random, level: Level) -> Problem:
    draft, demands = _write(rules, rng, level)
    brief, reply = draft.brief, draft.reply
    used = [term for term in brief.terms if term.lower() in reply.words]
    terms = sorted(draft.some(used, max(2, min(len(used), level.pick(2, 3, 3)))))
    # Well under the draft's own length, so that an upper limit leaves room to write.
    minimum = draft.stated_minimum or min(len(reply.words) * 3 // 20 * 5, level.pick(40, 60, 80))
    if minimum < FEWEST_WORDS:
        raise UnfitError
    asked = [demand.wording for demand in demands] + [_scope(draft, terms, minimum)]
    system = rng.choice(SYSTEM_PROMPTS)
    pieces = [_opening(text) for text in (brief.request, *asked)] + _SYSTEM_PIECES
    contract = ConstraintContract(
        instruction_id_list=[item.kind for item in rules],
        kwargs=[demand.arguments for demand in demands],
        substance=Substance(minimum, terms, list(dict.fromkeys(pieces)), brief.english),
    )
    if not judge(contract, reply):
        raise UnfitError
    constraints = sorted(
        map(to_json, zip(contract.instruction_id_list, contract.kwargs, strict=True))
    )
    return Problem(
        identity=[brief.subject, brief.form, terms, constraints],
        system=system,
        prompt=f"{brief.request}\n\n{_lay_out(asked, rng)}",
        contract=contract,
        solution=[draft.text],
    )


def _scope(draft: Draft, terms: list[str], minimum: int) -> str:
    """The demands on every task: its least length, and the words that tie it to its topic."""
    if draft.brief.english:
        topic = draft.rng.choice(
            ["Stay on topic, and use the words {}", "Keep to the subject, and include the words {}"]
        )
    else:
        topic = "Include the names {}, spelled just as they are here"
    length = "" if draft.stated_minimum else f" Write at least {minimum} words."
    return f"{topic.format(quoted(terms))}.{length}"


def _lay_out(asked: list[str], rng: Random) -> str:
    style = rng.choice(["prose", "bullets", "numbers"])
    if style == "prose":
        return " ".join(asked)
    items = bullets(asked) if style == "bullets" else numbered(asked)
    return f"{rng.choice(_LIST_LEADS)}\n{items}"


def _opening(instruction: str) -> str:
    return " ".join(words_in(instruction[:60])[:6])


_INDEX = {item.name: index for index, item in enumerate(RULES)}
_SYSTEM_PIECES = [_opening(sentence) for sentence in SYSTEM_PROMPTS[0].split(". ")[:2]]
BUCKETS = [
    Bucket(
        item.name,
        item.description,
        {
            "Does the reply meet its first constraint?": f"The check `{item.kind}` passes.",
            "Does it meet every other stated constraint?": "Each listed check passes.",
            "Does it say something?": "It is long enough, on topic, and neither padded nor copied.",
        },
        partial(compose, item),
    )
    for item in RULES
]
