import numpy as np

F = np.array([[1, 1], [1, 0]])
print(np.linalg.matrix_power(F, 10), np.linalg.matrix_power(F, 100)[0, 1])
print(np.linalg.matrix_power(F.astype(object), 100)[0, 1])
print(np.linalg.matrix_power(F, -3))
