"""A second route to each dialogue's values: readers that have only the user's words to go on.

A reader takes the opening message. It returns a function that gives every labelled value, and its
rules: a sentence's pattern, the words that later refer to it (None to quote it), and its effect.
"""

import re
from datetime import datetime, timedelta
from decimal import Decimal

SUM = r"[$€£][\d,]+(?:\.\d\d)?"


def money(text):
    return Decimal(re.sub("[$€£,]", "", text))


def names(text):
    return re.split(", and |, | and ", text)


def top(scores):
    return ", ".join(x for x in scores if scores[x] == max(scores.values()))


class Tally(dict):
    def add(self, key, amount):
        self[key] += amount

    def move(self, source, target, amount):
        self[source] -= amount
        self[target] += amount


def budget(text):
    left = Tally((x, money(n)) for n, x in re.findall(rf"({SUM}) for (\w+)", text))
    move = r"the move from {} to {}"
    return (
        lambda: (
            {f"Left for {x}": n for x, n in left.items()}
            | {"Total left": sum(left.values()), "Fullest category": top(left)}
        ),
        [
            (
                r"(?:I spent|We paid) (\S+) \w+ (\w+)",
                "payment for {1}",
                lambda n, x: left.add(x, -money(n)),
            ),
            (r"A refund of (\S+) .* (\w+)", "refund for {1}", lambda n, x: left.add(x, money(n))),
            (r"Move half .* (\w+) to (\w+)", move, lambda a, b: left.move(a, b, left[a] / 2)),
            (
                r"Move (\S+) from (\w+) to (\w+)",
                "move from {1} to {2}",
                lambda n, a, b: left.move(a, b, money(n)),
            ),
            (
                r"Top up (\w+) .* (\S+) left",
                "top-up of {}",
                lambda x, n: left.update({x: money(n)}),
            ),
        ],
    )


def shopping_cart(text):
    fee, free_from = map(money, re.findall(SUM, text)[:2])
    rows = re.findall(r"- (\d+) (\w+)s at (\S+)", text)
    count, price = Tally((x, int(n)) for n, x, _ in rows), {x: money(p) for _, x, p in rows}
    coupons = ["0"]

    def values():
        goods = sum(count[x] * price[x] for x in count) * (1 - Decimal(coupons[-1]) / 100)
        due = goods if goods >= free_from else goods + fee
        totals = {"Items in cart": sum(count.values()), "Cost of goods": goods, "Amount due": due}
        return totals | {f"{x.title()}s in cart": n for x, n in count.items()}

    return values, [
        (r"Add (\d) more (\w+)s", None, lambda n, x: count.add(x, int(n))),
        (r"Take (\d) (\w+)s out .*", "removal of {1}s", lambda n, x: count.add(x, -int(n))),
        (r"Double .* (\w+)s", "doubling of the {}s", lambda x: count.add(x, count[x])),
        (
            r"The price of every (\w+), .* (\S+)",
            "new {} price",
            lambda x, p: price.update({x: money(p)}),
        ),
        (r"Use a coupon for (\d+)%.*", "the coupon", coupons.append),
    ]


def shared_expenses(text):
    paid = re.findall(rf"(\w+) has paid ({SUM})", text)
    owed = Tally((x, Decimal(0)) for x, _ in paid)

    def pay(payer, amount, _="", among="everyone"):
        sharers = list(owed) if among == "everyone" else names(among.removeprefix("just "))
        for sharer in sharers:
            owed.move(sharer, payer, money(amount) / len(sharers))

    for payer, amount in paid:
        pay(payer, amount)
    return lambda: {f"Balance of {x}": n for x, n in owed.items()} | {"Owed the most": top(owed)}, [
        (r"(\w+) paid (\S+) for (.*), to be .* by (.*)", "{0}'s payment for {2}", pay),
        (
            r"(\w+) gave (\w+) (\S+) towards .*",
            "{}'s transfer to {}",
            lambda a, b, n: owed.move(b, a, money(n)),
        ),
    ]


def inventory(text):
    stock = Tally(
        ((site, x), int(n))
        for site, rest in re.findall(r"- (\w+) has (.*)", text)
        for n, x in re.findall(r"(\d+) (\w+)", rest)
    )

    def values():
        totals = {f"Total {x}": sum(n for (_, y), n in stock.items() if y == x) for _, x in stock}
        return totals | {f"{x.title()} in {site}": n for (site, x), n in stock.items()}

    def lose(n, x, site):
        stock.add((site, x), -int(n))

    return values, [
        (
            r"(\w+) took delivery of (\d) crates of (\w+), with (\d+) in each",
            "crates of {2} to {0}",
            lambda site, n, x, size: stock.add((site, x), int(n) * int(size)),
        ),
        (r"We sold (\d+) (\w+) in (\w+)", "sale of {1} in {2}", lose),
        (r"(\w+) sold (\d+) (\w+)", "sale of {2} in {0}", lambda site, n, x: lose(n, x, site)),
        (r"We wrote off (\d+) damaged (\w+) in (\w+)", "write-off of {1} in {2}", lose),
        (
            r"A recount shows that (\w+) .* (\d+) (\w+)",
            "recount of {2} in {0}",
            lambda site, n, x: stock.update({(site, x): int(n)}),
        ),
        (
            r"(\w+) sent half of its (\w+) to (\w+)",
            "transfer of {1} from {0} to {2}",
            lambda a, x, b: stock.move((a, x), (b, x), Decimal(stock[a, x]) / 2),
        ),
        (
            r"We moved (\d+) (\w+) from (\w+) to (\w+)",
            "transfer of {1} from {2} to {3}",
            lambda n, x, a, b: stock.move((a, x), (b, x), int(n)),
        ),
    ]


def league_table(text):
    win = int(re.search(r"earns (\d)", text)[1])
    rows = re.findall(r"- (\w+), (\d+) points, goal difference (\S+)", text)
    points, goals = (Tally((row[0], int(row[at])) for row in rows) for at in (1, 2))

    def play(home, scored, conceded, away):
        goals.move(away, home, int(scored) - int(conceded))
        if scored == conceded:
            points.add(home, 1)
            points.add(away, 1)
        else:
            points.add(home if scored > conceded else away, win)

    def values():
        table = {f"{x} points": points[x] for x in points}
        table |= {f"{x} goal difference": goals[x] for x in goals}
        return table | {"Leader": top({x: (points[x], goals[x]) for x in points})}

    return values, [
        (r".*: (\w+) (\d)–(\d) (\w+)", "between (?:{0} and {3}|{3} and {0})", play),
        (r"(\w+) have been docked (\d) .*", "points from {}", lambda x, n: points.add(x, -int(n))),
    ]


def booking(text):
    guests, room, nights, day = re.search(
        r"(\d) guests in (\w+) .* (\d) nights, .* on (.*?)\.", text
    ).groups()
    rates = {x: money(n) for n, x in re.findall(rf"({SUM}) for (\w+)", text)}
    stay, rooms = Tally(arrive=0, leave=int(nights), guests=int(guests)), [room]

    def shift(sign, *keys):
        return lambda n: [stay.add(key, sign * int(n)) for key in keys]

    def values():
        first, length = datetime.strptime(day, "%d %B %Y"), stay["leave"] - stay["arrive"]
        dates = [f"{first + timedelta(stay[x]):%d %B %Y}".lstrip("0") for x in ("arrive", "leave")]
        return {
            "Check-in date": dates[0],
            "Check-out date": dates[1],
            "Nights booked": length,
            "Guests booked": stay["guests"],
            "Total price": rates[rooms[-1]] * length * stay["guests"],
        }

    return values, [
        (r"Push .* by (\d) .*", "pushing back", shift(1, "arrive", "leave")),
        (r"Shift .* (\d) days? earlier", "shift to earlier", shift(-1, "arrive", "leave")),
        (r"Add (\d) night.*", "the extension", shift(1, "leave")),
        (r"Cut (\d) night.*", "the cut", shift(-1, "leave")),
        (r"We will arrive (\d) .*", "later arrival", shift(1, "arrive")),
        (r"(?:Add|Increase the party by) (\d) guest.*", "the addition", shift(1, "guests")),
        (r"(?:Take|We have had) (\d) guest.*", "the drop", shift(-1, "guests")),
        (r"Switch us to (\w+) rooms", "the switch", rooms.append),
    ]


def schedule(text):
    hour, minute = re.search(r"(\d\d):(\d\d)", text).groups()
    length = Tally((x, int(n)) for x, n in re.findall(r"- (.*), (\d+) minutes", text))
    order, shifts = list(length), [60 * int(hour) + int(minute)]

    def swap(a, b):
        here, there = order.index(a), order.index(b)
        order[here], order[there] = b, a

    def follow(a, b):
        order.remove(a)
        order.insert(order.index(b) + 1, a)

    def values():
        now, found = sum(shifts), {"Running order": ", ".join(order)}
        for item in [*order, None]:
            found[f"Start of {item}" if item else "Finish time"] = f"{now // 60:02}:{now % 60:02}"
            now += length.get(item, 0)
        return found

    return values, [
        (r"Extend the (.*) by (\d+) .*", "extension of the {}", lambda x, n: length.add(x, int(n))),
        (
            r"Shorten the (.*) by (\d+) .*",
            "shortening of the {}",
            lambda x, n: length.add(x, -int(n)),
        ),
        (
            r"The whole .* (\d+) minutes (\w+)",
            "the {1} start",
            lambda n, way: shifts.append(int(n) if way == "later" else -int(n)),
        ),
        (r"Swap the (.*) and the (.*)", "swap of the (?:{0} and the {1}|{1} and the {0})", swap),
        (r"Drop the (.*)", "removal of the {}", order.remove),
        (r"Move the (.*) so that .* after the (.*)", None, follow),
    ]


def waiting_list(text):
    places = [int(re.search(r"(\d) places", text)[1])]
    holding, waiting = [], names(re.search(r"In order, (.*) have signed", text)[1])

    def fill():
        while waiting and len(holding) < sum(places):
            holding.append(waiting.pop(0))

    def change(leaves, goes_to=None):
        def apply(person):
            if leaves:
                (holding if person in holding else waiting).remove(person)
            if goes_to is not None:
                waiting.insert(goes_to, person)
            fill()

        return apply

    def values():
        lists = {"Holding a place": holding, "Still waiting": ", ".join(waiting) or "none"}
        return lists | {"Number waiting": len(waiting)}

    fill()
    return values, [
        (r"(\w+) has just signed up", "{}'s sign-up", change(False, 99)),
        (r"(\w+) (?:has cancelled|cancelled, .*)", "{}'s cancellation", change(True)),
        (r"Send (\w+) to .*", "{}'s move to the back", change(True, 99)),
        (r"Move (\w+) to .*", "{}'s move to the front", change(True, 0)),
        (r"We have added (\d) .*", "increase in places", lambda n: (places.append(int(n)), fill())),
    ]


def equipment_custody(text):
    rows = re.findall(r"- (\w+) has (.*)", text)
    has = {x: person for person, rest in rows for x in re.findall(r"the (\w+)", rest)}

    def values():
        held = {f"Held by {person}": [x for x in has if has[x] == person] for person, _ in rows}
        return held | {f"Holder of {x}": person for x, person in has.items()}

    return values, [
        (r"The (\w+) has been handed to (\w+)", None, has.__setitem__),
        (r"The (\w+) .* whoever has the (\w+)", None, lambda a, b: has.update({a: has[b]})),
        (
            r"(\w+) passed everything .* (\w+)",
            None,
            lambda a, b: has.update({x: b for x in has if has[x] == a}),
        ),
        (
            r"The people holding the (\w+) and the (\w+) .*",
            "swap of the (?:{0} and the {1}|{1} and the {0})",
            lambda a, b: has.update({a: has[b], b: has[a]}),
        ),
    ]


def access_rights(text):
    rows = re.findall(r"- (\w+) \((.*)\) has access to the (.*)", text)
    members = {team: set(names(people)) for team, people, _ in rows}
    doors = {team: set(names(rooms)) for team, _, rooms in rows}
    people, rooms, barred = set().union(*members.values()), set().union(*doors.values()), set()

    def values():
        pairs = {
            (x, room) for team in doors for x in members[team] - barred for room in doors[team]
        }
        entrants = {f"Can enter {r}": [x for x in people if (x, r) in pairs] for r in rooms}
        return entrants | {f"Open to {x}": [r for r in rooms if (x, r) in pairs] for x in people}

    return values, [
        (r"Suspend (\w+)", "{}'s suspension", barred.add),
        (r"Reinstate (\w+)", "{}'s reinstatement", barred.remove),
        (r"(\w+) has also joined (\w+)", "{}'s new team", lambda x, team: members[team].add(x)),
        (r"(\w+) has left (\w+)", "{}'s exit", lambda x, team: members[team].remove(x)),
        (r"Give (\w+) access to the (\w+)", "new access for {}", lambda t, r: doors[t].add(r)),
        (r"(\w+) has lost .* (\w+)", "loss of access for {}", lambda t, r: doors[t].remove(r)),
    ]
