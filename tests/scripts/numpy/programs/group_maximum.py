import numpy as np

values, groups = np.arange(1, 11), np.array([0, 1, 0, 0, 0, 1, 1, 2, 2, 1])
best = np.full(3, -np.inf)
np.maximum.at(best, groups, values)
print(best, [values[groups == g].tolist() for g in np.unique(groups)])
