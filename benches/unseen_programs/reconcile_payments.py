"""Match bank lines to open invoices."""
import csv
import io
import re
from datetime import datetime
from decimal import Decimal

bank = "date;amount;text\n" + "".join(f"{n % 28 + 1:02d}.03.2026;{n * 13 % 900},{n % 100:02d};Payment INV-{n * 7 % 3000:05d} thanks\n" for n in range(3500))
invoices = {f"INV-{n:05d}": {"due": Decimal(n * 13 % 900), "paid": Decimal(0), "last": None} for n in range(2800)}
unknown = []
for row in csv.DictReader(io.StringIO(bank), delimiter=";"):
    reference = re.search(r"INV-\d+", row["text"])
    try:
        invoice = invoices[reference.group()]
    except KeyError:
        unknown.append(row)
        continue
    invoice["paid"] += Decimal(row["amount"].replace(",", "."))
    invoice["last"] = datetime.strptime(row["date"], "%d.%m.%Y").date()
short = {key: each["due"] - each["paid"] for key, each in invoices.items() if each["paid"] < each["due"]}
print(len(unknown), len(short), sum(short.values()))
