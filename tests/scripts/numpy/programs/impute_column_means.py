import numpy as np

X = np.array([[1, np.nan, 3], [4, 5, np.nan], [np.nan, 8, 9], [2, 2, 2]])
rows, cols = np.where(np.isnan(X))
print(X[~np.isnan(X).any(axis=1)], np.nanstd(X, axis=0))
X[rows, cols] = np.take(np.nanmean(X, axis=0), cols)
print(X)
