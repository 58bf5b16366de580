import numpy as np
import pandas as pd

ROWS = 100_000

rng = np.random.default_rng(0)
people = max(ROWS // 10, 10)
orders = pd.DataFrame({"customer": rng.integers(0, people, ROWS), "sku": rng.choice([f"sku{i}" for i in range(50)], ROWS), "units": rng.integers(1, 9, ROWS)})
customers = pd.DataFrame({"customer": rng.permutation(people), "tier": rng.choice(["gold", "silver", "none"], people)})
products = pd.DataFrame({"sku": [f"sku{i}" for i in range(45)], "cents": rng.integers(100, 5000, 45)})
joined = orders.merge(customers, on="customer").merge(products, on="sku", how="left")
joined["total"] = joined["units"] * joined["cents"].fillna(0)
print(joined.groupby("tier").agg(total=("total", "sum"), buyers=("customer", "nunique")))
print(joined[joined["cents"].isna()]["sku"].value_counts().sort_index())
