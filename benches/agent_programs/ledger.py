from collections import defaultdict
from decimal import ROUND_HALF_UP, Decimal

CENT = Decimal("0.01")
balances = defaultdict(Decimal)
for n in range(30_000):
    net = Decimal(f"{n * 37 % 900}.{n % 100:02d}")
    gross = (net * Decimal("1.19")).quantize(CENT, rounding=ROUND_HALF_UP)
    balances[f"account-{n % 50}"] += gross if n % 4 else -gross
print(sum(balances.values()), max(balances, key=balances.get))
