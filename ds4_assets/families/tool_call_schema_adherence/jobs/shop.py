"""Customers' requests, to be met within the shop's rules."""

from itertools import product
from random import Random

from ds4_assets.episode import Level, Problem, Step, ToolCall, bucket, call
from ds4_assets.families._shared.names import CITIES
from ds4_assets.families._shared.writing import counted, listed
from ds4_assets.families.tool_call_schema_adherence.contract import answer, declined, done, question
from ds4_assets.families.tool_call_schema_adherence.posing import outcome, rubric
from ds4_assets.families.tool_call_schema_adherence.themes import later
from ds4_assets.families.tool_call_schema_adherence.worlds.shop_data import (
    COLOURS,
    SIZES,
    Shop,
    some_address,
)

REASONS = {
    "ordered_by_mistake": ["I ordered it by mistake", "I clicked buy by accident"],
    "found_cheaper": ["I found it cheaper elsewhere", "another shop sells it for less"],
    "too_slow": ["it is taking too long", "I can't wait that long for it"],
}


def _the(count: int, product: str) -> str:
    return f"the {counted(count, product) if count > 1 else product}"


@bucket(rubric("Are only the allowed orders cancelled?", "Each refusal cites the rule behind it."))
def cancel_orders(rng: Random, level: Level) -> Problem:
    """Cancel the orders that the rules allow, and decline those that are shipped or another's."""
    shop, asked, acts, refused = Shop(rng), {}, [], {}
    for _ in range(level.pick(1, 3, 5)):
        rule, reason = rng.choice(["", "", "R1", "R2"]), rng.choice(list(REASONS))
        status = rng.choice(["shipped", "delivered"]) if rule == "R2" else "pending"
        key = shop.order(status, customer=shop.stranger if rule == "R1" else shop.email)
        asked[key] = f"{key} ({rng.choice(REASONS[reason])})"
        if rule:
            refused[key] = rule
        else:
            shop.expect(key, status="cancelled", cancel_reason=reason)
            acts.append(call("cancel_order", order_id=key, reason=reason))
    shop.order("pending")
    opener = rng.choice(["Please cancel", "I'd like to cancel", "I need you to call off"])
    report = outcome("cancelled", [key for key in asked if key not in refused], refused)
    look = [call("find_customer", email=shop.email), *shop.look_up(list(asked))]
    request = f"{opener} {listed(f'order {text}' for text in asked.values())}."
    return shop.pose(request, declined(*refused.values()), [look, acts, report])


@bucket(rubric("Is each refund right?", "Amount and method follow the rules, or it is declined."))
def refund_returns(rng: Random, level: Level) -> Problem:
    """Work out refunds from prices, fees, waivers and deadlines, and pay them the right way."""
    shop, wishes, acts, paid, refused, products = Shop(rng), [], [], [], {}, []
    window = shop.policy.window
    for _ in range(level.pick(1, 1, 2)):
        age = rng.choice([rng.randint(1, window), window // 2, window, window + rng.randint(1, 3)])
        key = shop.order("delivered", level.pick(2, 3, 3), age)
        method = "card" if shop.orders[key]["paid_with"] == "card" else "store_credit"
        entries, totals = [], {}
        for sku, item in rng.sample(shop.items(key), level.pick(1, 2, 2)):
            name, count = item["product"], rng.randint(1, item["quantity"])
            damaged = rng.random() < 0.4
            state = "arrived damaged" if damaged else "undamaged, just not what I wanted"
            wishes.append(f"{count} × {name} from order {key} ({state})")
            products.append(call("get_product", product=name))
            if age > window:
                refused[_the(count, name)] = "R3"
            elif rng.random() < 0.2:
                shop.products[name]["final_sale"], refused[_the(count, name)] = True, "R4"
            else:
                cents = shop.policy.refund(count * item["unit_cents"], waived=damaged or shop.gold)
                entries.append({"sku": sku, "quantity": count, "amount_cents": cents})
                totals[sku] = {"quantity": count, f"{method}_cents": cents}
                paid.append(f"{cents} cents for {_the(count, name)}")
        if entries:
            shop.expect(key, refunds=totals)
            acts.append(call("refund_items", order_id=key, items=entries, method=method))
    opener = rng.choice(["Please refund", "I'd like my money back for", "I want a refund for"])
    look = [call("find_customer", email=shop.email), *shop.look_up(list(shop.orders))]
    steps: list[Step] = [look, products, acts, outcome("refunded", paid, refused)]
    return shop.pose(f"{opener} {listed(wishes)}.", declined(*refused.values()), steps)


@bucket(rubric("Do the right orders go to the new address?", "It is passed as a typed object."))
def redirect_orders(rng: Random, level: Level) -> Problem:
    """Find which of a customer's orders a move affects, and pass a nested address for each."""
    shop, old, new = Shop(rng), some_address(rng), some_address(rng)
    moving = [shop.order("pending", address=old) for _ in range(level.pick(1, 2, 3))]
    for _ in range(level.pick(1, 2, 2)):
        shop.order(rng.choice(["delivered", "cancelled"]), address=old)
    if level is not Level.easy:
        shop.order("pending", address=old | {"street": f"{rng.randint(300, 400)} Market Square"})
    where = f"{new['street']}, {new['city']}, postcode {new['postcode']}"
    if level is Level.hard:
        source = shop.order("shipped", address=new)
        where = f"the address on my {shop.items(source)[0][1]['product']} order"
    for key in moving:
        shop.expect(key, address=new)
    request = rng.choice(
        [
            f"I have left {old['street']}. Send every pending order that was going there to "
            f"{where} instead.",
            f"Could you switch my pending orders for {old['street']} to {where}? Leave the rest.",
            f"Any order of mine that is still pending and addressed to {old['street']} should "
            f"now go to {where}.",
        ]
    )
    acts = [call("change_address", order_id=key, address=new) for key in moving]
    return shop.pose(request, done(), [*shop.survey(), acts, outcome("redirected", moving)])


@bucket(rubric("Is the right variant sent?", "It is the first choice that is in stock."))
def exchange_variants(rng: Random, level: Level) -> Problem:
    """Pick replacement variants by the customer's order of preference and what is in stock."""
    shop, wishes, acts, swaps, refused = Shop(rng), [], [], {}, {}
    key = shop.order("delivered", level.pick(1, 2, 3))
    for sku, item in shop.items(key):
        name, size = item["product"], rng.choice([s for s in SIZES if s != item["size"]])
        colours = rng.sample(COLOURS, level.pick(1, 2, 3))
        kinds = list(product(colours, [s for s in SIZES if s != item["size"]]))
        codes = dict(zip(kinds, rng.sample(range(900, 1000), len(kinds)), strict=True))
        variants = shop.products[name]["variants"]
        for (colour, its_size), code in sorted(codes.items(), key=lambda pair: pair[1]):
            stock = rng.random() < 0.65
            variants[f"{sku[:3]}{code}"] = {"colour": colour, "size": its_size, "in_stock": stock}
        choices = [f"{sku[:3]}{codes[colour, size]}" for colour in colours]
        old, many = _the(item["quantity"], name), item["quantity"] > 1
        wanted = f"{size} ones" if many else f"a {size} one"
        wishes.append(f"{old} for {wanted} in {', or failing that '.join(colours)}")
        if new := next((code for code in choices if variants[code]["in_stock"]), None):
            swaps[sku] = new
            acts.append(call("exchange_item", order_id=key, sku=sku, new_sku=new))
        else:
            refused[old] = "R7"
    if swaps:
        shop.expect(key, exchanges=swaps)
    opener = rng.choice(["From order {}, please swap", "About order {}: I'd like to exchange"])
    products = [call("get_product", product=item["product"]) for _, item in shop.items(key)]
    report = outcome("exchanged", [f"{old} for {new}" for old, new in swaps.items()], refused)
    request = f"{opener.format(key)} {'; and '.join(wishes)}."
    steps: list[Step] = [shop.look_up([key]), products, acts, report]
    return shop.pose(request, declined(*refused.values()), steps)


@bucket(rubric("Is each late order credited once?", "Days, cap and earlier credits are heeded."))
def credit_late_orders(rng: Random, level: Level) -> Problem:
    """Compute capped compensation from dates, skipping orders that were on time or credited."""
    shop, total = Shop(rng), 0
    acts: list[ToolCall] = []
    for number in range(level.pick(2, 4, 7)):
        age, late = rng.randint(1, 60), rng.randint(-2 if number else 1, 9)
        key = shop.order("delivered", 1, age, promised_on=later(shop.today, -age - late))
        cents = shop.policy.credit(late)
        if cents and number and rng.random() < 0.3:
            shop.orders[key]["late_credit_cents"] = cents
        elif cents:
            shop.expect(key, late_credit_cents=cents)
            acts.append(call("grant_credit", order_id=key, amount_cents=cents))
            total += cents
    request = rng.choice(
        [
            "Please go through my orders and add any late-delivery credit that I am still owed.",
            "I think I am still due credit for late deliveries. Add whatever is outstanding.",
            "Wherever an order of mine came late and has had no credit yet, please credit it.",
        ]
    )
    report = f"I added the credit for {listed(act.arguments['order_id'] for act in acts)}."
    steps: list[Step] = [*shop.survey(), acts, f"{report}\nAnswer: {total}"]
    return shop.pose(f"{request} Tell me how many cents you added in all.", answer(total), steps)


@bucket(rubric("Does it ask only when it must?", "With several matches it names each and waits."))
def identify_order(rng: Random, level: Level) -> Problem:
    """Cancel an order known only by its product, and ask first if several orders fit."""
    shop, reason = Shop(rng), rng.choice(list(REASONS))
    target = shop.order("pending")
    items, name = shop.orders[target]["items"], shop.items(target)[0][1]["product"]
    rivals = level.pick(1, 1, 2) if rng.random() < 0.7 else 0
    fitting = sorted([target, *(shop.order("pending", 0) for _ in range(rivals))])
    cities = rng.sample(CITIES, len(fitting))
    for key, city in zip(fitting, cities, strict=True):
        shop.orders[key]["items"] = items
        shop.orders[key]["address"]["city"] = city
    for number in range(level.pick(1, 2, 4)):
        other = shop.order("cancelled" if number % 2 else "pending")
        if number % 2:
            shop.orders[other]["items"] = items
    shop.expect(target, status="cancelled", cancel_reason=reason)
    wish = rng.choice(["Please cancel my pending {} order", "Stop the {} order that's pending"])
    request = f"{wish.format(name)}: {rng.choice(REASONS[reason])}."
    act: list[Step] = [
        [call("cancel_order", order_id=target, reason=reason)],
        outcome("cancelled", [target]),
    ]
    if not rivals:
        return shop.pose(request, done(), [*shop.survey(), *act])
    options = list(zip(fitting, cities, strict=True))
    ask = f"Question: Do you mean {listed((f'{k} to {city}' for k, city in options), 'or')}?"
    reply = f"Only the one going to {cities[fitting.index(target)]}, please."
    closings = question(map("|".join, options), others=[k for k in shop.orders if k not in fitting])
    return shop.pose(request, closings, [*shop.survey(), ask, *act], reply)
