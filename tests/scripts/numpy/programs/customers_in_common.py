import numpy as np

january, february = np.array([101, 105, 103, 108, 105]), np.array([103, 110, 101, 112])
print(np.intersect1d(january, february), np.union1d(january, february))
print(np.setdiff1d(january, february), np.setxor1d(january, february), np.isin(january, february))
print(np.unique(np.array([[1, 2], [0, 5], [1, 2]]), axis=0, return_counts=True))
