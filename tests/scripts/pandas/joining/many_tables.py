import pandas as pd

from functools import reduce

tables = [pd.DataFrame({"year": years, name: values}) for name, years, values in [("gdp", [2019, 2020, 2021], [1.5, -3.0, 5.1]), ("cpi", [2021, 2020], [4, 1]), ("note", [2018, 2020], ["old", "covid"])]]
print(reduce(lambda a, b: pd.merge(a, b, on="year", how="outer"), tables))
indexed = [table.set_index("year") for table in tables]
print(indexed[0].join(indexed[1:]))
print(pd.concat(indexed, axis=1))
print(pd.concat(indexed, axis=1, join="inner").reset_index())
print(pd.concat(indexed, axis="columns", sort=True, keys=["a", "b", "c"]))
print(pd.concat(tables, sort=True).groupby("year").first())
print(pd.merge(tables[0], tables[1], left_index=True, right_index=True))
try:
    indexed[0].join(indexed[0])
except ValueError as error:
    print(error)
