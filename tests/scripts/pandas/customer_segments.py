import pandas as pd

orders = pd.DataFrame({
    "customer": ["ann", "bob", "ann", "cy", "bob", "dee", "ann", "eve", "cy", "fay"],
    "date": pd.to_datetime(["2024-01-05", "2024-01-09", "2024-02-11", "2024-02-12", "2024-03-01", "2024-03-03", "2024-03-20", "2024-03-28", "2024-04-02", "2024-04-09"]),
    "amount": [120.5, 80.0, 45.25, 300.0, 19.99, 75.0, 210.0, 15.5, 99.0, 640.0],
})
today = orders["date"].max() + pd.Timedelta(days=1)
rfm = orders.groupby("customer").agg(
    recency=("date", lambda dates: (today - dates.max()).days),
    frequency=("date", "count"),
    monetary=("amount", "sum"),
)
rfm["r"] = pd.qcut(rfm["recency"], 3, labels=[3, 2, 1]).astype(int)
rfm["m"] = pd.qcut(rfm["monetary"], 3, labels=False) + 1
rfm["segment"] = (rfm["r"] + rfm["m"]).map(lambda score: "top" if score >= 5 else "mid" if score >= 4 else "low")
print(rfm.sort_values(["segment", "monetary"], ascending=[False, False]))
print(rfm.groupby("segment")["monetary"].agg(["count", "mean"]).round(1))
print(rfm["segment"].value_counts(normalize=True).mul(100).round(1).to_dict())
