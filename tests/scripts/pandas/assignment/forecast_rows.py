import pandas as pd

df = pd.DataFrame({"Year": [2019, 2020, 2021], "Sales": [200, 230, 275]})
growth = df.Sales.pct_change().mean()
for _ in range(2):
    last = df.iloc[-1]
    df.loc[len(df)] = [last.Year + 1, last.Sales * (1 + growth)]
print(df)
print(df.dtypes)
df.loc[df.index.max() + 1, "Year"] = 2024
df["Sales"] = df["Sales"].interpolate()
df["Kind"] = ["actual"] * 3 + ["forecast"] * (len(df) - 3)
df.loc[df.Kind == "forecast", "Sales"] = df.loc[df.Kind == "forecast", "Sales"].round(-1)
print(df.set_index("Year"))
