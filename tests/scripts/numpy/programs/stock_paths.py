import numpy as np

np.random.seed(8)
steps = np.random.standard_normal((3, 5)) * 0.2 * np.sqrt(1 / 5) + (0.05 - 0.02) / 5
paths = 100 * np.exp(np.cumsum(steps, axis=1))
print(paths.round(2), f"{np.exp(-0.05) * np.maximum(paths[:, -1] - 100, 0).mean():.4f}")
