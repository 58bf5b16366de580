import numpy as np

np.random.seed(10)
samples = np.random.multivariate_normal([0, 5], [[1, 0.8], [0.8, 2]], size=100)
print(samples[:3])
print(np.cov(samples.T).round(3))
print(np.random.default_rng(10).multivariate_normal([0, 0, 0], np.eye(3) + 0.5, 2))
