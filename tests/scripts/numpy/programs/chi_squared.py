import numpy as np

observed = np.array([[30, 10, 20], [20, 25, 15]])
expected = np.outer(observed.sum(1), observed.sum(0)) / observed.sum()
print(expected)
print(((observed - expected) ** 2 / expected).sum(), np.prod(np.array(observed.shape) - 1))
