import numpy as np
import pandas as pd

df = pd.DataFrame({"x1": [1, 2, 3, 4, 5, 6], "x2": [2.0, 1.0, 4.0, 3.0, 7.0, 5.0], "kind": list("ababab"), "y": [3.1, 3.9, 7.2, 7.8, 12.1, 11.0]})
X = pd.get_dummies(df.drop(columns="y"), drop_first=True).astype(float)
X.insert(0, "const", 1.0)
beta = pd.Series(np.linalg.solve(X.T @ X, X.T @ df.y), index=X.columns)
print(beta.round(4))
residual = df.y - X.dot(beta)
print(round(1 - (residual ** 2).sum() / ((df.y - df.y.mean()) ** 2).sum(), 4))
print(np.sqrt(np.mean(residual ** 2)).round(4), residual.abs().idxmax())
print(X.T.dot(X))
print(round(df.x1.cov(df.y) / df.x1.var(), 4), np.polyval([2, 1], df.x1))
