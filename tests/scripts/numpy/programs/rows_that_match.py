import numpy as np

Z = np.array([[1, 1, 1], [1, 2, 3], [2, 2, 2], [1, 2, 3]])
print(Z[~np.all(Z[:, 1:] == Z[:, :-1], axis=1)])
print((Z == [1, 2, 3]).all(1).nonzero(), [1, 2, 3] in Z.tolist(), 3 in Z)
_, first = np.unique(Z, axis=0, return_index=True)
print(Z[np.sort(first)])
