import numpy as np
import pandas as pd

rates = pd.DataFrame({"EUR": [1.10, 1.12], "GBP": [1.27, np.nan]}, index=pd.to_datetime(["2024-01-02", "2024-01-05"]))
paid = pd.DataFrame({"day": pd.to_datetime(["2024-01-01", "2024-01-03", "2024-01-06", "2024-01-06"]), "ccy": ["EUR", "GBP", "EUR", "USD"], "amount": [100, 200, 300, 50]})
long = rates.stack().rename("rate").rename_axis(["day", "ccy"]).reset_index().dropna()
print(pd.merge_asof(paid, long, on="day", by="ccy").fillna({"rate": 1}).eval("amount * rate"))
print(pd.merge_asof(paid.set_index("day"), rates, left_index=True, right_index=True, direction="forward"))
daily = rates.resample("D").ffill()
print(paid.join(daily.stack().rename("rate"), on=["day", "ccy"]))
print(paid.merge(daily, left_on="day", right_index=True, how="left").assign(eur=lambda d: d.amount / d.EUR).round(1))
print(pd.concat([rates.EUR, paid.groupby("day").amount.sum()], axis=1).sort_index())
print(daily.reindex(paid.day, method="ffill").to_numpy())
