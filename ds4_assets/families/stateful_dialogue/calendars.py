"""States made of dates and times."""

from datetime import timedelta
from functools import partial
from random import Random

from ds4_assets.episode import Level, Problem, bucket
from ds4_assets.families._shared.names import CITIES, GIVEN_NAMES, some_day
from ds4_assets.families._shared.writing import bullets, cash, clock, counted, listed, long_date
from ds4_assets.families.stateful_dialogue.scenario import (
    Change,
    Question,
    Scenario,
    State,
    add,
    put,
    quoting,
)
from ds4_assets.families.stateful_dialogue.script import RUBRIC, converse

LODGINGS = {
    "hotel": ("Standard", "Superior", "Deluxe", "Penthouse"),
    "guesthouse": ("Attic", "Courtyard", "Garden", "Terrace"),
    "lodge": ("Meadow", "Forest", "Lakeside", "Summit"),
    "hostel": ("Basic", "Classic", "Comfort", "Premium"),
}
AGENDAS = {
    "conference": "keynote, panel, workshop, demo, poster session, debate, tutorial, prize draw",
    "staff day": "briefing, safety drill, quiz, brainstorm, site tour, training, vote, review",
    "rehearsal": "overture, duet, chorus, ballet, solo, sword fight, sound check, trio",
    "school visit": "assembly, lab tour, film, treasure hunt, lecture, craft class, quiz, relay",
}
_days, _nights, _guests, _minutes = (
    partial(counted, noun=noun) for noun in ("day", "night", "guest", "minute")
)


@bucket(RUBRIC)
def booking(rng: Random, level: Level) -> Problem:
    """Keep a stay's dates, party, room type and price right as each is changed."""
    place, sign, day = rng.choice(list(LODGINGS)), rng.choice("$€£"), some_day(rng)
    types = LODGINGS[place][: level.pick(3, 4, 4)]
    rates = dict(zip(types, sorted(rng.sample(range(28, 140), len(types))), strict=True))
    start = {"day": 0, "nights": rng.randint(3, 9), "guests": rng.randint(3, 9)}
    room, friend = rng.choice(types), rng.choice(GIVEN_NAMES)

    def propose(state: State) -> Change:
        few = rng.sample(range(1, 5), 2)
        match rng.randrange(8):
            case 0:
                text = "Push the whole stay back by {}, so that it starts and ends later."
                return Change(
                    text,
                    "the pushing back of the whole stay",
                    add("day"),
                    [2 * n for n in few],
                    _days,
                )
            case 1:
                text = "Shift the whole stay {} earlier."
                return Change(text, "the shift to earlier dates", add("day", -1), few, _days)
            case 2:
                text = "Add {} at the end of the stay."
                return Change(text, "the extension at the end", add("nights"), few, _nights)
            case 3:
                return Change(
                    "We will arrive {} later but leave on the same date.",
                    "the later arrival with the same leaving date",
                    lambda s, n: {"day": s["day"] + n, "nights": s["nights"] - n},
                    few,
                    _days,
                )
            case 4:
                text = rng.choice(["Add {} to the party.", "Increase the party by {}."])
                return Change(text, "the addition to the party", add("guests"), few, _guests)
            case 5:
                text = rng.choice(["Take {} off the booking.", "We have had {} drop out."])
                return Change(text, "the drop in guests", add("guests", -1), few, _guests)
            case 6:
                text = "Cut {} from the end of the stay."
                return Change(
                    text, "the cut to the end of the stay", add("nights", -1), few, _nights
                )
        others = rng.sample([name for name in types if name != state["room"]], 2)
        return Change("Switch us to {} rooms.", "the switch of room type", put("room"), others)

    def aside() -> str:
        return rng.choice(
            [
                f"{friend} has a separate booking there, for {_nights(rng.randint(2, 9))}.",
                f"Last year we went with {_guests(rng.randint(2, 12))} and loved it.",
                f"I looked at photos of the {rng.choice(types)} rooms, just out of curiosity.",
            ]
        )

    def on(offset: int) -> str:
        return long_date(day + timedelta(offset))

    def price(s: State) -> str:
        return cash(100 * rates[s["room"]] * s["guests"] * s["nights"], sign)

    request = rng.choice(["I am booking a {} in {}", "Help me keep track of our {} stay in {}"])
    prices = listed([f"{sign}{rate} for {name}" for name, rate in rates.items()])
    scenario = Scenario(
        opening=(
            f"{request.format(place, rng.choice(CITIES))}: {start['guests']} guests in {room} "
            f"rooms for {start['nights']} nights, checking in on {on(0)}. "
            f"The rate per guest per night is {prices}."
        ),
        facts=[on(0), start, types.index(room), list(rates.values())],
        start={**start, "room": room},
        propose=propose,
        aside=aside,
        is_sound=lambda s: s["nights"] > 0 and s["guests"] > 1,
        questions=[
            Question("Check-in date", "the check-in date", "date", lambda s: on(s["day"])),
            Question(
                "Check-out date", "the check-out date", "date", lambda s: on(s["day"] + s["nights"])
            ),
            Question("Nights booked", "the number of nights", "number", lambda s: s["nights"]),
            Question("Guests booked", "the number of guests", "number", lambda s: s["guests"]),
            Question("Total price", "the total price", "money", price, sign),
        ],
    )
    return converse(rng, level, scenario)


@bucket(RUBRIC)
def schedule(rng: Random, level: Level) -> Problem:
    """Work out times in a back-to-back agenda whose items are resized, moved and dropped."""
    event = rng.choice(list(AGENDAS))
    items = rng.sample(AGENDAS[event].split(", "), level.pick(4, 5, 7))
    lengths = {item: 5 * rng.randint(3, 15) for item in items}
    begins = 15 * rng.randint(30, 48)

    def propose(state: State) -> Change:
        one, two, three = rng.sample(state["order"], 3)
        spans = rng.sample(range(5, 45, 5), 2)

        def on_agenda(s: State, entries: State, *named: str) -> State | None:
            return entries if all(item in s["order"] for item in (one, *named)) else None

        def without(s: State) -> list[str]:
            return [item for item in s["order"] if item != one]

        def follow(s: State, other: str) -> State | None:
            order = [x for item in without(s) for x in ([item, one] if item == other else [item])]
            return on_agenda(s, {"order": order}, other)

        def swap(s: State, _: None) -> State | None:
            order = [{one: two, two: one}.get(item, item) for item in s["order"]]
            return on_agenda(s, {"order": order}, two)

        match rng.randrange(7):
            case 0 | 1:
                way, verb, noun = rng.choice(
                    [(1, "Extend", "extension"), (-1, "Shorten", "shortening")]
                )
                return Change(
                    f"{verb} the {one} by {{}}.",
                    f"the {noun} of the {one}",
                    lambda s, span: on_agenda(s, {one: s[one] + way * span}),
                    spans,
                    _minutes,
                )
            case 2:
                way, word = rng.choice([(1, "later"), (-1, "earlier")])
                text = f"The whole {event} will begin {{}} {word}."
                return Change(
                    text, f"the {word} start of the {event}", add("begins", way), spans, _minutes
                )
            case 3:
                first, second = sorted([one, two])
                text = f"Swap the {one} and the {two}."
                return Change(text, f"the swap of the {first} and the {second}", swap)
            case 4:
                text, topic = f"Drop the {one}.", f"the removal of the {one}"
                return Change(text, topic, lambda s, _: on_agenda(s, {"order": without(s)}))
        text = f"Move the {one} so that it comes straight after {{}}."
        return Change(text, quoting(text), follow, [two, three], "the {}".format)

    def starts(item: str, s: State) -> str | None:
        if item not in s["order"]:
            return None
        return clock(s["begins"] + sum(s[x] for x in s["order"][: s["order"].index(item)]))

    def ends(s: State) -> int:
        return int(s["begins"] + sum(s[item] for item in s["order"]))

    def aside() -> str:
        item, span = rng.choice(items), 5 * rng.randint(2, 9)
        return rng.choice(
            [
                f"Last time the {item} overran by {span} minutes, but we will not plan for that.",
                f"{rng.choice(GIVEN_NAMES)} wanted the {item} to go first, and I said no.",
                f"My own train gets in {span} minutes early, which changes nothing here.",
            ]
        )

    lead = rng.choice(["Here is the agenda for our {}.", "I am running a {} with this line-up."])
    scenario = Scenario(
        opening=(
            f"{lead.format(event)} It begins at {clock(begins)}, and the items always run back to "
            "back, with no gaps. Use the 24-hour clock.\n"
            + bullets(f"{item}, {length} minutes" for item, length in lengths.items())
        ),
        facts=[begins, list(lengths.values())],
        start={"begins": begins, "order": items, **lengths},
        propose=propose,
        aside=aside,
        is_sound=lambda s: len(s["order"]) > 2 and min(s[x] for x in items) > 0 and ends(s) < 1440,
        questions=[
            *(
                Question(f"Start of {x}", f"the start time of the {x}", "time", partial(starts, x))
                for x in items
            ),
            Question("Finish time", "the overall finish time", "time", lambda s: clock(ends(s))),
            Question("Running order", "the running order", "list", lambda s: ", ".join(s["order"])),
        ],
    )
    return converse(rng, level, scenario)
