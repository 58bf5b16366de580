import numpy as np

print(np.float32(0.1) + np.float32(0.2), 0.1 + np.float64(0.2), np.isclose(0.1 + 0.2, 0.3))
print(np.finfo(np.float32).eps, np.iinfo(np.int16).max, np.round([0.5, 1.5, 2.5, -0.5]))
print(np.array([1e-10, 1, 1e10]), np.logspace(0, 3, 4), np.geomspace(1, 16, 5))
print(np.full(100, 0.1).sum(), np.arange(0, 1, 0.1)[3], np.array([1, 2], np.int8) * 1.5)
