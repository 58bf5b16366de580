import numpy as np
import pandas as pd

ROWS = 100_000

rng = np.random.default_rng(6)
df = pd.DataFrame({"shop": rng.integers(0, max(ROWS // 200, 5), ROWS), "price": rng.uniform(1, 50, ROWS), "units": rng.integers(1, 20, ROWS)})
shops = df.groupby("shop")
print(shops.apply(lambda shop: (shop["price"] * shop["units"]).sum() / shop["units"].sum()).round(2).head())
print(shops["price"].agg(lambda prices: prices.max() - prices.min()).round(2).head())
print(len(shops.filter(lambda shop: shop["units"].mean() > 10)))
print(df.loc[shops["price"].idxmax()].head().round(2))
