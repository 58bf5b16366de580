import pandas as pd

sales = pd.Series({"nuts": 120.0, "bolts": 940.5, "gears": 410.0, "belts": 35.25, "cams": 260.0}).sort_values(ascending=False)
share = sales.cumsum() / sales.sum()
print(share[share <= 0.8].index.tolist())
top = pd.concat([sales.iloc[:2], pd.Series({"other": sales.iloc[2:].sum()})])
print(top.to_frame("sales").assign(pct=lambda d: d.sales / d.sales.sum()))
print(sales.rank(ascending=False).astype(int).to_dict())
print(sales.index.get_loc("cams") + 1, sales.argsort().tolist(), sales[::-1].index[0])
print(sorted(sales.items(), key=lambda kv: kv[0])[:2])
print(sales.diff(-1).idxmax(), list(reversed(sales.index)))
print(sales.sort_index(key=lambda i: i.str[-2]).to_string())
