import numpy as np

corners = np.array([(0, 0), (4, 0), (5, 3), (2, 5), (-1, 2)])
x, y = corners.T
print(0.5 * np.abs(np.dot(x, np.roll(y, 1)) - np.dot(y, np.roll(x, 1))))
sides = np.hypot(*np.diff(corners, axis=0, append=corners[:1]).T)
print(sides, round(float(sides.sum()), 6), corners.mean(axis=0))
