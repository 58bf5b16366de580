import numpy as np
import pandas as pd

a = pd.DataFrame({"k": ["x", "y", "z", "y"], "n": [1, 2, 3, 4]})
b = pd.DataFrame({"k": ["y", "z"], "n": [2, 9]})
print(a[~a.apply(tuple, axis=1).isin(b.apply(tuple, axis=1))])
print(a[a.set_index(["k", "n"]).index.isin([("y", 4), ("x", 1)])])
print(pd.concat([a, b, b]).drop_duplicates(keep=False))
print(a.k.map(b.set_index("k")["n"]))
print(pd.MultiIndex.from_frame(a).difference(pd.MultiIndex.from_frame(b)))
print(np.setdiff1d(a.k, b.k), np.intersect1d(a.n, b.n))
try:
    a.n == b.n
except ValueError as e:
    print(e)
