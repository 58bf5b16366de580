import pandas as pd

df = pd.DataFrame({"dept": ["ops", "dev", "hr"], "q1": [10, 20, 5], "q2": [1.5, 2.5, 3.0]})
with_total = df.copy()
with_total.loc["Total"] = with_total.sum(numeric_only=True)
print(with_total)
with_total.loc["Total", "dept"] = "all"
with_total.loc[:, "sum"] = with_total.q1 + with_total.q2
print(with_total.index, with_total.dtypes.tolist())
print(pd.concat([df, df.mean(numeric_only=True).to_frame("mean").T]).fillna(""))
df.loc[1.5] = ["new", 0, 0]
print(df.sort_index().reset_index(drop=True))
print(df.sum())
