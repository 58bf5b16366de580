import pandas as pd

df = pd.DataFrame({"unit price": [2.5, 10.0, 7.25, 1.0], "qty": [10, 1, 4, 100], "class": ["a", "b", "a", "c"], "in-stock": [True, False, True, True]})
limit, wanted = 5, ["a", "c"]
print(df.query("`unit price` > @limit"))
print(df.query("`class` in @wanted and qty < 50"))
print(df.query("`in-stock` & (2 < qty <= 10)").index)
print(df.eval("total = `unit price` * qty"))
print(df.query("qty == qty.max()"))
print(df.query("`class`.str.startswith('a')", engine="python")["qty"].sum())
print(df.query("index % 2 == 0").qty.tolist())
