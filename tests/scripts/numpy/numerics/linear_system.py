import numpy as np

A = np.array([[2, 1, -1], [-3, -1, 2], [-2, 1, 2]], dtype=float)
b = np.array([8, -11, -3])
x = np.linalg.solve(A, b)
print(x, x.tolist(), A @ x - b, np.allclose(A @ x, b))
try:
    np.linalg.solve([[1, 2], [2, 4]], [1, 2])
except np.linalg.LinAlgError as error:
    print(type(error).__name__, error)
