"""States made of sums of money, held in cents. No change ever calls for rounding."""

from collections.abc import Callable
from functools import partial
from operator import itemgetter
from random import Random

from ds4_assets.episode import Level, Problem, bucket
from ds4_assets.families._shared.names import CITIES, GIVEN_NAMES
from ds4_assets.families._shared.writing import bullets, capital, cash, listed
from ds4_assets.families.stateful_dialogue.scenario import (
    Change,
    Question,
    Scenario,
    State,
    add,
    move,
    none_negative,
    put,
    quoting,
    sole_top,
)
from ds4_assets.families.stateful_dialogue.script import RUBRIC, converse

BUDGETS = {
    "household": "groceries transport heating gifts repairs clothes",
    "wedding": "flowers catering music photography invitations decorations",
    "film shoot": "costumes lighting props catering travel editing",
    "sports club": "kit coaching travel insurance trophies refreshments",
}
SHOPS = {
    "kitchen shop": "mug bowl whisk apron ladle tray",
    "art shop": "sketchbook easel palette marker stencil eraser",
    "camping shop": "lantern flask mallet hammock blanket stool",
    "pet shop": "collar blanket ball feeder comb basket",
}
OUTLAYS = "dinner, fuel, museum tickets, groceries, lunch, a taxi, breakfast, boat hire, ice cream"


def _sum_asked(sign: str, key: str, phrase: str, cents: Callable[[State], int]) -> Question:
    return Question(key, phrase, "money", lambda state: cash(cents(state), sign), sign)


@bucket(RUBRIC)
def budget(rng: Random, level: Level) -> Problem:
    """Follow what is left in each budget line through spending, refunds and reallocations."""
    purpose, sign = rng.choice(list(BUDGETS)), rng.choice("$€£")
    lines = rng.sample(BUDGETS[purpose].split(), level.pick(3, 4, 5))
    start = {line: 500 * rng.randint(30, 240) for line in lines}
    show, asked = partial(cash, sign=sign), partial(_sum_asked, sign)

    def propose(_: State) -> Change:
        line, other = rng.sample(lines, 2)
        amounts = rng.sample(range(800, 19_000, level.pick(100, 50, 1)), 2)
        reallocation = f"the move from {line} to {other}"
        match rng.randrange(level.pick(4, 5, 6)):
            case 0 | 1:
                text = rng.choice([f"I spent {{}} on {line}.", f"We paid {{}} for {line}."])
                return Change(text, f"the payment for {line}", add(line, -1), amounts, show)
            case 2:
                text = f"A refund of {{}} goes back into {line}."
                return Change(text, f"the refund for {line}", add(line), amounts, show)
            case 3:
                text = f"Move {{}} from {line} to {other}."
                return Change(text, reallocation, move(line, other), amounts, show)
            case 4:
                return Change(
                    f"Move half of what is left for {line} to {other}.",
                    reallocation,
                    lambda s, _: None if s[line] % 2 else move(line, other)(s, s[line] // 2),
                )
        return Change(
            f"Top up {line} with new money until it has {{}} left.",
            f"the top-up of {line} with new money",
            lambda s, target: {line: target} if target > s[line] else None,
            rng.sample(range(start[line], start[line] + 20_000, 1000), 2),
            show,
        )

    def aside() -> str:
        line, amount = rng.choice(lines), show(100 * rng.randint(20, 300))
        return rng.choice(
            [
                f"I got a quote of {amount} for {line} and turned it down.",
                f"{rng.choice(GIVEN_NAMES)} spent {amount} on {line}, out of a different budget.",
                f"Two years ago {line} alone cost us {amount}.",
            ]
        )

    lead = rng.choice(["Help me track our {} budget.", "I am in charge of a {} budget."])
    shares = listed([f"{show(amount)} for {line}" for line, amount in start.items()])
    scenario = Scenario(
        opening=f"{lead.format(purpose)} Right now we have {shares}.",
        facts=list(start.values()),
        start=start,
        propose=propose,
        aside=aside,
        is_sound=none_negative,
        questions=[
            *(asked(f"Left for {x}", f"the amount left for {x}", itemgetter(x)) for x in lines),
            asked("Total left", "the total left", lambda s: sum(s.values())),
            Question("Fullest category", "the category with the most left", "name", sole_top),
        ],
    )
    return converse(rng, level, scenario)


@bucket(RUBRIC)
def shopping_cart(rng: Random, level: Level) -> Problem:
    """Reprice a cart as quantities, prices and a coupon change, with a free-delivery threshold."""
    shop, sign = rng.choice(list(SHOPS)), rng.choice("$€£")
    goods = rng.sample(SHOPS[shop].split(), level.pick(3, 4, 5))
    # Prices in steps of 20 cents and coupons in steps of 5% always give whole cents.
    prices = range(300, 2600, level.pick(100, 20, 20))
    start: State = {(item, "price"): rng.choice(prices) for item in goods}
    start |= {item: rng.randint(2, 6) for item in goods} | {"coupon": 0}
    show, asked = partial(cash, sign=sign), partial(_sum_asked, sign)

    def subtotal(s: State) -> int:
        return int(sum(s[item] * s[item, "price"] for item in goods) * (100 - s["coupon"]) // 100)

    fee, free_from = 50 * rng.randint(7, 19), round(subtotal(start), -3)

    def propose(_: State) -> Change:
        item, few = rng.choice(goods), rng.sample(range(2, 7), 2)
        match rng.randrange(5):
            case 0:
                text = f"Add {{}} more {item}s."
                return Change(text, quoting(text), add(item), few)
            case 1:
                text = f"Take {{}} {item}s out of the cart."
                return Change(text, f"the removal of {item}s", add(item, -1), few)
            case 2:
                text, topic = f"Double the number of {item}s.", f"the doubling of the {item}s"
                return Change(text, topic, lambda s, _: {item: 2 * s[item]})
            case 3:
                text = f"The price of every {item}, in the cart or not, is now {{}}."
                topic = f"the new {item} price"
                return Change(text, topic, put((item, "price")), rng.sample(prices, 2), show)
        text = "Use a coupon for {} off the goods, in place of any other coupon."
        rates = rng.sample(range(5, 35, 5), 2)
        return Change(text, "the coupon that I told you to use", put("coupon"), rates, "{}%".format)

    def aside() -> str:
        item = rng.choice(goods)
        return rng.choice(
            [
                f"Another shop has {item}s at {show(rng.choice(prices))}, but I am staying here.",
                f"I found a {5 * rng.randint(2, 8)}% coupon too, but it has expired.",
                f"{rng.choice(GIVEN_NAMES)} already owns {rng.randint(2, 9)} of these {item}s.",
            ]
        )

    def due(s: State) -> int:
        return subtotal(s) + fee * (subtotal(s) < free_from)

    lead = rng.choice(["I am ordering from an online {}.", "Keep track of my cart at the {}."])
    scenario = Scenario(
        opening=(
            f"{lead.format(shop)} Delivery is {show(fee)}, or free when the goods come to "
            f"{show(free_from)} or more after any coupon. The cart holds:\n"
            + bullets(f"{start[x]} {x}s at {show(start[x, 'price'])} each" for x in goods)
        ),
        facts=[fee, list(start.values())],
        start=start,
        propose=propose,
        aside=aside,
        is_sound=lambda s: none_negative(s) and subtotal(s) > 0,
        questions=[
            *(
                Question(f"{capital(x)}s in cart", f"the number of {x}s", "number", itemgetter(x))
                for x in goods[:2]
            ),
            Question("Items in cart", "the total number of items", "number", _total_of(goods)),
            asked("Cost of goods", "the cost of the goods after any coupon", subtotal),
            asked("Amount due", "the amount due including delivery", due),
        ],
    )
    return converse(rng, level, scenario)


def _total_of(keys: list[str]) -> Callable[[State], int]:
    return lambda state: sum(state[key] for key in keys)


@bucket(RUBRIC)
def shared_expenses(rng: Random, level: Level) -> Problem:
    """Keep signed balances among friends who split bills in subgroups and repay one another."""
    friends, sign = rng.sample(GIVEN_NAMES, level.pick(3, 4, 5)), rng.choice("$€£")
    paid = {friend: 100 * len(friends) * rng.randint(2, 70) for friend in friends}
    share = sum(paid.values()) // len(friends)
    show = partial(cash, sign=sign)

    def propose(_: State) -> Change:
        payer, other = rng.sample(friends, 2)
        amounts = rng.sample(range(400, 4000, level.pick(100, 50, 10)), 2)
        if rng.random() < 0.3:
            text, topic = (
                f"{payer} gave {other} {{}} towards settling up.",
                f"{payer}'s transfer to {other}",
            )
            return Change(text, topic, move(other, payer), amounts, show)
        sharers = rng.sample(friends, rng.randint(2, len(friends)))
        among = "everyone" if len(sharers) == len(friends) else f"just {listed(sharers)}"
        outlay = rng.choice(OUTLAYS.split(", "))

        def split(s: State, bill: int) -> State:
            entries = {friend: s[friend] - bill // len(sharers) for friend in sharers}
            return entries | add(payer)(s | entries, bill)

        text = f"{payer} paid {{}} for {outlay}, to be shared equally by {among}."
        bills = [amount * len(sharers) for amount in amounts]
        return Change(text, f"{payer}'s payment for {outlay}", split, bills, show)

    def aside() -> str:
        friend, amount = rng.choice(friends), show(100 * rng.randint(8, 90))
        return rng.choice(
            [
                f"{friend} bought a souvenir for {amount}, which is not a shared cost.",
                f"{friend} suggested a guided tour for {amount}, but nobody booked it.",
            ]
        )

    lead = rng.choice(["{} are on a trip to {}.", "I keep the accounts for {} on holiday in {}."])
    scenario = Scenario(
        opening=(
            f"{lead.format(listed(friends), rng.choice(CITIES))} So far "
            f"{listed([f'{friend} has paid {show(amount)}' for friend, amount in paid.items()])}, "
            "all of it shared equally by everyone. A person's balance is what they are owed, and "
            "is negative if they owe money."
        ),
        facts=list(paid.values()),
        start={friend: amount - share for friend, amount in paid.items()},
        propose=propose,
        aside=aside,
        questions=[
            *(
                _sum_asked(sign, f"Balance of {x}", f"{x}'s balance", itemgetter(x))
                for x in friends
            ),
            Question("Owed the most", "the person who is owed the most", "name", sole_top),
        ],
    )
    return converse(rng, level, scenario)
