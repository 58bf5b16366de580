import numpy as np
import pandas as pd

rates = pd.DataFrame({"low": [0, 10000, 40000], "rate": [0.0, 0.2, 0.4]})
df = pd.DataFrame({"name": ["a", "b", "c"], "income": [8000, 25000, 90000]})
df["rate"] = df.income.apply(lambda x: rates.loc[rates.low <= x, "rate"].iloc[-1])
df["same"] = rates.rate.values[rates.low.searchsorted(df.income, side="right") - 1]
df["tax"] = df.income.apply(lambda x: (np.clip(x - rates.low, 0, rates.low.diff().shift(-1).fillna(np.inf)) * rates.rate).sum())
df["others"] = df.apply(lambda r: df.loc[df.index != r.name, "income"].mean(), axis=1)
df["richer"] = [(df.income > x).sum() for x in df.income]
print(df)
print(df.dtypes)
