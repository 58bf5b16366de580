"""Deterministic tools for an invented online shop. Every call is a pure function of its arguments."""

# ruff: noqa: E501

from __future__ import annotations

import copy
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

Json = dict[str, Any]


def _mix(*parts: int) -> int:
    h = 2166136261
    for part in parts:
        h = ((h ^ part) * 16777619) % 2**32
        h ^= h >> 15
        h = (h * 2246822519) % 2**32
        h ^= h >> 13
    return h


def _pick(options: list[Any], *parts: int) -> Any:
    return options[_mix(*parts) % len(options)]


def _stamp(moment: datetime) -> str:
    return moment.strftime("%Y-%m-%dT%H:%M:%SZ")


_CUSTOMERS: list[Json] = [
    {
        "id": f"C{i + 1:03d}",
        "name": name,
        "email": email,
        "phone": phone,
        "tier": tier,
        "signup_date": signup,
        "timezone": zone,
        "address": {"city": city, "country": country, "lat": lat, "lon": lon},
    }
    for i, (name, email, phone, tier, signup, zone, city, country, lat, lon) in enumerate(
        [
            (
                "Brindlewick Tools Ltd",
                "Orders@Brindlewick.example",
                "+44 20 7946 0011",
                "gold",
                "2023-04-12",
                "Europe/London",
                "London",
                "GB",
                51.507,
                -0.128,
            ),
            (
                "Café Zéphyrine",
                "bonjour@zephyrine.example",
                "+33 1 99 00 12 34",
                "silver",
                "2024-01-30",
                "Europe/Paris",
                "Paris",
                "FR",
                48.857,
                2.352,
            ),
            (
                "Quillmoor Labs, Inc.",
                "ap@quillmoor.example",
                "(212) 555-0142",
                "gold",
                "2022-11-03",
                "America/New_York",
                "New York",
                "US",
                40.713,
                -74.006,
            ),
            (
                "Nörvelt Müsli GmbH",
                "einkauf@noervelt.example",
                None,
                "bronze",
                "2024-02-29",
                "Europe/Berlin",
                "Berlin",
                "DE",
                52.52,
                13.405,
            ),
            (
                "Kumoyori Design",
                "hello@kumoyori.example",
                "+81-3-0000-0150",
                "silver",
                "2023-08-21",
                "Asia/Tokyo",
                "Tokyo",
                "JP",
                35.676,
                139.65,
            ),
            (
                "Brindlewick Tools Limited",
                "orders+uk@brindlewick.example",
                "+44 (0)20 7946 0011",
                "bronze",
                "2024-10-05",
                "Europe/London",
                "Leeds",
                "GB",
                53.801,
                -1.549,
            ),
            (
                "Tarnvale Outfitters",
                "buy@tarnvale.example",
                "415.555.0177",
                "gold",
                "2021-06-17",
                "America/Los_Angeles",
                "Oakland",
                "US",
                37.804,
                -122.271,
            ),
            (
                "Wombrook & Daughters",
                "shop@wombrook.example",
                "+61 2 5550 1234",
                "silver",
                "2024-12-31",
                "Australia/Sydney",
                "Sydney",
                "AU",
                -33.869,
                151.209,
            ),
            (
                "quillmoor labs inc",
                "AP@quillmoor.example",
                "212-555-0142",
                "bronze",
                "2025-01-08",
                "America/New_York",
                "Newark",
                "US",
                40.736,
                -74.172,
            ),
            (
                "Pelagrin Foods",
                "not-an-email",
                None,
                "bronze",
                "2023-12-01",
                "Asia/Kolkata",
                "Pune",
                "IN",
                18.52,
                73.857,
            ),
        ]
    )
]

_PRODUCTS: list[Json] = [
    {
        "sku": sku,
        "name": name,
        "category": category,
        "price": price,
        "cost": cost,
        "stock": stock,
        "weight_kg": kg,
        "tags": tags,
    }
    for sku, name, category, price, cost, stock, kg, tags in [
        ("KB-100", "Mechanical Keyboard", "peripherals", "89.90", "51.25", 14, 0.95, ["usb", "office", "gaming"]),
        ("MS-210", "Wireless Mouse", "peripherals", "24.99", "9.80", 120, 0.11, ["wireless", "office"]),
        ("MN-270", "27-inch Monitor", "displays", "329.00", "241.10", 6, 5.4, ["hdmi", "office", "gaming"]),
        ("MN-340", "Ultrawide Monitor", "displays", "549.50", "402.75", 0, 7.9, ["hdmi", "usb", "gaming"]),
        ("HS-050", "Noise-Cancelling Headset", "audio", "149.95", "77.40", 33, 0.32, ["wireless", "calls"]),
        ("SP-020", "Desk Speakers", "audio", "59.00", "31.00", 3, 1.6, ["usb", "gaming"]),
        ("CB-001", "USB-C Cable", "accessories", "7.45", "1.15", 480, 0.04, ["usb"]),
        ("DK-700", "Docking Station", "accessories", "189.99", "120.30", 9, 0.6, ["usb", "hdmi", "office"]),
        ("WC-108", "HD Webcam", "peripherals", "64.25", "29.95", 21, 0.18, ["usb", "calls", "office"]),
        ("LP-015", "Desk Lamp", "accessories", "35.10", "14.00", 47, 1.2, ["office"]),
    ]
]


def _order(i: int) -> Json:
    first = _mix(i, 1) % len(_PRODUCTS)
    products = [_PRODUCTS[(first + 3 * k) % len(_PRODUCTS)] for k in range(1 + _mix(i, 2) % 3)]
    return {
        "id": f"ORD-{1001 + i}",
        "customer_id": _pick(_CUSTOMERS, i, 3)["id"],
        "created_at": _stamp(datetime(2025, 1, 2) + timedelta(hours=37 * i, minutes=_mix(i, 4) % 1400)),
        "status": _pick(["delivered", "delivered", "delivered", "shipped", "pending", "cancelled", "refunded"], i, 5),
        "currency": _pick(["USD", "USD", "EUR", "GBP"], i, 6),
        "coupon": _pick([None, None, None, "SPRING10", "VIP15"], i, 7),
        "items": [
            {"sku": p["sku"], "qty": 1 + _mix(i, k, 8) % 5, "unit_price": p["price"]} for k, p in enumerate(products)
        ],
    }


_ORDERS = [_order(i) for i in range(72)]

_TICKET_TEXT = [
    (
        "Refund not received",
        "I returned {order} two weeks ago and the refund of ${amount} has not arrived. Please reply to {email}.",
    ),
    (
        "Monitor arrived damaged",
        "The monitor in {order} has a cracked panel. Photos are at https://files.shop.example/u/{n}?size=large&ref=ticket and I need a replacement urgently!",
    ),
    ("Cannot log in", "Password reset fails with error E{n}. Call me on 212-555-0142 or write to {email}."),
    (
        "Wrong item shipped",
        "Order {order} contained a wirless mouse instead of the keyboard. I was charged ${amount}, which is wrong.",
    ),
    (
        "Invoice request",
        "Could you send the invoice for {order}? Our accounts team needs it before the end of the month. Thanks, great service.",
    ),
    (
        "Charged twice",
        "My card 4000 0000 0000 0002 was charged twice (${amount}) for {order}. This is unacceptable; refund the duplicate.",
    ),
]


def _ticket(i: int) -> Json:
    subject, body = _pick(_TICKET_TEXT, i, 11)
    customer = _pick(_CUSTOMERS, i, 12)
    opened = datetime(2025, 3, 1) + timedelta(hours=19 * i, minutes=_mix(i, 13) % 600)
    closed = None if _mix(i, 14) % 4 == 0 else opened + timedelta(minutes=30 + _mix(i, 15) % 5000)
    return {
        "id": 500 + i,
        "customer_id": customer["id"],
        "subject": subject,
        "body": body.format(
            order=_pick(_ORDERS, i, 16)["id"],
            amount=f"{20 + _mix(i, 17) % 150000 / 100:,.2f}",
            email=customer["email"],
            n=100 + i,
        ),
        "priority": _pick(["low", "normal", "normal", "high", "urgent"], i, 18),
        "assignee": _pick(["avrel", "bexin", "corvo", None], i, 19),
        "opened_at": _stamp(opened),
        "closed_at": _stamp(closed) if closed else None,
    }


_TICKETS = [_ticket(i) for i in range(34)]

_DOCUMENTS = {
    "/finance/expenses.csv": (
        "date,team,vendor,amount,memo\n"
        '03/02/2025,platform,Nimbrel Cloud,"1,240.50","Hosting, February"\n'
        "03/04/2025,support,Deskwick,89.00,Seats\n"
        '03/04/2025,growth,"Adloom, Inc.",560.25,"Campaign ""Spring"""\n'
        "03/09/2025,platform,Nimbrel Cloud,(120.00),Credit note\n"
        "03/15/2025,growth,Printaro,,Missing receipt\n"
        "03/18/2025,support,Deskwick,89.00,Seats\n"
        '04/01/2025,platform,Nimbrel Cloud,"1,310.75","Hosting, March"\n'
        '04/07/2025,growth,"Adloom, Inc.",742.10,Retargeting\n'
    ),
    "/finance/bank_feed.jsonl": (
        '{"ref": "TX-1", "posted": "2025-03-03", "amount": 1240.50, "payee": "NIMBREL CLOUD"}\n'
        '{"ref": "TX-2", "posted": "2025-03-05", "amount": 89.00, "payee": "DESKWICK"}\n'
        '{"ref": "TX-3", "posted": "2025-03-06", "amount": 565.25, "payee": "ADLOOM INC"}\n'
        '{"ref": "TX-4", "posted": "2025-03-1\n'
        '{"ref": "TX-5", "posted": "2025-04-02", "amount": 1310.75, "payee": "NIMBREL CLOUD"}\n'
    ),
    "/config/staging.json": '{"service": {"name": "checkout", "replicas": 2, "timeout_s": 2.5}, "features": {"new_cart": true, "gift_wrap": false}, "regions": ["eu-1"], "db": {"pool": 5, "ssl": null}}',
    "/config/production.json": '{"service": {"name": "checkout", "replicas": 8, "timeout_s": 1.0}, "features": {"new_cart": false}, "regions": ["eu-1", "us-2"], "db": {"pool": 40, "ssl": true, "replica": "ro-1"}}',
    "/config/requirements.txt": "# pinned\nfernlib==2.10.1\nquartzio>=1.4,<2\nmossjson==0.9.12  # parser\nloomhttp==3.0.0rc1\n\ntinderlog~=5.2\n",
    "/policies/returns_v1.md": (
        "# Returns Policy\n\n## Eligibility\nItems may be returned within 30 days of delivery.\nItems must be unused and in the original packaging.\n\n"
        "## Refunds\nRefunds are issued within 10 business days.\nShipping costs are not refunded.\n\n## Contact\nSee the [help centre](https://help.shop.example/returns).\n"
    ),
    "/policies/returns_v2.md": (
        "# Returns Policy\n\n## Eligibility\nItems may be returned within 45 days of delivery.\nItems must be unused and in the original packaging.\n\n"
        "### Damaged Goods\nDamaged items are replaced free of charge & collected from you.\n\n"
        "## Refunds\nRefunds are issued within 5 business days.\nShipping costs are not refunded.\n\n## Contact\nSee the [help centre](https://help.shop.example/returns?lang=en) or the [FAQ](../faq#refunds).\n"
    ),
    "/policies/archive/newsletter.html": (
        "<html><body><h1>Spring &amp; Summer Deals</h1><p>Save <b>10%</b> on monitors &mdash; until 30&nbsp;April.</p>"
        '<ul><li><a href="/p/MN-270?utm_source=mail">27-inch Monitor</a></li><li><a href="https://shop.example/p/DK-700">Docking Station</a></li></ul></body></html>'
    ),
}

_TASKS: list[Json] = [
    {"id": key, "title": title, "days": days, "depends_on": deps, "owner": owner, "value": value}
    for key, title, days, deps, owner, value in [
        ("spec", "Write specification", 3, [], "avrel", 5),
        ("schema", "Design schema", 2, ["spec"], "bexin", 4),
        ("mock", "Draw mock-ups", 4, ["spec"], "corvo", 3),
        ("api", "Build API", 6, ["schema"], "bexin", 9),
        ("ui", "Build UI", 7, ["mock", "schema"], "corvo", 8),
        ("migrate", "Migrate data", 3, ["schema"], "dunya", 6),
        ("qa", "Test release", 4, ["api", "ui", "migrate"], "avrel", 7),
        ("docs", "Write guide", 2, ["api"], "dunya", 2),
        ("launch", "Launch", 1, ["qa", "docs"], "avrel", 10),
    ]
]

_ZONES = {"avrel": "America/New_York", "bexin": "Europe/London", "corvo": "Europe/Berlin", "dunya": "Asia/Kolkata"}


def list_orders(page: int = 1, page_size: int = 25, status: str | None = None) -> Json:
    """One page of orders: {items, page, total_pages, total}."""
    rows = [o for o in _ORDERS if status is None or o["status"] == status]
    items = copy.deepcopy(rows[(page - 1) * page_size : page * page_size])
    return {"items": items, "page": page, "total_pages": -(-len(rows) // page_size), "total": len(rows)}


def get_customer(customer_id: str) -> Json | None:
    """The customer with this id (C001 to C010), or None."""
    return next((copy.deepcopy(c) for c in _CUSTOMERS if c["id"] == customer_id), None)


def list_products(category: str | None = None) -> list[Json]:
    """The catalogue, optionally limited to one category. Money is given as decimal strings."""
    return copy.deepcopy([p for p in _PRODUCTS if category is None or p["category"] == category])


def search_tickets(query: str = "", cursor: str | None = None, limit: int = 15) -> Json:
    """Support tickets containing the query: {results, next_cursor}."""
    rows = [t for t in _TICKETS if query.lower() in f"{t['subject']} {t['body']}".lower()]
    start = int(cursor[1:]) if cursor else 0
    end = start + limit
    return {"results": copy.deepcopy(rows[start:end]), "next_cursor": f"c{end}" if end < len(rows) else None}


def get_logs(service: str, limit: int = 80) -> str:
    """Access-log lines for a service, oldest first."""
    salt = sum(map(ord, service))
    paths = [
        "/api/orders/1042",
        "/api/orders/1007",
        "/api/cart?sku=KB-100&qty=2",
        "/search?q=usb+c%20cable&page=2",
        "/search?q=caf%C3%A9+lamp&utm_source=mail",
        "/login",
        "/health",
    ]
    moment = datetime(2025, 3, 14, 9)
    lines = []
    for i in range(limit):
        moment += timedelta(seconds=1 + _mix(salt, i, 21) % 45)
        ip = _pick(["192.0.2.10", "192.0.2.77", "198.51.100.4", "198.51.100.200", "203.0.113.9"], salt, i, 22)
        status = _pick([200, 200, 200, 200, 200, 201, 302, 401, 404, 500, 503], salt, i, 23)
        request = f"{_pick(['GET', 'GET', 'POST'], salt, i, 24)} {_pick(paths, salt, i, 25)} HTTP/1.1"
        lines.append(
            f'{ip} [{moment:%d/%b/%Y:%H:%M:%S} +0000] "{request}" {status} {200 + _mix(salt, i, 26) % 90000} {5 + _mix(salt, i, 27) % 900}ms'
        )
    return "\n".join(lines)


def get_metrics(name: str, hours: int = 48) -> list[Json]:
    """Hourly samples [{ts, value}]; ts is in Unix seconds and value is None where a sample was lost."""
    salt = sum(map(ord, name))
    points = []
    for i in range(hours):
        value = 100 + 0.6 * i + 2 * abs(i % 24 - 12) + _mix(salt, i, 31) % 1500 / 100 + (140 if i % 29 == 17 else 0)
        points.append({"ts": 1741564800 + 3600 * i, "value": None if i % 19 == 7 else round(value, 2)})
    return points


def get_calendar(person: str) -> Json:
    """Meetings of avrel, bexin, corvo or dunya in their local time: {timezone, events}."""
    salt = sum(map(ord, person))
    events = []
    for i in range(12):
        start = datetime(2025, 3, 10 + i // 3, 9) + timedelta(minutes=30 * (_mix(salt, i, 41) % 15))
        title = _pick(["Stand-up", "Design review", "1:1", "Customer call", "Planning"], salt, i, 42)
        events.append(
            {"title": title, "start": f"{start:%Y-%m-%d %H:%M}", "minutes": _pick([30, 45, 60, 90], salt, i, 43)}
        )
    return {"timezone": _ZONES[person], "events": events}


def list_documents(folder: str = "/") -> list[Json]:
    """Documents at any depth under a folder: [{path, size}]."""
    return [{"path": p, "size": len(text.encode())} for p, text in _DOCUMENTS.items() if p.startswith(folder)]


def read_document(path: str) -> str:
    """The text of a document named by list_documents."""
    return _DOCUMENTS[path]


def list_tasks(owner: str | None = None) -> list[Json]:
    """Tasks of the launch project, with durations and dependencies."""
    return copy.deepcopy([t for t in _TASKS if owner is None or t["owner"] == owner])


def track_shipment(order_id: str, attempt: int = 1) -> Json:
    """Carrier status of an order. Fails on early attempts for some orders, and always for a few."""
    n = int(order_id[4:])
    if n % 7 == 0 or attempt <= n % 3:
        raise Exception(f"carrier lookup failed for {order_id}")
    return {
        "order_id": order_id,
        "carrier": _pick(["Swiftlark", "Parcelune", "Roadwren"], n, 51),
        "state": _pick(["in_transit", "delivered", "delivered", "held"], n, 52),
        "transit_days": 1 + _mix(n, 53) % 9,
    }


TOOLS: dict[str, Callable[..., Any]] = {
    f.__name__: f
    for f in (
        list_orders,
        get_customer,
        list_products,
        search_tickets,
        get_logs,
        get_metrics,
        get_calendar,
        list_documents,
        read_document,
        list_tasks,
        track_shipment,
    )
}
