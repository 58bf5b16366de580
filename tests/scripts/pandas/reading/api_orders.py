import pandas as pd

payload = [
    {"id": 1, "customer": {"name": "Ann", "address": {"city": "Oslo"}}, "items": [{"sku": "A", "qty": 2, "price": 9.5}, {"sku": "B", "qty": 1, "price": 20}], "tags": ["new"]},
    {"id": 2, "customer": {"name": "Bob"}, "items": [{"sku": "A", "qty": 5, "price": 9.0, "gift": True}], "tags": []},
    {"id": 3, "customer": {"name": "Cy", "address": {"city": "Rome", "zip": "00100"}}, "items": [], "tags": ["vip", "new"]},
]
orders = pd.json_normalize(payload, sep="_")
print(orders.drop(columns="items"))
lines = pd.json_normalize(payload, record_path="items", meta=["id", ["customer", "name"]], record_prefix="item.")
print(lines)
print(lines.dtypes)
print(lines.assign(total=lambda d: d["item.qty"] * d["item.price"]).groupby("customer.name").total.sum().to_dict())
print(orders.explode("tags").groupby("tags", dropna=False)["id"].apply(list))
print(orders["items"].explode().dropna().apply(pd.Series))
