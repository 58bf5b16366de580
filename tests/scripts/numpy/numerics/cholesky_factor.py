import numpy as np

A = np.array([[4, 12, -16], [12, 37, -43], [-16, -43, 98]])
L = np.linalg.cholesky(A)
print(L, np.array_equal(L @ L.T, A))
try:
    np.linalg.cholesky([[1, 2], [2, 1]])
except np.linalg.LinAlgError as error:
    print(error)
