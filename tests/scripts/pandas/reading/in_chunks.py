import io

import pandas as pd

rows = "\n".join(f"{n},{'abc'[n % 3]},{n * 1.25}" for n in range(25))
totals = pd.Series(dtype=float)
with pd.read_csv(io.StringIO(rows), header=None, names=["id", "kind", "value"], chunksize=10) as reader:
    for chunk in reader:
        print(chunk.index, chunk.value.max())
        totals = totals.add(chunk.groupby("kind").value.sum(), fill_value=0)
print(totals)
print(pd.concat(c[c[1] == "a"] for c in pd.read_csv(io.StringIO(rows), header=None, chunksize=7)).tail(3))
print(pd.read_csv(io.StringIO(rows), header=None, skiprows=lambda n: n % 10 != 0).add_prefix("col_"))
print(pd.read_csv(io.StringIO(rows), header=None, usecols=[2], nrows=3).squeeze("columns"))
print(pd.read_csv(io.StringIO(rows), nrows=0))
