import numpy as np

np.random.seed(10)
Z = np.random.random((4, 2))
X, Y = Z[:, 0], Z[:, 1]
print(np.sqrt(X**2 + Y**2), np.arctan2(Y, X))
Z[np.unravel_index(Z.argmax(), Z.shape)] = 0
print(Z.flat[np.abs(Z - 0.5).argmin()])
