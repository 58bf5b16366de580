import numpy as np

A = np.array([[1, 2], [3, 4]])
B = np.array([[4, 7, 2], [3, 6, 1], [2, 5, 3]])
print(np.linalg.inv(A), np.linalg.inv(A).tolist(), A @ np.linalg.inv(A), sep="\n")
print(np.linalg.inv(B), B @ np.linalg.inv(B), sep="\n")
