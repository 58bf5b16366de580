import pandas as pd

df = pd.DataFrame({"size": ["M", "XL", "s", "L", None], "code": ["a10", "a2", "B1", "a1", "b20"], "n": [3, 1, 4, 1, 5]})
order = {"S": 0, "M": 1, "L": 2, "XL": 3}
print(df.sort_values("size", key=lambda s: s.str.upper().map(order)))
print(df.sort_values(by="code", key=lambda s: s.str.extract(r"(\d+)", expand=False).astype(int), kind="stable").code.tolist())
print(df.sort_values("size", na_position="first", ignore_index=True))
print(df.iloc[(df["n"] - 4.2).abs().argsort()[:2]])
print(df.reindex(df.code.str.lower().sort_values(ascending=False).index))
print(df.sort_index(axis=1, ascending=False).columns.tolist())
