"""States made of who is where, and who has what."""

from collections.abc import Iterable
from functools import partial
from operator import itemgetter
from random import Random

from ds4_assets.episode import Level, Problem, bucket
from ds4_assets.families._shared.names import GIVEN_NAMES
from ds4_assets.families._shared.writing import bullets, counted, listed
from ds4_assets.families.stateful_dialogue.scenario import (
    Change,
    Question,
    Scenario,
    State,
    add,
    quoting,
)
from ds4_assets.families.stateful_dialogue.script import RUBRIC, converse

CLASSES = ("pottery class", "kayak trip", "first-aid course", "cellar tour", "chess workshop")
EQUIPMENT = {
    "film crew": "camera tripod microphone drone reflector monitor slate",
    "field team": "compass radio map shovel lantern telescope rope",
    "office": "laptop projector tablet scanner headset charger webcam",
}
PREMISES = {
    "research centre": ("lab archive workshop greenhouse", "Science Safety Facilities Finance"),
    "theatre": ("stage wardrobe storeroom gallery", "Cast Crew Design Management"),
    "museum": ("vault library studio basement", "Curation Security Education Conservation"),
}


def _names(people: Iterable[str]) -> str:
    return ", ".join(people) or "none"


@bucket(RUBRIC)
def waiting_list(rng: Random, level: Level) -> Problem:
    """Keep a sign-up queue in order as people join, cancel and move, and places come and go."""
    people, places = rng.sample(GIVEN_NAMES, 16), rng.randint(2, level.pick(3, 4, 5))
    signed = people[: places + level.pick(2, 3, 4)]

    def propose(state: State) -> Change:
        present = rng.sample(state["queue"], 2)

        def resend(s: State, person: str, *, front: bool) -> State | None:
            rest = [name for name in s["queue"] if name != person]
            at = s["places"] if front else len(rest)
            allowed = person in (s["queue"][at:] if front else s["queue"])
            return {"queue": [*rest[:at], person, *rest[at:]]} if allowed else None

        def cancel(s: State, person: str) -> State:
            return {"queue": [name for name in s["queue"] if name != person]}

        def join(s: State, person: str) -> State | None:
            return None if person in s["queue"] else {"queue": [*s["queue"], person]}

        match rng.randrange(5):
            case 0:
                new = rng.sample(people[len(signed) :], 2)
                return Change("{} has just signed up.", "{}'s sign-up", join, new)
            case 1:
                text = rng.choice(["{} has cancelled.", "{} cancelled, so take that name off."])
                return Change(text, "{}'s cancellation", cancel, present)
            case 2:
                text = "Send {} to the very back of the waiting list, giving up any place held."
                topic = "{}'s move to the back"
                return Change(text, topic, partial(resend, front=False), present)
            case 3:
                text = "Move {} to the front of the waiting list."
                topic = "{}'s move to the front"
                return Change(text, topic, partial(resend, front=True), present)
        text, show = "We have added {}.", partial(counted, noun="more place")
        return Change(text, "the increase in places", add("places"), rng.sample([1, 2], 2), show)

    def aside() -> str:
        return rng.choice(
            [
                f"{rng.choice(GIVEN_NAMES)} asked what to wear, so I sent a link.",
                f"I wondered about adding {rng.randint(2, 4)} places, but decided against it.",
                f"{rng.choice(signed)} pulled out of a different event that I run, not this one.",
            ]
        )

    def confirmed(s: State) -> str:
        return _names(sorted(s["queue"][: s["places"]]))

    def waiting(s: State) -> str:
        return _names(s["queue"][s["places"] :])

    lead = rng.choice(["I take sign-ups for a {} with {} places.", "Our {} has {} places."])
    scenario = Scenario(
        opening=(
            f"{lead.format(rng.choice(CLASSES), places)} Everyone else joins the back of a waiting "
            "list, and a free place goes at once to the person at its front. In order, "
            f"{listed(signed)} have signed up."
        ),
        facts=[places, signed],
        start={"queue": signed, "places": places},
        propose=propose,
        aside=aside,
        is_sound=lambda s: len(s["queue"]) >= s["places"],
        questions=[
            Question("Holding a place", "the people who hold a place", "set", confirmed),
            Question("Still waiting", "the waiting list from front to back", "list", waiting),
            Question(
                "Number waiting",
                "the number of people waiting",
                "number",
                lambda s: len(s["queue"]) - s["places"],
            ),
        ],
    )
    return converse(rng, level, scenario)


@bucket(RUBRIC)
def equipment_custody(rng: Random, level: Level) -> Problem:
    """Track who holds what through hand-overs and swaps that name people only indirectly."""
    group = rng.choice(list(EQUIPMENT))
    things = rng.sample(EQUIPMENT[group].split(), level.pick(4, 5, 7))
    people = rng.sample(GIVEN_NAMES, level.pick(3, 4, 5))
    holders = people + rng.choices(people, k=len(things) - len(people))
    start = dict(zip(things, holders, strict=True))

    def held(person: str, s: State) -> str:
        return _names(thing for thing in things if s[thing] == person)

    def propose(_: State) -> Change:
        (thing, other), (giver, *takers) = rng.sample(things, 2), rng.sample(people, 3)
        pair = "the {} and the {}".format(*sorted([thing, other]))
        match rng.randrange(level.pick(3, 4, 4)):
            case 0:
                text = f"The {thing} has been handed to {{}}."
                return Change(text, quoting(text), lambda _, taker: {thing: taker}, takers)
            case 1:
                text = f"{giver} passed everything they had to {{}}."
                return Change(
                    text,
                    quoting(text),
                    lambda s, taker: {item: taker for item in things if s[item] == giver},
                    takers,
                )
            case 2:
                text = f"The people holding {pair} swapped those two things."
                topic = f"the swap of {pair}"
                return Change(text, topic, lambda s, _: {thing: s[other], other: s[thing]})
        text = f"The {thing} has been handed to whoever has the {other}."
        return Change(text, quoting(text), lambda s, _: {thing: s[other]})

    def aside() -> str:
        person, thing = rng.choice(people), rng.choice(things)
        return rng.choice(
            [
                f"{person} may want the {thing} next month, but nothing is settled.",
                f"{person} was the one who first bought the {thing}, years ago.",
            ]
        )

    lead = rng.choice(["I track who has our {}'s equipment.", "Our {} shares some equipment."])
    scenario = Scenario(
        opening=f"{lead.format(group)} At the moment:\n"
        + bullets(
            f"{person} has {listed([f'the {x}' for x in things if start[x] == person])}"
            for person in people
        ),
        facts=sorted(start.items()),
        start=start,
        propose=propose,
        aside=aside,
        questions=[
            *(
                Question(f"Holder of {x}", f"the holder of the {x}", "name", itemgetter(x))
                for x in things
            ),
            *(
                Question(f"Held by {x}", f"everything held by {x}", "set", partial(held, x))
                for x in people
            ),
        ],
    )
    return converse(rng, level, scenario)


@bucket(RUBRIC)
def access_rights(rng: Random, level: Level) -> Problem:
    """Derive who may enter where from team membership, team rights and suspensions."""
    site, size = rng.choice(list(PREMISES)), level.pick(3, 3, 4)
    rooms, teams = (rng.sample(names.split(), size) for names in PREMISES[site])
    people = rng.sample(GIVEN_NAMES, level.pick(4, 5, 7))
    # A pair is a person's membership of a team, or a team's right to a room.
    start: State = {(person, team): False for person in people for team in teams}
    start |= {(team, room): False for team in teams for room in rooms}
    for number, person in enumerate(people):
        start[person, teams[number % size]] = True
    for team, room in zip(teams, rooms, strict=True):
        start[team, room] = start[team, rng.choice(rooms)] = True
    start |= dict.fromkeys(people, False)

    def may_enter(s: State, person: str, room: str) -> bool:
        return not s[person] and any(s[person, team] and s[team, room] for team in teams)

    def propose(state: State) -> Change:
        person, team, room = rng.choice(people), rng.choice(teams), rng.choice(rooms)
        if rng.random() < 0.15:
            verb, noun = (
                ("Reinstate", "reinstatement") if state[person] else ("Suspend", "suspension")
            )
            entry = {person: not state[person]}
            return Change(f"{verb} {person}.", f"{person}'s {noun}", lambda _, __: entry)
        if rng.random() < 0.5:
            owner, now, article = person, not state[person, team], ""
            options = [name for name in teams if state[person, name] != now]
            text = f"{person} has also joined {{}}." if now else f"{person} has left {{}}."
            topic = f"{person}'s {'new team membership' if now else 'exit from a team'}"
        else:
            owner, now, article = team, not state[team, room], "the "
            options = [name for name in rooms if state[team, name] != now]
            text = f"Give {team} access to {{}}." if now else f"{team} has lost access to {{}}."
            topic = f"the {'new' if now else 'loss of'} access for {team}"
        rng.shuffle(options)
        return Change(
            text, topic, lambda _, name: {(owner, name): now}, options[:2], lambda x: article + x
        )

    def aside() -> str:
        person = rng.choice(people)
        return rng.choice(
            [
                f"{person} had lunch with someone from {rng.choice(teams)} today.",
                f"{person} asked for a personal key to the {rng.choice(rooms)} and was refused.",
            ]
        )

    def entrants(room: str, s: State) -> str:
        return _names(person for person in people if may_enter(s, person, room))

    def open_to(person: str, s: State) -> str:
        return _names(room for room in rooms if may_enter(s, person, room))

    facts = [
        [team, [x for x in people if start[x, team]], [x for x in rooms if start[team, x]]]
        for team in teams
    ]
    lead = rng.choice(["I manage door access at a {}.", "Help me with the key cards at our {}."])
    scenario = Scenario(
        opening=(
            f"{lead.format(site)} People can enter every room that any of their teams has access "
            "to. A suspended person keeps their teams but can enter nothing.\n"
            + bullets(
                f"{team} ({', '.join(members)}) has access to the {listed(doors)}"
                for team, members, doors in facts
            )
        ),
        facts=facts,
        start=start,
        propose=propose,
        aside=aside,
        questions=[
            *(
                Question(
                    f"Can enter {x}", f"everyone who can enter the {x}", "set", partial(entrants, x)
                )
                for x in rooms
            ),
            *(
                Question(f"Open to {x}", f"the rooms open to {x}", "set", partial(open_to, x))
                for x in people
            ),
        ],
    )
    return converse(rng, level, scenario)
