import numpy as np

np.random.seed(0)
X = np.arange(20).reshape(10, 2)
y = np.arange(10)
order = np.random.permutation(len(X))
train, test = order[:7], order[7:]
print(X[train], y[test], sep="\n")
np.random.shuffle(X)
print(X[:3])
