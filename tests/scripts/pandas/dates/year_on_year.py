import numpy as np
import pandas as pd

sales = pd.Series(np.arange(1, 15) ** 2, index=pd.date_range("2022-01-31", periods=14, freq="ME"))
earlier = sales.copy()
earlier.index = earlier.index + pd.DateOffset(years=1)
print((sales / earlier).dropna())
print(sales.shift(freq=pd.DateOffset(months=12)).head(2))
print(sales[sales.index > sales.index.max() - pd.DateOffset(months=3)])
print(sales.index - pd.offsets.MonthBegin(), sales.index.to_period("Y").unique())
print(sales.reindex(sales.index.union(pd.to_datetime(["2022-02-14"]))).interpolate("index").head(3))
print(sales.index.get_indexer([pd.Timestamp("2022-06-10")], method="nearest"), sales.truncate(before="2023").index.year.tolist())
print(sales.groupby(pd.Grouper(freq="6MS")).agg(["idxmin", "sum"]))
