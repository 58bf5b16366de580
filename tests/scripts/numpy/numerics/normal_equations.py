import numpy as np

np.random.seed(42)
x = 2 * np.random.rand(40, 1)
y = 4 + 3 * x + np.random.randn(40, 1)
X = np.c_[np.ones((40, 1)), x]
print(np.linalg.inv(X.T @ X) @ X.T @ y)
print(np.linalg.solve(X.T @ X + 0.5 * np.eye(2), X.T @ y).ravel())
