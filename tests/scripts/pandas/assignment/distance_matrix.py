import numpy as np
import pandas as pd

points = pd.DataFrame({"x": [0, 3, 6], "y": [0, 4, 8]}, index=["a", "b", "c"])
d = pd.DataFrame(np.zeros((3, 3)), index=points.index, columns=points.index)
for i in points.index:
    for j in points.index:
        d.loc[i, j] = np.linalg.norm(points.loc[i] - points.loc[j])
print(d)
print(d.mask(np.eye(3, dtype=bool)).idxmin())
try:
    np.fill_diagonal(d.values, np.nan)
except ValueError as e:
    print(e)
grid = d.to_numpy(copy=True)
np.fill_diagonal(grid, np.inf)
print(pd.DataFrame(grid, d.index, d.columns).min())
print(d.unstack().sort_values(kind="stable").drop_duplicates())
