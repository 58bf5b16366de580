import numpy as np

A = np.array([[4, 1], [2, 3]])
values, vectors = np.linalg.eig(A)
print(np.sort(values.real), np.allclose(A @ vectors, vectors * values))
print(np.poly(A).round(8), np.linalg.inv(A), np.linalg.cholesky(A @ A.T).round(5), sep="\n")
print(np.linalg.norm(A, 1), np.linalg.norm(A, np.inf), round(np.linalg.cond(A), 5))
