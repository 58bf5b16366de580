import numpy as np

A = np.array([[1, 2], [3, 4], [5, 6]])
print(np.linalg.pinv(A), np.linalg.pinv(A) @ A, sep="\n")
print(np.linalg.lstsq([[1, 1, 1], [1, 2, 3]], [6, 14])[0])
