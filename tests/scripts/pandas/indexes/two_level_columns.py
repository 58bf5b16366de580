import pandas as pd

columns = pd.MultiIndex.from_tuples([("League", "Apps"), ("League", "Goals"), ("Cup", "Apps"), ("Cup", "Goals")])
df = pd.DataFrame([[30, 12, 4, 1], [28, 9, 6, 5]], index=["2019–20", "2020–21"], columns=columns)
print(df)
print(df["Cup"])
print(df.xs("Goals", axis=1, level=1).sum(axis=1))
df[("Total", "Goals")] = df[("League", "Goals")] + df["Cup", "Goals"]
print(df.sort_index(axis=1))
print(df.sum())
print(df.reset_index().columns.tolist())
print(df.droplevel(0, axis=1))
df.columns = ["_".join(col).lower() for col in df.columns.values]
print(df)
