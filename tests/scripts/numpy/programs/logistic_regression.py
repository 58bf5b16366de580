import numpy as np

X = np.c_[np.ones(6), [0.5, 1.5, 2.0, 3.0, 3.5, 5.0]]
y = np.array([0, 0, 1, 0, 1, 1])
w = np.zeros(2)
for _ in range(15):
    p = 1 / (1 + np.exp(-X @ w))
    w -= 0.5 * X.T @ (p - y) / len(y)
print(w.round(5), (p > 0.5).astype(int), np.mean((p > 0.5) == y))
