import numpy as np
import pandas as pd

observed = pd.DataFrame({"yes": [30, 10, 15], "no": [20, 40, 15]}, index=["a", "b", "c"])
expected = pd.DataFrame(np.outer(observed.sum(axis=1), observed.sum()) / observed.values.sum(), index=observed.index, columns=observed.columns)
print(expected)
print(((observed - expected) ** 2 / expected).to_numpy().sum().round(4))
print(observed.div(observed.sum()).map(lambda v: f"{v:.0%}"))
print((observed / observed.sum(axis=1).values[:, None] * 100).round(1).astype(str) + "%")
print(observed.rank(axis=1), observed.cumsum(axis=1), observed.diff(axis=1), sep="\n")
print(observed.max().max(), observed.mean(axis=None), observed.stack().idxmax())
