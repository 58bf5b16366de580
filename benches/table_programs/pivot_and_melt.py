import numpy as np
import pandas as pd

ROWS = 100_000

rng = np.random.default_rng(1)
df = pd.DataFrame({"store": rng.integers(0, max(ROWS // 100, 4), ROWS), "month": rng.integers(1, 13, ROWS), "kind": rng.choice(["a", "b", "c"], ROWS), "sales": rng.integers(1, 500, ROWS)})
wide = df.pivot_table(index="store", columns="month", values="sales", aggfunc="sum", fill_value=0)
long = wide.reset_index().melt(id_vars="store", value_name="sales")
print(long.sort_values(["sales", "store", "month"]).tail(3))
print(pd.crosstab(df["kind"], df["month"], margins=True))
print(df.groupby(["kind", "month"])["sales"].mean().unstack(0).round(1))
