"""States made of counts."""

from functools import partial
from random import Random

from ds4_assets.episode import Level, Problem, bucket
from ds4_assets.families._shared.names import CITIES, GIVEN_NAMES
from ds4_assets.families._shared.writing import bullets, capital, counted
from ds4_assets.families.stateful_dialogue.scenario import (
    Change,
    Question,
    Scenario,
    State,
    add,
    move,
    none_negative,
    put,
    sole_top,
)
from ds4_assets.families.stateful_dialogue.script import RUBRIC, converse

STOCK = {
    "hardware business": "bolts hinges brackets washers clamps rivets",
    "bike shop": "tyres chains saddles pedals helmets pumps",
    "medical charity": "bandages syringes masks splints gowns thermometers",
    "garden centre": "ferns rakes trowels planters hoses saplings",
    "stationery firm": "notebooks staplers folders markers binders rulers",
}


@bucket(RUBRIC)
def inventory(rng: Random, level: Level) -> Problem:
    """Follow stock at several sites through deliveries, sales, transfers and recounts."""
    trade = rng.choice(list(STOCK))
    goods = rng.sample(STOCK[trade].split(), level.pick(2, 3, 3))
    sites = rng.sample(CITIES, level.pick(2, 2, 3))
    start = {(site, item): rng.randint(40, 300) for site in sites for item in goods}

    def propose(state: State) -> Change:
        item, (site, other) = rng.choice(goods), rng.sample(sites, 2)
        here, there, amounts = (site, item), (other, item), rng.sample(range(3, 60), 2)
        match rng.randrange(6):
            case 0:
                size = rng.choice([6, 10, 12, 24])
                text = f"{site} took delivery of {{}} of {item}, with {size} in each."
                topic, crates = (
                    f"the delivery of crates of {item} to {site}",
                    rng.sample(range(2, 8), 2),
                )
                return Change(text, topic, add(here, size), crates, partial(counted, noun="crate"))
            case 1:
                text = rng.choice([f"{site} sold {{}} {item}.", f"We sold {{}} {item} in {site}."])
                return Change(text, f"the sale of {item} in {site}", add(here, -1), amounts)
            case 2:
                text = f"We wrote off {{}} damaged {item} in {site}."
                return Change(text, f"the write-off of {item} in {site}", add(here, -1), amounts)
            case 3:
                text = f"A recount shows that {site} now has exactly {{}} {item}."
                counts = [abs(state[here] + amount - 30) + 2 for amount in amounts]
                return Change(text, f"the recount of {item} in {site}", put(here), counts)
        topic = f"the transfer of {item} from {site} to {other}"
        if level > Level.easy and state[here] % 2 == 0:
            return Change(
                f"{site} sent half of its {item} to {other}.",
                topic,
                lambda s, _: None if s[here] % 2 else move(here, there)(s, s[here] // 2),
            )
        text = f"We moved {{}} {item} from {site} to {other}."
        return Change(text, topic, move(here, there), amounts)

    def aside() -> str:
        item, site, amount = rng.choice(goods), rng.choice(sites), rng.randint(10, 90)
        return rng.choice(
            [
                f"A supplier offered {site} {amount} more {item}, which we turned down.",
                f"Someone in {site} asked the price of {amount} {item} but bought nothing.",
                f"I hear that another outfit in {site} has only {amount} {item} left.",
            ]
        )

    def count(key: str, phrase: str, cells: list[tuple[str, str]]) -> Question:
        return Question(key, phrase, "number", lambda s: sum(s[cell] for cell in cells))

    lead = rng.choice(["I look after the stock of a {}.", "This is today's stock at our {}."])
    scenario = Scenario(
        opening=f"{lead.format(trade)}\n"
        + bullets(
            f"{site} has " + ", ".join(f"{start[site, item]} {item}" for item in goods)
            for site in sites
        ),
        facts=list(start.values()),
        start=start,
        propose=propose,
        aside=aside,
        is_sound=none_negative,
        questions=[
            *(
                count(f"{capital(x)} in {site}", f"the number of {x} in {site}", [(site, x)])
                for site, x in start
            ),
            *(
                count(f"Total {x}", f"the total of {x} across sites", [(site, x) for site in sites])
                for x in goods
            ),
        ],
    )
    return converse(rng, level, scenario)


@bucket(RUBRIC)
def league_table(rng: Random, level: Level) -> Problem:
    """Turn match results and penalties into points, goal difference and a leader."""
    teams = rng.sample(CITIES, level.pick(3, 4, 6))
    win, sport = rng.choice([2, 3]), rng.choice(["football", "hockey", "futsal", "water polo"])
    margins = [rng.randint(-5, 5) for _ in teams[1:]]
    start = {(team, "points"): rng.randint(8, 19) for team in teams}
    start |= {(t, "goals"): n for t, n in zip(teams, [*margins, -sum(margins)], strict=True)}

    def propose(_: State) -> Change:
        home, away = rng.sample(teams, 2)
        if rng.random() < 0.2:
            text, topic = f"{home} have been docked {{}}.", f"the docking of points from {home}"
            docked = partial(counted, noun="point")
            return Change(text, topic, add((home, "points"), -1), rng.sample([1, 2, 3], 2), docked)

        def play(s: State, score: tuple[int, int]) -> State:
            entries = {}
            for team, margin in ((home, score[0] - score[1]), (away, score[1] - score[0])):
                entries[team, "points"] = s[team, "points"] + (win if margin > 0 else margin == 0)
                entries[team, "goals"] = s[team, "goals"] + margin
            return entries

        return Change(
            rng.choice(["A new result is in: {}.", "Another match has finished: {}."]),
            "the league result between {} and {}".format(*sorted([home, away])),
            play,
            [divmod(code, 5) for code in rng.sample(range(25), 2)],
            lambda score: f"{home} {score[0]}–{score[1]} {away}",
        )

    def aside() -> str:
        one, two = rng.sample(teams, 2)
        return rng.choice(
            [
                f"{one} beat {two} {rng.randint(2, 5)}–1 in a friendly, outside the league.",
                f"{rng.choice(GIVEN_NAMES)} predicts that {one} will end the season above {two}.",
                f"{one} were threatened with a {rng.randint(2, 4)}-point penalty but were cleared.",
            ]
        )

    def cell(team: str, column: str, name: str) -> Question:
        return Question(
            f"{team} {name}", f"{team}'s {name}", "number", lambda s: s[team, column], "pts goals"
        )

    def leader(s: State) -> str | None:
        return sole_top({team: (s[team, "points"], s[team, "goals"]) for team in teams})

    lead = rng.choice(["I keep the table for our {} league.", "Help me run a {} league table."])
    scenario = Scenario(
        opening=(
            f"{lead.format(sport)} A win earns {win} points, a draw 1 and a loss none. Teams level "
            "on points are ranked by goal difference. So far:\n"
            + bullets(
                f"{team}, {start[team, 'points']} points, goal difference {start[team, 'goals']}"
                for team in teams
            )
        ),
        facts=[win, list(start.values())],
        start=start,
        propose=propose,
        aside=aside,
        is_sound=lambda s: all(s[team, "points"] >= 0 for team in teams),
        questions=[
            *(cell(team, "points", "points") for team in teams),
            *(cell(team, "goals", "goal difference") for team in teams),
            Question("Leader", "the team at the top", "name", leader),
        ],
    )
    return converse(rng, level, scenario)
