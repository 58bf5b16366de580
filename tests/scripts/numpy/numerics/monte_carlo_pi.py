import numpy as np

rng = np.random.default_rng(0)
points = rng.random((2000, 2))
inside = (points**2).sum(axis=1) <= 1
print("Estimate:", 4 * inside.mean())
print(points[:3])
