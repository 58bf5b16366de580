import pandas as pd

df = pd.DataFrame({"patient": ["p1", "p1", "p2", "p2", "p2"], "drug": ["a", "b", "a", "c", "b"], "dose": [10, 20, 15, 5, 25]})
df["visit"] = df.groupby("patient").cumcount() + 1
wide = df.pivot(index="patient", columns="visit")
print(wide, wide.dtypes, sep="\n")
wide = wide.sort_index(axis=1, level=1)
wide.columns = wide.columns.map(lambda pair: f"{pair[0]}{pair[1]}")
print(wide)
print(pd.wide_to_long(wide.reset_index(), ["drug", "dose"], i="patient", j="visit").dropna().sort_index())
print(df.pivot_table(index="patient", columns="drug", values="dose", aggfunc=["sum", "count"], margins=True))
print(df.pivot_table(index="patient", values="drug", aggfunc=lambda s: "+".join(s)))
print(df.pivot_table(columns="drug", values="dose"))
print(df.set_index(["patient", "drug"]).dose.unstack(0).fillna("-"))
print(df.pivot(columns="drug", values="dose"))
