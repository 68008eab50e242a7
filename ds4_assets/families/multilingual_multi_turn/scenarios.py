"""What the conversations are about. Each scenario follows its own state and knows no language."""

from datetime import date, timedelta
from itertools import pairwise
from random import Random
from typing import TypeVar

from ds4_assets.episode import Level
from ds4_assets.families._shared.writing import clock
from ds4_assets.families.multilingual_multi_turn.script import (
    Exchange,
    Line,
    Spelled,
    Word,
    ask,
    say,
)

T = TypeVar("T")
Script = list[Exchange]

UNKNOWN = Word("unknown", 0)
_PEOPLE = [Word("person", number) for number in range(12)]
_CITIES = [Word("city", number) for number in range(12)]
# Furnishings, clothes and tools.
_SHOPS = [[Word("item", 6 * shop + number) for number in range(6)] for shop in range(3)]
# How many days off each entry of the word list `when` is.
_DAYS_AHEAD = [1, 2, 3, 7]
# Arabic counts minutes in the singular only where the last two digits make 11 or more.
_MINUTES = [minutes for minutes in range(55, 300) if minutes % 100 > 10]


def _turns(level: Level) -> range:
    return range(level.pick(2, 3, 5))


def _changes(level: Level, hard: int = 4) -> range:
    return range(level.pick(1, 2, hard))


def _some(rng: Random, options: list[T], first: T, count: int | None) -> list[T]:
    """`count` of the options to ask about (or a few), with `first` among them."""
    count = count or rng.choice([1, 1, 2, 3])
    chosen = [first, *rng.sample([o for o in options if o != first], count - 1)]
    rng.shuffle(chosen)
    return chosen


def _goods(rng: Random, level: Level, amounts: range) -> dict[Word, int]:
    items = rng.sample(rng.choice(_SHOPS), level.pick(3, 4, 6))
    return dict(zip(items, rng.sample(amounts, len(items)), strict=True))


def _table(heading: str, amounts: dict[Word, int]) -> list[Line]:
    return [say(heading), *(say("row", item=item, n=n) for item, n in amounts.items())]


def order(rng: Random, level: Level) -> Script:
    prices = _goods(rng, level, range(6, level.pick(30, 90, 190)))
    basket, facts, script = dict.fromkeys(prices, 0), _table("prices", prices), []
    for turn in _turns(level):
        for item in rng.sample(list(prices), len(_changes(level))):
            if basket[item] > 2 and rng.random() < 0.5:
                key, change = "unbuy", -rng.randint(2, basket[item] - 1)
            else:
                key = "buy" if any(basket.values()) else "first_buy"
                change = rng.randint(2, level.pick(6, 9, 19))
            basket[item] += change
            facts.append(say(key, item=item, n=abs(change)))
        total = sum(prices[item] * count for item, count in basket.items())
        questions, cash = [ask("total", total)], (total // 100 + rng.randint(1, 2)) * 100
        if turn and rng.random() < 0.5:
            questions.append(ask("change", cash - total, n=cash))
        script.append(Exchange(facts, questions))
        facts = []
    return script


def ranking(rng: Random, level: Level) -> Script:
    prices = _goods(rng, level, range(15, 95))
    facts, script = _table("prices", prices), []
    for turn in _turns(level):
        for item in rng.sample(list(prices), len(_changes(level))) if turn else []:
            # No two prices are ever equal, and none moves by a single euro.
            free = [n for n in range(15, 95) if n not in prices.values()]
            old, prices[item] = (
                prices[item],
                rng.choice([n for n in free if 1 < abs(n - prices[item]) < 30]),
            )
            key = "dearer" if prices[item] > old else "cheaper"
            facts.append(say(key, item=item, n=abs(prices[item] - old)))
        key, count = rng.choice(["cheapest", "dearest"]), rng.randint(2, level.pick(2, 3, 5))
        ranked = sorted(prices, key=prices.__getitem__, reverse=key == "dearest")
        script.append(Exchange(facts, [ask(key, *ranked[:count], n=count)]))
        facts = []
    return script


def stock(rng: Random, level: Level, asked: int | None = None) -> Script:
    counts = _goods(rng, level, range(40, level.pick(99, 300, 900)))
    facts, script = _table("stock", counts), []
    for _ in _turns(level):
        for _ in _changes(level, hard=9):
            item = rng.choice(list(counts))
            sold = counts[item] > 20 and rng.random() < 0.6
            n = rng.randint(3, counts[item] // 2 if sold else 60)
            counts[item] += -n if sold else n
            facts.append(say("sold" if sold else "received", item=item, n=n))
        wanted = _some(rng, list(counts), item, asked)
        script.append(Exchange(facts, [ask("left", counts[i], item=i) for i in wanted]))
        facts = []
    return script


def workplaces(rng: Random, level: Level, gaps: bool = False) -> Script:
    everyone, known = rng.sample(_PEOPLE, 12), level.pick(3, 5, 7)
    places = dict(zip(everyone[:known], rng.sample(_CITIES, known), strict=True))
    facts = [say("works", a=person, city=city) for person, city in places.items()]
    script, turns = [], _turns(level)
    untold_at = [rng.choice(turns), *(t for t in turns if rng.random() < 0.3)] if gaps else []
    # Once someone has moved, "I was wrong" could be about the old place or the new one.
    as_first_told = set(places)
    if gaps:
        facts.insert(0, say("if_unknown", unknown=UNKNOWN))
    for turn in turns:
        a = rng.choice(list(places))
        for _ in _changes(level, hard=8) if turn and not gaps else []:
            a, b = rng.sample(list(places), 2)
            if places[a] != places[b] and rng.random() < 0.6:
                places[a], places[b] = places[b], places[a]
                facts.append(say("swapped", a=a, b=b))
                as_first_told -= {a, b}
            else:
                places[a] = rng.choice([city for city in _CITIES if city != places[a]])
                key = "corrected" if a in as_first_told and rng.random() < 0.7 else "moved"
                facts.append(say(key, a=a, city=places[a]))
                as_first_told.discard(a)
        if turn and gaps:
            # Someone who may have been unknown a turn ago is known from now on.
            a = everyone[len(places)]
            places[a] = rng.choice(_CITIES)
            facts.append(say("works", a=a, city=places[a]))
        questions = [ask("where", places[p], a=p) for p in _some(rng, list(places), a, None)]
        if turn in untold_at:
            untold = ask("where_untold", UNKNOWN, a=everyone[len(places)])
            questions.insert(rng.randint(0, len(questions)), untold)
        script.append(Exchange(facts, questions))
        facts = []
    return script


def flights(rng: Random, level: Level, asked: int | None = None) -> Script:
    cities = rng.sample(_CITIES, level.pick(3, 4, 5))
    facts, script, lands = [say("flights")], [], {}
    for city in cities:
        leaves, length = rng.randrange(360, 840, level.pick(15, 5, 1)), rng.choice(_MINUTES)
        lands[city] = leaves + length
        facts.append(say("flight", city=city, time=clock(leaves), n=length))
    for turn in _turns(level):
        # A flight is delayed at most once a turn, so all land before midnight.
        for city in rng.sample(cities, len(_changes(level))) if turn else []:
            delay = rng.randint(11, 70)
            lands[city] += delay
            facts.append(say("delayed", city=city, n=delay))
        wanted = _some(rng, cities, city, asked)
        script.append(Exchange(facts, [ask("arrival", clock(lands[c]), city=c) for c in wanted]))
        facts = []
    return script


def meetings(rng: Random, level: Level, given_as: str) -> Script:
    """The first meeting is given as a `date`, a `day` of the week, or `when` it is from today."""
    first, *others = rng.sample(_CITIES, level.pick(3, 4, 6))
    # Past the 12th, so that no one can take the day for the month.
    start = date(rng.randint(2026, 2032), rng.randint(1, 12), rng.randint(13, 28))
    days, weekday, script = {first: start}, Word("day", start.weekday()), []
    if given_as == "when":
        when = rng.randrange(len(_DAYS_AHEAD))
        days[first] += timedelta(_DAYS_AHEAD[when])
        facts = [say("today", day=weekday), say("meet_when", city=first, when=Word("when", when))]
    elif given_as == "day":
        facts = [say("meet_on", city=first, day=weekday)]
    else:
        facts = [say("meet_date", city=first, date=start)]
    for city in others:
        # Arabic's plural of "days" fits 3 to 10. No meeting comes before the first.
        other, n = rng.choice(list(days)[-2:]), rng.randint(3, 10)
        before = days[other] - timedelta(n) > days[first] and rng.random() < 0.7
        days[city] = days[other] + timedelta(-n if before else n)
        facts.append(say("meet_before" if before else "meet_after", city=city, other=other, n=n))
    for turn in _turns(level):
        for city in rng.sample(list(days), level.pick(1, 1, 3)) if turn else []:
            n = rng.choice([3, 4, 5, 6, 8, 9, 10])
            days[city] += timedelta(n)
            facts.append(say("postponed", city=city, n=n))
        questions = [
            ask("date", str(days[c]), city=c)
            if given_as == "date"
            else ask("weekday", Word("day", days[c].weekday()), city=c)
            for c in _some(rng, list(days), city, None)
        ]
        script.append(Exchange(facts, questions))
        facts = []
    return script


def payments(rng: Random, level: Level) -> Script:
    people = rng.sample(_PEOPLE, level.pick(3, 3, 4))
    paid, script = dict.fromkeys(people, 0), []
    for turn in _turns(level):
        facts = []
        for person in rng.sample(people, level.pick(1, 2, 3)) if turn else people:
            amount = int("".join(rng.choices("23456789", k=level.pick(2, 3, 4))))
            paid[person] += amount
            facts.append(say("paid", a=person, amount=Spelled(amount)))
        a, b = _some(rng, people, person, 2)
        both = ask("paid_by_both", paid[a] + paid[b], a=a, b=b)
        one = ask("paid_by", paid[person], a=person)
        script.append(Exchange(facts, rng.choice([[one], [both], [one, both]])))
    return script


def queue(rng: Random, level: Level) -> Script:
    line = rng.sample(_PEOPLE, level.pick(4, 6, 10))
    # Each neighbouring pair is told, which leaves one order.
    pairs = [say("ahead", a=a, b=b) for a, b in pairwise(line)]
    facts, script = [say("queue", n=len(line)), *rng.sample(pairs, len(pairs))], []
    for turn in _turns(level):
        for _ in range(level.pick(1, 1, 5) if turn else 0):
            person, key = (
                line.pop(rng.randrange(1, len(line) - 1)),
                rng.choice(["to_back", "to_front"]),
            )
            line.insert(len(line) if key == "to_back" else 0, person)
            facts.append(say(key, a=person))
        n = rng.randint(2, min(5, len(line) - 1))
        question = rng.choice([ask("who_at", line[n - 1], n=n), ask("first", *line[:n], n=n)])
        script.append(Exchange(facts, [question]))
        facts = []
    return script


def destinations(rng: Random, level: Level) -> Script:
    cities = rng.sample(_CITIES, level.pick(5, 8, 12))
    price = dict(zip(cities, rng.sample(range(60, 480), len(cities)), strict=True))
    length = dict(zip(cities, rng.sample(_MINUTES, len(cities)), strict=True))
    facts = [say("offers"), *(say("offer", city=c, n=price[c], minutes=length[c]) for c in cities)]
    left, script = sorted(cities, key=price.__getitem__), []
    for turn in _turns(level):
        # Every condition rules out the best so far, and leaves enough for the turns to come.
        best, needed = left[0], len(_turns(level)) - turn
        longest = max((length[c] for c in left if length[c] < length[best]), default=0)
        shortest = min((length[c] for c in left if length[c] > length[best]), default=999)
        options = [
            (say("not_city", city=best), left[1:]),
            (say("max_minutes", n=longest), [c for c in left if length[c] <= longest]),
            (say("min_minutes", n=shortest), [c for c in left if length[c] >= shortest]),
        ]
        condition, left = rng.choice([pair for pair in options if len(pair[1]) > needed])
        n = rng.randint(2, min(3, len(left)))
        question = rng.choice([ask("best", left[0]), ask("shortlist", *left[:n], n=n)])
        script.append(Exchange([*facts, condition], [question]))
        facts = []
    return script
