import numpy as np

X = np.array([[2.5, 2.4], [0.5, 0.7], [2.2, 2.9], [1.9, 2.2], [3.1, 3.0], [2.3, 2.7]])
covariance = np.cov(X, rowvar=False)
values, vectors = np.linalg.eigh(covariance)
print(covariance, values[::-1] / values.sum(), sep="\n")
print(np.abs((X - X.mean(0)) @ vectors[:, -1]).round(4))
