import numpy as np

A = np.array([[3, 2, -1], [2, -2, 4], [-1, 0.5, -1]])
b = np.array([1, -2, 0])
x = np.linalg.solve(A, b)
print(x, np.allclose(A @ x, b))
print(round(np.linalg.det(A), 6), np.linalg.matrix_rank(A))
try:
    np.linalg.inv(np.array([[1, 2], [2, 4]]))
except np.linalg.LinAlgError as error:
    print("Error:", error)
