import pandas as pd

df = pd.DataFrame({"id": [12345678901234567, 2, 3], "debt": [31_400_000_000_000, 9_200_000_000, 15], "pop": [331e6, 5.4e6, 800.0]})
print(df)
print(df.iloc[0])
print(df.debt / df["pop"])
print(df.id.shift().tolist(), df.id.astype("Int64").shift().tolist())
print(df.debt.astype(float).astype(str).tolist(), df["pop"].astype(str).tolist())
print(pd.Series([2 ** 63, 1]).dtype, pd.Series([2 ** 70, 1]).sum())
print(df.debt.round(-9).tolist(), divmod(df.debt, 1000)[1].tolist())
print(df.describe())
