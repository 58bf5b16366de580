import numpy as np

x = np.array([[1, 3, 2, 4], [5, 6, 1, 2], [7, 2, 9, 0], [3, 4, 1, 8]])
print(x.reshape(2, 2, 2, 2).max(axis=(1, 3)))
print(np.kron(x[:2, :2], np.ones((2, 2), dtype=int)))
print(np.repeat(x[0], 2), np.tile(x[0], 2))
