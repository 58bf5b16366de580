import numpy as np

x = np.array([0, 1, 2, 3])
y = np.array([-1, 0.2, 0.9, 2.1])
A = np.vstack([x, np.ones(len(x))]).T
(m, c), residuals, rank, values = np.linalg.lstsq(A, y, rcond=None)
print(m, c, residuals, rank, values)
print(np.polyfit([1, 2, 3, 4, 5], [2, 4, 6, 8, 10], 1), np.polyfit(x, x**2, 2))
