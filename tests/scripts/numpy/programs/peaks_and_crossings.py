import numpy as np

y = np.array([0, 2, 1, -1, -3, 1, 4, 3, 5, -2])
print(np.where((y[1:-1] > y[:-2]) & (y[1:-1] > y[2:]))[0] + 1)
print(np.nonzero(np.diff(np.signbit(y))))
print(np.sign(y), np.argwhere(y < 0).ravel())
