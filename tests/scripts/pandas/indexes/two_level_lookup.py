import pandas as pd

index = pd.MultiIndex.from_product([["north", "south"], [2021, 2022, 2023]], names=["region", "year"])
df = pd.DataFrame({"sales": [5, 7, 9, 4, 3, 8], "cost": [3.0, 3.5, 4.0, 2.5, 2.0, 6.0]}, index=index)
print(df.loc["north"])
print(df.loc[("south", 2022), "sales"])
print(df.xs(2023, level="year"))
print(df.loc[pd.IndexSlice[:, 2022:], "cost"])
print(df[df.index.get_level_values("year") > 2022].index.tolist())
print(df.swaplevel().sort_index().head(3))
print(df["sales"].idxmax())
df.loc[("west", 2021), :] = [1, 0.5]
print(df.reset_index(level="year"))
