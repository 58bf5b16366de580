import csv
import io

out = io.StringIO()
writer = csv.DictWriter(out, fieldnames=["region", "product", "units", "note"])
writer.writeheader()
for n in range(12_000):
    writer.writerow({"region": f"r{n % 7}", "product": f"p{n % 31}", "units": n % 13, "note": "fragile, heavy" * (n % 2)})
pivot = {}
for row in csv.DictReader(io.StringIO(out.getvalue())):
    products = pivot.setdefault(row["region"], {})
    products[row["product"]] = products.get(row["product"], 0) + int(row["units"])
print({region: sum(products.values()) for region, products in sorted(pivot.items())})
