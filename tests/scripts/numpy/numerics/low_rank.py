import numpy as np

A = np.array([[3, 1, 1], [-1, 3, 1]])
U, s, Vt = np.linalg.svd(A)
print(U, s, Vt, sep="\n")
ratings = np.array([[5, 3, 0, 1], [4, 0, 0, 1], [1, 1, 0, 5], [1, 0, 0, 4], [0, 1, 5, 4]])
U, s, Vt = np.linalg.svd(ratings, full_matrices=False)
print(np.round(U[:, :2] @ np.diag(s[:2]) @ Vt[:2], 2))
