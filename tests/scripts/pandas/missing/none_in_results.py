import pandas as pd

df = pd.DataFrame({"name": ["a", None, "c"], "score": [1, None, 3], "when": pd.to_datetime(["2024-01-01", None, "2024-03-01"]), "ok": [True, None, False]})
print(df.iloc[1].tolist())
print(df.to_dict("records")[1])
print([{k: v for k, v in r.items() if pd.notna(v)} for r in df.to_dict("records")][1])
print(df.fillna({"name": "?", "score": -1, "ok": False}).dtypes)
print(df[df.ok == True].index.tolist(), df[df.ok != True].index.tolist(), df.ok.astype(bool).tolist())
print(df.astype(object).fillna("-"))
print(df.count().to_dict(), df.min())
