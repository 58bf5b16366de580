import pandas as pd

df = pd.DataFrame({"version": ["1.10.0", "1.2.3", "1.9", "2.0.0"], "month": ["March", "January", "December", "May"]})
print(df.sort_values("version", key=lambda s: s.map(lambda v: [int(p) for p in v.split(".")])).version.tolist())
print(df.loc[df.version.apply(lambda v: tuple(map(int, v.split(".")))).idxmax(), "version"])
months = ["January", "March", "May", "December"]
print(df.set_index("month").loc[months].reset_index())
print(df.iloc[df.month.map(months.index).argsort()].index.tolist())
print(df.version.str.split(".", expand=True).fillna("0").astype(int).sort_values([0, 1, 2], ascending=False))
print(max(df.month, key=len), df.month.sort_values(key=lambda s: -s.str.len()).iloc[0])
