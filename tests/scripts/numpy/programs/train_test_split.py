import numpy as np

np.random.seed(0)
X, y = np.arange(20).reshape(10, 2), np.arange(10) % 2
order = np.random.permutation(len(X))
train, test = order[:7], order[7:]
print(X[test], y[test], np.intersect1d(train, test))
print([fold.tolist() for fold in np.array_split(order, 3)])
