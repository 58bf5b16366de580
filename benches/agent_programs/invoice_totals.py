"""Price invoices with tax and discounts, to the cent."""
from collections import defaultdict
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal

CENT = Decimal("0.01")
TAX = {"DE": Decimal("0.19"), "FR": Decimal("0.20"), "US": Decimal("0.0725")}

@dataclass
class Line:
    sku: str
    quantity: int
    price: Decimal

@dataclass
class Invoice:
    number: int
    country: str
    lines: list[Line] = field(default_factory=list)

    @property
    def net(self):
        return sum((line.price * line.quantity for line in self.lines), Decimal(0))

totals = defaultdict(Decimal)
for n in range(4000):
    invoice = Invoice(n, list(TAX)[n % 3])
    for k in range(n % 5 + 1):
        invoice.lines.append(Line(f"SKU-{n * k % 97:03d}", k + 1, Decimal(f"{n % 90 + 1}.{n * k % 100:02d}")))
    net = invoice.net
    if net > 200:
        net -= (net * Decimal("0.05")).quantize(CENT, rounding=ROUND_HALF_UP)
    totals[invoice.country] += (net * (1 + TAX[invoice.country])).quantize(CENT, rounding=ROUND_HALF_UP)
for country, total in sorted(totals.items()):
    print(f"{country}: {total:,.2f}")
