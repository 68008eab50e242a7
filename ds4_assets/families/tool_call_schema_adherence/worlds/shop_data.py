"""A shop's written rules, and a customer with orders for a job to be about."""

from random import Random
from typing import Any, NamedTuple

from ds4_assets.episode import Problem, Step, ToolCall, call
from ds4_assets.families._shared.names import CITIES
from ds4_assets.families.tool_call_schema_adherence.contract import Closing, Record, ToolContract
from ds4_assets.families.tool_call_schema_adherence.posing import names, pose, with_outage
from ds4_assets.families.tool_call_schema_adherence.themes import email_of, later, people, some_day
from ds4_assets.families.tool_call_schema_adherence.worlds.shop import SHOP_TOOLS

# Each comes in sizes, and makes its plural with an s.
PRODUCTS = """
    jacket backpack hoodie helmet apron blazer raincoat suitcase cardigan shirt belt sweater parka
    wetsuit fleece poncho vest anorak
""".split()
COLOURS = ["black", "blue", "green", "grey", "red", "yellow"]
SIZES = ["small", "medium", "large"]
STREETS = ["Mill Lane", "Station Road", "Harbour Street", "Park Avenue", "Canal Walk", "Elm Row"]


class Policy(NamedTuple):
    window: int
    fee: int
    daily_credit: int
    most_credit: int

    @property
    def text(self) -> str:
        return f"""\
You work at a shop's support desk. Do the parts of a request that its rules allow, decline the \
rest, and offer nothing in their place. The customer has confirmed all that they ask for.
R1. Act only on orders that belong to the customer who is writing.
R2. Only a pending order can be cancelled or sent to another address.
R3. Items can be refunded or exchanged up to and including {self.window} days after delivery.
R4. Final-sale products cannot be refunded or exchanged.
R5. A refund is the price paid less a {self.fee}% restocking fee. There is no fee on damaged \
items, or for gold members.
R6. Refunds go to the card if the order was paid by card, and otherwise to store credit.
R7. An exchange is free, and must be for a variant of the same product that is in stock.
R8. On request, a delivered order earns {self.daily_credit} cents of credit for each day that it \
came after the promised date, up to {self.most_credit} cents. No order is credited twice."""

    def refund(self, paid: int, *, waived: bool) -> int:
        return paid if waived else paid * (100 - self.fee) // 100

    def credit(self, days_late: int) -> int:
        return min(max(days_late, 0) * self.daily_credit, self.most_credit)


POLICIES = [
    Policy(14, 10, 200, 1000),
    Policy(30, 15, 150, 900),
    Policy(21, 5, 250, 1500),
    Policy(45, 20, 300, 1200),
]


def some_address(rng: Random) -> dict[str, str]:
    return {
        "city": rng.choice(CITIES),
        "postcode": f"{rng.randint(1000, 29999):05}",
        "street": f"{rng.randint(1, 240)} {rng.choice(STREETS)}",
    }


class Shop:
    """A job adds orders, records how they must end, and then poses its request."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self.policy, self.today = rng.choice(POLICIES), some_day(rng)
        self.name, other = people(rng, 2)
        self.email, self.stranger = email_of(self.name), email_of(other)
        self.gold = rng.random() < 0.3
        self.orders: dict[str, Record] = {}
        self.products: dict[str, Record] = {}
        self._changed: dict[str, Record | None] = {}
        self._unused = rng.sample(PRODUCTS, len(PRODUCTS))
        self._numbers = rng.sample(range(10_000, 100_000), 12)

    def order(self, status: str, items: int = 1, age: int | None = None, **fields: Any) -> str:
        """Add an order of new products. A delivered one came `age` days ago, on time."""
        rng, key = self._rng, f"W{self._numbers.pop()}"
        order = {
            "customer": self.email,
            "status": status,
            "paid_with": rng.choice(["card", "card", "gift_voucher"]),
            "address": some_address(rng),
            "items": dict(self._item() for _ in range(items)),
        }
        if status == "delivered":
            day = later(self.today, -(rng.randint(1, self.policy.window) if age is None else age))
            order |= {"promised_on": day, "delivered_on": day}
        self.orders[key] = order | fields
        return key

    def items(self, key: str) -> list[tuple[str, Record]]:
        return list(self.orders[key]["items"].items())

    def expect(self, key: str, **fields: Any) -> None:
        self._changed[key] = self.orders[key] | fields

    def look_up(self, keys: list[str]) -> list[ToolCall]:
        return [call("get_order", order_id=key) for key in keys]

    def survey(self) -> list[Step]:
        """The steps that read all of the customer's orders."""
        return [[call("find_customer", email=self.email)], self.look_up(sorted(self.orders))]

    def pose(
        self, request: str, closings: list[Closing], steps: list[Step], reply: str = ""
    ) -> Problem:
        """`reply` is what the customer says when asked a question."""
        rng = self._rng
        customers = {self.email: {"name": self.name, "tier": "gold" if self.gold else "standard"}}
        contract = ToolContract(
            tools=names(SHOP_TOOLS),
            state={"customers": customers, "orders": self.orders, "products": self.products},
            user_turns=[reply] if reply else [],
            final_state={"orders": self._changed},
            closings=closings,
        )
        letter = rng.choice(
            [
                f"Today is {self.today}. Message from {self.email}:\n\n{request}",
                f"Chat opened on {self.today}.\n\nHello, this is {self.name} ({self.email}). "
                f"{request}",
                f"E-mail received today, {self.today}.\nFrom: {self.email}\n\n{request}\n\n"
                f"Thanks,\n{self.name}",
            ]
        )
        steps = with_outage(rng, contract, steps)
        return pose(rng, letter, contract, steps, rules=self.policy.text)

    def _item(self) -> tuple[str, Record]:
        rng, product = self._rng, self._unused.pop()
        sku = f"{product[:3].upper()}{rng.randint(100, 899)}"
        variant = {"colour": rng.choice(COLOURS), "size": rng.choice(SIZES)}
        self.products[product] = {
            "final_sale": False,
            "variants": {sku: variant | {"in_stock": True}},
        }
        # Multiples of 20 cents, so that no fee needs rounding.
        price = {"quantity": rng.randint(1, 3), "unit_cents": 20 * rng.randint(40, 700)}
        return sku, {"product": product, **variant, **price}
