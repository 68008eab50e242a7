"""The buckets: a scenario, and how its languages and forms are directed."""

from random import Random

from ds4_assets.episode import Level, Problem, bucket
from ds4_assets.families.multilingual_multi_turn import scenarios
from ds4_assets.families.multilingual_multi_turn.phrasebook import CODES
from ds4_assets.families.multilingual_multi_turn.scenarios import Script
from ds4_assets.families.multilingual_multi_turn.script import Word, say
from ds4_assets.families.multilingual_multi_turn.staging import Direction, stage


def _rubric(question: str, criterion: str) -> dict[str, str]:
    return {
        "Is every turn in the right language?": "No sentence or bullet slips into another.",
        "Has every turn the form asked for?": "The count of sentences or bullets is exact.",
        question: criterion,
    }


def _in_one_language(rng: Random, script: Script) -> Problem:
    code = rng.choice(CODES)
    return stage(rng, script, [Direction(code, code)] * len(script))


def _periods(rng: Random, level: Level, script: Script) -> list[tuple[int, bool]]:
    """For each turn, which of two standing requests holds, and whether it is made there."""
    second = rng.randint(2, 3) if level is Level.hard else len(script)
    return [(int(turn >= second), turn in (0, second)) for turn in range(len(script))]


def _translatable(rng: Random, level: Level) -> Script:
    """A script whose answers are figures or weekdays, which have one form in each language."""
    match rng.randrange(4):
        case 0:
            return scenarios.stock(rng, level)
        case 1:
            return scenarios.flights(rng, level)
        case 2:
            return scenarios.order(rng, level)
    return scenarios.meetings(rng, level, rng.choice(["day", "date"]))


@bucket(_rubric("Is each total right?", "It follows every addition and removal so far."))
def price_an_order(rng: Random, level: Level) -> Problem:
    """Keep the total and the change right as an order grows and shrinks."""
    return _in_one_language(rng, scenarios.order(rng, level))


@bucket(_rubric("Is each ranking right?", "It uses the latest prices, in the order asked for."))
def rank_prices(rng: Random, level: Level) -> Problem:
    """List the cheapest or dearest goods in order while prices move."""
    return _in_one_language(rng, scenarios.ranking(rng, level))


@bucket(_rubric("Is each count right?", "Deliveries and sales reach the right item."))
def track_stock(rng: Random, level: Level) -> Problem:
    """Follow several counts through deliveries and sales."""
    return _in_one_language(rng, scenarios.stock(rng, level))


@bucket(_rubric("Is each fact the latest one?", "Corrections and swaps replace what was said."))
def recall_after_corrections(rng: Random, level: Level) -> Problem:
    """Recall who works where after corrections and swaps."""
    return _in_one_language(rng, scenarios.workplaces(rng, level))


@bucket(_rubric("Is the untold admitted?", "The agreed word is used then, and only then."))
def admit_the_unknown(rng: Random, level: Level) -> Problem:
    """Answer from what was told, and use an agreed word for what has not been told yet."""
    return _in_one_language(rng, scenarios.workplaces(rng, level, gaps=True))


@bucket(_rubric("Is each arrival time right?", "It counts the duration and every delay."))
def arrival_times(rng: Random, level: Level) -> Problem:
    """Do clock arithmetic on flights as delays pile up."""
    return _in_one_language(rng, scenarios.flights(rng, level))


@bucket(_rubric("Is each weekday right?", "Relative days and postponements are resolved."))
def relative_days(rng: Random, level: Level) -> Problem:
    """Turn words such as "the day after tomorrow" and chains of offsets into weekdays."""
    return _in_one_language(rng, scenarios.meetings(rng, level, "when"))


@bucket(_rubric("Is each date right?", "The local form is read, and months roll over."))
def local_dates(rng: Random, level: Level) -> Problem:
    """Read a date in the local form and count days across the ends of months."""
    return _in_one_language(rng, scenarios.meetings(rng, level, "date"))


@bucket(_rubric("Is each sum right?", "Number words are read by the language's own rules."))
def number_words(rng: Random, level: Level) -> Problem:
    """Add up amounts that are spelled out, such as "quatre-vingt-douze"."""
    return _in_one_language(rng, scenarios.payments(rng, level))


@bucket(_rubric("Is each position right?", "It fits all the clues and every later move."))
def deduce_an_order(rng: Random, level: Level) -> Problem:
    """Work out a queue from shuffled clues, then follow people as they move."""
    return _in_one_language(rng, scenarios.queue(rng, level))


@bucket(_rubric("Is each choice the best one left?", "Earlier conditions still hold."))
def narrow_choices(rng: Random, level: Level) -> Problem:
    """Pick the cheapest offers as conditions accumulate."""
    return _in_one_language(rng, scenarios.destinations(rng, level))


@bucket(_rubric("Are the foreign notes understood?", "Their facts are used, not their language."))
def read_foreign_notes(rng: Random, level: Level) -> Problem:
    """Answer in the user's language from notes quoted in one or several others."""
    script = _translatable(rng, level)
    user, *foreign = rng.sample(CODES, level.pick(2, 3, 5))
    notes = [foreign[turn % len(foreign)] for turn in range(len(script))]
    return stage(rng, script, [Direction(user, user, note) for note in notes])


@bucket(_rubric("Does the state survive each switch?", "Facts carry over between languages."))
def follow_language_switches(rng: Random, level: Level) -> Problem:
    """Follow the user into a new language at every turn, unasked, and keep the facts."""
    script = _translatable(rng, level)
    return stage(rng, script, [Direction(code, code) for code in rng.sample(CODES, len(script))])


@bucket(
    _rubric("Does the request outlast its turn?", "Replies never drift to the user's language.")
)
def keep_requested_language(rng: Random, level: Level) -> Problem:
    """Keep to a language that was asked for once, while the user writes in another."""
    script = _translatable(rng, level)
    user, *wanted = rng.sample(CODES, 3)
    directions = []
    for period, is_new in _periods(rng, level, script):
        code = wanted[period]
        request = say("pin", language=Word("language", CODES.index(code)))
        directions.append(Direction(user, code, requests=(request,) * is_new))
    return stage(rng, script, directions)


@bucket(_rubric("Does the format outlast its turn?", "It holds until the user replaces it."))
def keep_requested_format(rng: Random, level: Level) -> Problem:
    """Keep to a count of sentences or bullets that was given once, until it is replaced."""
    code, asked = rng.choice(CODES), level.pick(1, 2, 2)
    script = rng.choice([scenarios.stock, scenarios.flights])(rng, level, asked)
    forms = rng.sample([1, 2, 3] if asked == 1 else [0, 2, 3], 2)
    directions = [
        Direction(
            code,
            code,
            requests=(say("standing"),) * is_new,
            sentences=forms[period],
            state_form=is_new,
        )
        for period, is_new in _periods(rng, level, script)
    ]
    return stage(rng, script, directions)
