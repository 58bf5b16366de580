import numpy as np
import pandas as pd

old = pd.DataFrame({"a": [1.0, np.nan, 3.0], "b": ["x", None, "z"]})
new = pd.DataFrame({"a": [1.0, np.nan, 4.0], "b": ["x", "y", "z"]})
changed = (old != new) & ~(old.isna() & new.isna())
print(changed)
where = changed.stack()
where = where[where]
where.index.names = ["row", "col"]
rows, cols = np.where(changed)
print(pd.DataFrame({"from": old.values[rows, cols], "to": new.values[rows, cols]}, index=where.index))
print(old.compare(new, align_axis=0, keep_equal=True))
print(np.isclose(old.a, new.a, equal_nan=True), old.fillna(new).equals(new))
