import numpy as np
import pandas as pd

df = pd.DataFrame({"a": [2.5, 0.5, 2.2, 1.9, 3.1], "b": [2.4, 0.7, 2.9, 2.2, 3.0], "c": [1, 4, 2, 2, 0]})
z = (df - df.mean()) / df.std()
values, vectors = np.linalg.eigh(z.cov())
order = values.argsort()[::-1]
explained = pd.Series(values[order] / values.sum(), [f"PC{i + 1}" for i in range(3)])
print(explained.cumsum().round(4))
scores = z @ pd.DataFrame(vectors[:, order], index=df.columns, columns=explained.index)
print(scores.abs().round(3))
print(pd.Series(np.diag(np.linalg.inv(df.corr())), df.columns, name="VIF").round(2))
