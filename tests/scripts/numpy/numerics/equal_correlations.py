import numpy as np

np.random.seed(3)
for assets in (4, 8, 20):
    correlation = np.full((assets, assets), 0.3) + 0.7 * np.eye(assets)
    print(np.random.multivariate_normal(np.zeros(assets), correlation)[:6])
