import numpy as np

X = np.array([[1.0, 200, 3], [2, 180, 9], [3, 260, 4], [4, 240, 8]])
Z = (X - X.mean(axis=0)) / X.std(axis=0)
print(np.round(Z, 3))
print((X - X.min(0)) / np.ptp(X, axis=0))
print(np.allclose(Z.mean(axis=0), 0), np.allclose(Z.var(axis=0), 1))
