import numpy as np

edges = np.array([(0, 1), (1, 2), (2, 0), (2, 3)])
A = np.zeros((4, 4), int)
A[edges[:, 0], edges[:, 1]] = 1
A |= A.T
laplacian = np.diag(A.sum(1)) - A
print(laplacian, np.trace(A @ A @ A) // 6, round(np.linalg.det(laplacian[1:, 1:])))
print(np.transpose(np.nonzero(np.triu(A))).tolist(), (A.astype(bool) @ A.astype(bool))[3])
