import numpy as np

xs, ys = np.array([0.0, 1, 2, 4]), np.array([1.0, 3, 2, 5])
value = sum(ys[i] * np.prod((3 - np.delete(xs, i)) / (xs[i] - np.delete(xs, i))) for i in range(4))
print(round(value, 10), np.linalg.solve(np.vander(xs), ys).round(6), np.interp([0.5, 3, 9], xs, ys))
