import pandas as pd

df = pd.DataFrame({"k": ["a", "b"], "j": [1, 2], "v": [1.5, 2.5], "d": pd.to_datetime(["2024-01-01", "2024-02-01"])})
none = df[df.v > 10]
print(none.groupby("k").v.sum())
print(none.groupby(["k", "j"]).agg(n=("v", "size"), top=("v", "max")).reset_index())
print(none.groupby("k").apply(lambda g: g.v.sum()))
print(none.groupby("k").v.transform("mean"))
print(none.pivot_table(index="k", columns="j", values="v"))
print(pd.crosstab(none.k, none.j))
print(none.merge(df, on="k", how="left").dtypes)
print(none.set_index("d").v.resample("D").sum())
print(none.k.str.split("-", expand=True), none.d.max(), none.v.rolling(2).mean())
for attempt in (lambda: pd.concat([]), lambda: df.groupby("z"), lambda: df.groupby("k")["nope"], lambda: df.groupby("k").agg({"z": "sum"}), lambda: df.groupby("k")["j", "v"], lambda: df.groupby("k").v.agg({"total": "sum"})):
    try:
        attempt()
    except Exception as error:
        print(type(error).__name__, error)
