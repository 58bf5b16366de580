import numpy as np

rng = np.random.default_rng(42)
data = rng.normal(size=(30, 3)) @ np.array([[2, 0, 0], [1, 1, 0], [0.5, 0.2, 0.3]])
centred = data - data.mean(axis=0)
values, vectors = np.linalg.eigh(np.cov(centred, rowvar=False))
order = np.argsort(values)[::-1]
print(values[order] / values.sum(), vectors[:, order], (centred @ vectors[:, order[:2]])[:2], sep="\n")
print(np.linalg.svd(centred, full_matrices=False).Vh)
