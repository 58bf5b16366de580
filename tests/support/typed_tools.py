"""Small, deterministic, fully annotated tools of an online shop. All the data is made up.

`TOOLS` maps the name that a script calls to the function. Every call returns fresh objects and changes no state, so a
script may mutate what it gets.
"""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from decimal import Decimal
from enum import Enum
from typing import Any, Literal, NotRequired, TypedDict


class OrderStatus(Enum):
    PENDING = "pending"
    SHIPPED = "shipped"
    DELIVERED = "delivered"
    CANCELLED = "cancelled"


class Address(TypedDict):
    city: str
    country: str


class Customer(TypedDict):
    id: int
    name: str
    email: str
    tier: Literal["basic", "silver", "gold"]
    joined: date
    address: Address
    phone: NotRequired[str]


class OrderLine(TypedDict):
    sku: str
    quantity: int
    unit_price: Decimal


class Order(TypedDict):
    id: int
    customer_id: int
    status: OrderStatus
    placed: date
    lines: list[OrderLine]
    total: Decimal
    coupon: NotRequired[str]


class Review(TypedDict):
    sku: str
    customer_id: int
    rating: int
    text: NotRequired[str]


class Contact(TypedDict):
    id: int
    customer_id: int
    email: str
    role: Literal["buyer", "finance"]
    tags: list[str]
    last_contacted: date | None


class Note(TypedDict):
    contact_id: int
    text: str
    pinned: bool


class EmailReceipt(TypedDict):
    message_id: str
    accepted: bool


@dataclass
class Product:
    sku: str
    name: str
    category: Literal["kitchen", "office", "garden"]
    price: Decimal
    weight_kg: float
    tags: list[str]


@dataclass(frozen=True)
class TrackingEvent:
    at: datetime
    description: str


@dataclass
class Shipment:
    order_id: int
    carrier: str
    shipped: date
    delivered: date | None
    events: list[TrackingEvent]


@dataclass
class Parcel:
    country: str
    weight_kg: float
    insured: bool = False


@dataclass(frozen=True)
class Quote:
    cost: Decimal
    days: int


_PRODUCTS = {
    p.sku: p
    for p in [
        Product("KET-1", "Steel kettle", "kitchen", Decimal("39.90"), 1.2, ["steel", "gift"]),
        Product("MUG-2", "Stoneware mug", "kitchen", Decimal("8.50"), 0.4, ["gift"]),
        Product("PAN-3", "Cast iron pan", "kitchen", Decimal("54.00"), 2.8, ["iron"]),
        Product("LMP-4", "Desk lamp", "office", Decimal("27.25"), 0.9, ["steel", "electric"]),
        Product("PEN-5", "Fountain pen", "office", Decimal("19.00"), 0.1, ["gift"]),
        Product("CHR-6", "Swivel chair", "office", Decimal("149.00"), 11.5, []),
        Product("HOS-7", "Garden hose", "garden", Decimal("22.75"), 3.0, ["summer"]),
        Product("SPD-8", "Border spade", "garden", Decimal("31.00"), 1.7, ["steel", "summer"]),
    ]
}


def _customer(number: int, name: str, tier: Literal["basic", "silver", "gold"], city: str, country: str) -> Customer:
    customer: Customer = {
        "id": number,
        "name": name,
        "email": f"{name.split()[0].lower()}@example.com",
        "tier": tier,
        "joined": date(2023, 1, 9) + timedelta(days=101 * number),
        "address": {"city": city, "country": country},
    }
    if number % 2:
        customer["phone"] = f"555-010{number}"
    return customer


_CUSTOMERS = [
    _customer(1, "Alpha Cafe", "gold", "Leeds", "GB"),
    _customer(2, "Bravo Studio", "silver", "Lyon", "FR"),
    _customer(3, "Cobalt Gardens", "basic", "Bonn", "DE"),
    _customer(4, "Dune Hostel", "gold", "Nice", "FR"),
    _customer(5, "Ember Workshop", "basic", "York", "GB"),
    _customer(6, "Fjord Library", "silver", "Kiel", "DE"),
]


def _order(number: int, customer_id: int, status: OrderStatus, items: dict[str, int], coupon: str = "") -> Order:
    lines: list[OrderLine] = [{"sku": s, "quantity": n, "unit_price": _PRODUCTS[s].price} for s, n in items.items()]
    order: Order = {
        "id": number,
        "customer_id": customer_id,
        "status": status,
        "placed": date(2025, 1, 6) + timedelta(days=8 * (number - 101)),
        "lines": lines,
        "total": sum((line["unit_price"] * line["quantity"] for line in lines), Decimal(0)),
    }
    if coupon:
        order["coupon"] = coupon
    return order


_ORDERS = [
    _order(101, 1, OrderStatus.DELIVERED, {"KET-1": 2, "MUG-2": 12}, "WELCOME"),
    _order(102, 2, OrderStatus.DELIVERED, {"LMP-4": 3, "PEN-5": 2}),
    _order(103, 3, OrderStatus.CANCELLED, {"HOS-7": 4}),
    _order(104, 4, OrderStatus.DELIVERED, {"KET-1": 1, "MUG-2": 6, "PAN-3": 2}),
    _order(105, 1, OrderStatus.DELIVERED, {"PAN-3": 1}),
    _order(106, 5, OrderStatus.DELIVERED, {"CHR-6": 1, "LMP-4": 1}, "SPRING"),
    _order(107, 3, OrderStatus.SHIPPED, {"HOS-7": 2, "PEN-5": 1}, "SPRING"),
    _order(108, 2, OrderStatus.SHIPPED, {"CHR-6": 2}),
    _order(109, 4, OrderStatus.PENDING, {"MUG-2": 20, "LMP-4": 4}),
    _order(110, 1, OrderStatus.PENDING, {"KET-1": 1, "PAN-3": 3}, "LOYAL"),
]

_REVIEWS: list[Review] = [
    {"sku": "KET-1", "customer_id": 1, "rating": 5, "text": "Boils fast and pours well."},
    {"sku": "KET-1", "customer_id": 4, "rating": 4},
    {"sku": "MUG-2", "customer_id": 1, "rating": 2, "text": "Two arrived chipped."},
    {"sku": "MUG-2", "customer_id": 4, "rating": 4, "text": "Good size, arrived fast."},
    {"sku": "PAN-3", "customer_id": 4, "rating": 5, "text": "Heavy and heats well."},
    {"sku": "LMP-4", "customer_id": 2, "rating": 3},
    {"sku": "LMP-4", "customer_id": 5, "rating": 1, "text": "The switch arrived broken."},
    {"sku": "CHR-6", "customer_id": 5, "rating": 4, "text": "Good back support."},
]

_CONTACTS: list[Contact] = [
    {
        "id": 10 * customer["id"] + offset,
        "customer_id": customer["id"],
        "email": f"{role}.{customer['email']}",
        "role": role,
        "tags": (["vip"] if customer["tier"] == "gold" else []) + (["newsletter"] if role == "buyer" else []),
        "last_contacted": date(2025, 3, 20) - timedelta(days=17 * customer["id"]) if customer["id"] % 3 else None,
    }
    for customer in _CUSTOMERS
    for offset, role in enumerate(("buyer", "finance"))
    if role == "buyer" or customer["tier"] != "basic"
]


def list_customers(tier: Literal["basic", "silver", "gold"] | None = None) -> list[Customer]:
    """List the customers, optionally only those of one tier."""
    return deepcopy([c for c in _CUSTOMERS if tier in (None, c["tier"])])


def get_customer(customer_id: int) -> Customer | None:
    """Get a customer, or None if there is no such id."""
    return deepcopy(next((c for c in _CUSTOMERS if c["id"] == customer_id), None))


def list_orders(
    customer_id: int | None = None, status: OrderStatus | None = None, since: date | None = None
) -> list[Order]:
    """List the orders that match every filter given, oldest first."""
    orders = [o for o in _ORDERS if customer_id in (None, o["customer_id"]) and status in (None, o["status"])]
    return deepcopy([o for o in orders if since is None or o["placed"] >= since])


def get_order(order_id: int) -> Order:
    """Get an order. Raises ValueError if there is no such id."""
    for order in _ORDERS:
        if order["id"] == order_id:
            return deepcopy(order)
    raise ValueError(f"no order {order_id}")


def search_products(query: str = "", *, max_price: Decimal | None = None) -> list[Product]:
    """Find the products whose name, category or tags contain the query."""
    found = [p for p in _PRODUCTS.values() if query.lower() in " ".join([p.name, p.category, *p.tags]).lower()]
    return deepcopy([p for p in found if max_price is None or p.price <= max_price])


def get_product(sku: str) -> Product | None:
    """Get a product, or None if there is no such SKU."""
    return deepcopy(_PRODUCTS.get(sku))


def get_reviews(sku: str, min_rating: int = 1) -> list[Review]:
    """List the reviews of a product. Ratings go from 1 to 5."""
    return deepcopy([r for r in _REVIEWS if r["sku"] == sku and r["rating"] >= min_rating])


def quote_shipping(parcel: Parcel, speed: Literal["standard", "express"] = "standard") -> Quote:
    """Quote the cost and duration of sending a parcel from the GB warehouse."""
    abroad = parcel.country != "GB"
    cost = Decimal(9 if abroad else 4) + Decimal(str(parcel.weight_kg)) * Decimal("0.80") + (3 if parcel.insured else 0)
    days = 6 if abroad else 3
    if speed == "express":
        cost, days = cost * 2, days // 3
    return Quote(cost.quantize(Decimal("0.01")), days)


async def get_stock(sku: str) -> dict[str, int]:
    """Get the units in stock at each warehouse. The result is empty for an unknown SKU."""
    if sku not in _PRODUCTS:
        return {}
    number = int(sku[-1])
    return {"north": number * 7 % 10, "south": number * 5 % 15}


async def track_shipment(order_id: int) -> Shipment | None:
    """Get the shipment of an order, or None if it has not shipped."""
    order = get_order(order_id)
    if order["status"] not in (OrderStatus.SHIPPED, OrderStatus.DELIVERED):
        return None
    shipped = order["placed"] + timedelta(days=1 + order_id % 3)
    events = [TrackingEvent(datetime(shipped.year, shipped.month, shipped.day, 9, 30), "Collected")]
    events.append(TrackingEvent(events[0].at + timedelta(hours=11), "At depot"))
    delivered = None
    if order["status"] is OrderStatus.DELIVERED:
        events.append(TrackingEvent(events[0].at + timedelta(days=2 + order_id % 4, hours=4), "Delivered"))
        delivered = events[-1].at.date()
    return Shipment(order_id, "RedVan" if order_id % 2 else "BlueCrate", shipped, delivered, events)


def find_contacts(customer_id: int | None = None, tag: str | None = None) -> list[Contact]:
    """Find CRM contacts by customer, by tag or by both."""
    found = [c for c in _CONTACTS if customer_id in (None, c["customer_id"])]
    return deepcopy([c for c in found if tag is None or tag in c["tags"]])


def add_note(contact_id: int, text: str, pinned: bool = False) -> Note:
    """Add a note to a CRM contact."""
    return {"contact_id": contact_id, "text": text, "pinned": pinned}


def send_email(to: str, subject: str, body: str) -> EmailReceipt:
    """Send an email."""
    return {"message_id": f"msg-{sum((to + subject + body).encode()) % 10000:04d}", "accepted": "@" in to}


TOOLS: dict[str, Callable[..., Any]] = {
    "list_customers": list_customers,
    "get_customer": get_customer,
    "list_orders": list_orders,
    "get_order": get_order,
    "search_products": search_products,
    "get_product": get_product,
    "get_reviews": get_reviews,
    "quote_shipping": quote_shipping,
    "get_stock": get_stock,
    "track_shipment": track_shipment,
    "crm.find_contacts": find_contacts,
    "crm.add_note": add_note,
    "send_email": send_email,
}
