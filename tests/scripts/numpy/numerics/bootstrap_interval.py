import numpy as np

rng = np.random.default_rng(2024)
data = rng.normal(loc=50, scale=10, size=30)
means = np.array([rng.choice(data, size=len(data), replace=True).mean() for _ in range(25)])
print(data[:4], data.mean())
print(np.percentile(means, [2.5, 97.5]))
