import numpy as np

A, B = np.arange(6).reshape(2, 3), np.arange(6).reshape(3, 2)
print(np.einsum("ij,ji->i", A, B), np.einsum("ij->", A), np.einsum("ij,jk", A, B), sep="\n")
print(np.tensordot(np.arange(8).reshape(2, 2, 2), A, axes=([2], [0])).shape, np.vdot(A, A))
