import numpy as np

A = np.array([[1, 2, 3], [4, 5, 6]])
B = np.array([[7, 8], [9, 10], [11, 12]])
print(A @ B, np.dot(B, A), A.dot([1, 0, -1]), sep="\n")
print(np.dot([1, 2, 3], [4, 5, 6]), repr(np.dot([0.1, 0.2, 0.3], [0.4, 0.5, 0.6])))
try:
    A @ A
except ValueError as error:
    print(error)
