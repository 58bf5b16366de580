import numpy as np

x = np.array([4, 2, 5, 6, 7, 5, 4, 3, 5, 7])
print(x[: x.size // 3 * 3].reshape(-1, 3).mean(axis=1), x[::-1][:9].reshape(-1, 3).max(1))
bins = np.quantile(x, [0, 0.5, 1])
print(np.histogram(x, bins, weights=x)[0] / np.histogram(x, bins)[0])
print(np.percentile(x, 90, method="nearest"), np.percentile(x.reshape(2, 5), 50, axis=0))
