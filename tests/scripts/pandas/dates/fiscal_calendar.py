import numpy as np
import pandas as pd

sales = pd.Series(np.arange(1, 16) * 10, index=pd.date_range("2023-01-01", periods=15, freq="MS"), name="sales")
print(sales.resample("QE").sum())
print(sales.resample("YS-APR").agg(["sum", "count"]))
print(sales.groupby(sales.index.to_period("Q-MAR")).mean())
print(sales.pct_change(12).dropna().round(2))
print(sales.shift(1, freq="ME").head(2), sales["2023-11":"2024-01"], sep="\n")
print(sales.groupby([sales.index.year, sales.index.quarter]).sum().unstack())
print(sales.head(2).resample("W").ffill())
print(pd.infer_freq(sales.index), sales.index[-1] + sales.index.freq, sales.idxmax().strftime("%B %Y"))
print(pd.date_range(sales.index[-1], periods=4, freq=pd.DateOffset(months=2))[1:])
print(pd.date_range("2024-01-01", "2024-03-31", freq="WOM-3FRI").date)
