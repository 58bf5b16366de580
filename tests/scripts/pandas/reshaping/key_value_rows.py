import numpy as np
import pandas as pd

lines = pd.Series(["name: Ann", "age: 31", "name: Bob", "city: Rome", "age: 45", "name: Cy"])
pairs = lines.str.split(": ", expand=True).set_axis(["key", "value"], axis=1)
pairs["record"] = pairs.key.eq("name").cumsum()
table = pairs.pivot(index="record", columns="key", values="value")
print(table, table.dtypes, sep="\n")
print(table.reset_index().rename_axis(columns=None)[pairs.key.unique()].to_dict("records"))
print(pairs.groupby(["record", "key"], sort=False).value.first().unstack(sort=False))
print(pairs.pivot_table(index="record", columns="key", values="value", aggfunc=" ".join, fill_value=""))
print(table.stack().dropna().reset_index(name="value").tail(3))
print(pd.DataFrame(lines.values.reshape(-1, 2)).T.unstack().head(3))
table["note"] = np.nan
print(table.melt().dtypes, table.stack().dtype, table.astype(object).stack().dtype)
