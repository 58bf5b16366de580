import numpy as np

v = np.array([3, -4, 12])
M = np.array([[1, 2], [3, 4]])
print([np.linalg.norm(v, order) for order in (None, 1, np.inf, 0, 3)])
print([float(np.linalg.norm(M, order)) for order in ("fro", 1, np.inf, 2, "nuc")])
print(np.linalg.norm(M, axis=0), np.linalg.cond(M), np.linalg.cond(M, 1))
