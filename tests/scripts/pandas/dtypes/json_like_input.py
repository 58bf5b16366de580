import pandas as pd

payload = {"items": [{"id": 1, "price": "9.99", "tags": ["a"], "stock": None}, {"id": 2, "price": 5, "extra": {"k": 1}, "stock": 3}]}
df = pd.DataFrame(payload["items"])
print(df, df.dtypes, sep="\n")
print(pd.DataFrame(payload))
by_id = {item["id"]: item for item in payload["items"]}
print(pd.DataFrame(by_id).T.drop(columns="id"))
print(pd.DataFrame.from_dict(by_id, orient="index").dtypes.tolist())
print(pd.Series(payload["items"][1]), df.price.astype(float).sum(), sep="\n")
