import numpy as np

x = np.array([1.0, 1.0])
for step in range(20):
    value = np.array([x[0] ** 2 + x[1] ** 2 - 4, x[0] * x[1] - 1.5])
    if np.max(np.abs(value)) < 1e-10:
        break
    x -= np.linalg.solve([[2 * x[0], 2 * x[1] + 0.1 * (step == 0)], [x[1], x[0]]], value)
print(np.round(np.sort(np.abs(x)), 6))
