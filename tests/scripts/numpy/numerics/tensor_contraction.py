import numpy as np

a = np.arange(24.0).reshape(2, 3, 4)
b = np.arange(12.0).reshape(4, 3)
print(np.tensordot(a, b, axes=([1, 2], [1, 0])), np.tensordot(a, b, 1).shape, np.dot(a, b)[1])
print(np.linalg.multi_dot([b.T, b, b.T, np.ones(4)]))
