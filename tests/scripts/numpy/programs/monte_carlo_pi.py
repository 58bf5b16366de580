import numpy as np

rng = np.random.default_rng(0)
points = rng.random((500, 2))
print(4 * np.count_nonzero((points**2).sum(axis=1) <= 1) / len(points))
print(points[:2])
