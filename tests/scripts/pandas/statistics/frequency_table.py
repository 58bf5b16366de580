import numpy as np
import pandas as pd

s = pd.Series(["red", "blue", "red", "green", "blue", "red", "black", "green"], name="colour")
counts = s.value_counts()
table = pd.DataFrame({"count": counts, "percent": (counts / counts.sum() * 100).round(1), "cumulative": counts.cumsum()})
print(table)
print(counts.idxmax(), counts.max(), counts.index[-1], counts.iloc[1])
print(counts[counts == 2].index.tolist())
print(counts.rename_axis("value").reset_index(name="n"))
p = s.value_counts(normalize=True)
print(round(-(p * np.log2(p)).sum(), 4))
for colour, n in counts.head(2).items():
    print(f"{colour:<6}{n:>3}")
print(dict(counts))
print(s.describe())
