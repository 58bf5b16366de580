import numpy as np
import pandas as pd

rng = np.random.default_rng(11)
orders = pd.DataFrame({"customer": rng.integers(100, 112, 60), "when": pd.Timestamp("2024-01-01") + pd.to_timedelta(rng.integers(0, 180, 60), unit="D"), "total": rng.uniform(5, 200, 60).round(2)})
now = orders.when.max() + pd.Timedelta(days=1)
rfm = orders.groupby("customer").agg({"when": lambda d: (now - d.max()).days, "customer": "count", "total": "sum"})
rfm.columns = ["R", "F", "M"]
rfm["r"] = pd.qcut(rfm.R, 3, labels=range(3, 0, -1))
rfm["m"] = pd.qcut(rfm.M, q=[0, 0.5, 0.9, 1], labels=["low", "mid", "top"])
rfm["code"] = rfm.r.astype(str) + rfm.m.astype(str).str[0]
print(rfm)
print(rfm.groupby(["r", "m"]).M.agg(["size", "mean"]).round(1))
print(orders.sort_values("when").groupby("customer").when.apply(lambda d: d.diff().mean()).head(3))
print(orders.groupby(orders.when.dt.to_period("Q")).total.sum().rename(str).to_dict())
print(orders.groupby("customer").total.sum().tolist())
