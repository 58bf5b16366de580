import numpy as np
import pandas as pd

old = pd.DataFrame({"id": [1, 2, 3], "city": ["Oslo", "Rome", "Lima"], "n": [5, 6, 7]})
new = pd.DataFrame({"id": [2, 3, 4], "city": ["Rome", "Cusco", "Bern"], "n": [6.0, np.nan, 9.0]})
print(pd.concat([old, new]).drop_duplicates(keep=False))
print(old.merge(new, how="outer", indicator="where").query("where != 'both'"))
pair = old.merge(new, on="id", suffixes=("_old", "_new"))
print(pair[pair.city_old.ne(pair.city_new)].T)
print(new.set_index("id").combine_first(old.set_index("id")))
print(old.set_index("id").loc[[2, 3]].compare(new.set_index("id").loc[[2, 3]]))
print(pd.concat([old.set_index("id"), new.set_index("id")], axis=1, keys=["old", "new"]).swaplevel(axis=1).sort_index(axis=1))
print(pd.concat([old.assign(src="old"), new.assign(src="new")], ignore_index=True).drop_duplicates("id", keep="last"))
print(pd.concat([old, pd.Series({"id": 9, "city": "Kyiv"})]))
