import numpy as np
import pandas as pd

index = pd.MultiIndex.from_product([["north", "south"], [2022, 2023], ["a", "b"]], names=["area", "year", "line"])
df = pd.DataFrame({"units": [3, 1, 4, 1, 5, 9, 2, 6], "cost": np.linspace(1, 4.5, 8)}, index=index)
result = df.groupby(level=["area", "line"]).agg(["sum", "mean"])
print(result.xs("sum", axis=1, level=1))
print(result.sort_values(("units", "sum"), ascending=False).reset_index())
result.columns = ["_".join(pair) for pair in result.columns.to_flat_index()]
print(result.unstack().swaplevel(axis=1)["a"])
subtotal = df.groupby(["area", "year"]).sum().assign(line="all").set_index("line", append=True)
print(pd.concat([df, subtotal]).sort_index().loc["south"])
print(df.units.unstack(["year", "line"]))
print(df.groupby("year").units.apply(lambda s: s.droplevel("year").head(2)))
print(df.groupby(["area", df.units > 2]).cost.mean().reset_index(name="mean cost"))
print(df.groupby("area").describe().loc[:, (slice(None), ["min", "max"])])
