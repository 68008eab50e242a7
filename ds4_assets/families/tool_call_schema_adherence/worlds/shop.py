"""An online shop's support desk. The tools enforce none of its rules: the assistant must."""

from typing import Any

from ds4_assets.episode import ToolError, World, param, tool
from ds4_assets.episode.tool import Result
from ds4_assets.families.tool_call_schema_adherence.worlds.desk import EMAIL
from ds4_assets.families.tool_call_schema_adherence.worlds.records import (
    collection,
    fetch,
    service,
    shape,
)

ORDER = param("string", "Order id, such as W12345", pattern="^W[0-9]{5}$")
SKU = param("string", "The SKU of one variant of a product")
CENTS = param("integer", "Amount in cents", minimum=1, maximum=1_000_000)
CANCEL_REASONS = ["ordered_by_mistake", "found_cheaper", "too_slow"]


@tool("Find a customer, with the ids of their orders.", email=EMAIL)
def find_customer(world: World, email: str) -> Result:
    customer = fetch(world, "customers", email.lower())
    orders = collection(world, "orders").items()
    own = sorted(key for key, order in orders if order["customer"] == email.lower())
    return {"customer": customer, "orders": own}


@tool("Read an order. Its items are listed by SKU.", order_id=ORDER)
def get_order(world: World, order_id: str) -> Result:
    return {"order": fetch(world, "orders", order_id)}


@tool(
    "Read a product: whether it is final sale, and its variants with their stock.",
    product=param("string", "The product's name, as an order gives it"),
)
def get_product(world: World, product: str) -> Result:
    return {"product": fetch(world, "products", product.lower())}


@tool(
    "Cancel an order and release its payment. This cannot be undone.",
    order_id=ORDER,
    reason=param("string", "The customer's reason", enum=CANCEL_REASONS),
)
def cancel_order(world: World, order_id: str, reason: str) -> Result:
    fetch(world, "orders", order_id).update(status="cancelled", cancel_reason=reason)
    return {"cancelled": order_id}


@tool(
    "Replace an order's delivery address.",
    order_id=ORDER,
    address=param(
        "object",
        "The whole new address",
        **shape(
            street=param("string", "House number and street"),
            city=param("string", "City"),
            postcode=param("string", "Five digits", pattern="^[0-9]{5}$"),
        ),
    ),
)
def change_address(world: World, order_id: str, address: dict[str, str]) -> Result:
    fetch(world, "orders", order_id)["address"] = dict(sorted(address.items()))
    return {"updated": order_id}


@tool(
    "Pay money back for returned items. This cannot be undone.",
    order_id=ORDER,
    items=param(
        "array",
        "One entry for each SKU",
        minItems=1,
        items=param(
            "object",
            "A returned item; the amount is for all of its units together",
            **shape(
                sku=SKU, quantity=param("integer", "Units returned", minimum=1), amount_cents=CENTS
            ),
        ),
    ),
    method=param("string", "Where the money goes", enum=["card", "store_credit"]),
)
def refund_items(world: World, order_id: str, items: list[dict[str, Any]], method: str) -> Result:
    order = fetch(world, "orders", order_id)
    for item in items:
        _require_item(order, item["sku"])
    for item in items:
        # Totals, so that one refund in two calls comes to the same.
        totals = order.setdefault("refunds", {}).setdefault(item["sku"], {"quantity": 0})
        totals["quantity"] += item["quantity"]
        totals[f"{method}_cents"] = totals.get(f"{method}_cents", 0) + item["amount_cents"]
    return {"refunded_cents": sum(item["amount_cents"] for item in items)}


@tool(
    "Send another variant in place of all units of an ordered item.",
    order_id=ORDER,
    sku=SKU,
    new_sku=SKU,
)
def exchange_item(world: World, order_id: str, sku: str, new_sku: str) -> Result:
    order = fetch(world, "orders", order_id)
    _require_item(order, sku)
    products = collection(world, "products").values()
    if not any(product["variants"].get(new_sku, {}).get("in_stock") for product in products):
        raise ToolError("out_of_stock", f"there is no {new_sku} in stock")
    order.setdefault("exchanges", {})[sku] = new_sku
    return {"sending": new_sku}


@tool(
    "Give the customer store credit for a late order. This cannot be undone.",
    order_id=ORDER,
    amount_cents=CENTS,
)
def grant_credit(world: World, order_id: str, amount_cents: int) -> Result:
    order = fetch(world, "orders", order_id)
    order["late_credit_cents"] = order.get("late_credit_cents", 0) + amount_cents
    return {"granted_cents": amount_cents}


def _require_item(order: dict[str, Any], sku: str) -> None:
    if sku not in order["items"]:
        raise ToolError("not_found", f"the order holds no {sku}")


SHOP_TOOLS = service(
    find_customer,
    get_order,
    get_product,
    cancel_order,
    change_address,
    refund_items,
    exchange_item,
    grant_credit,
)
