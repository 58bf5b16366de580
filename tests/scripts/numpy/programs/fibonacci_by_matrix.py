import numpy as np

F = np.array([[1, 1], [1, 0]])
print(np.linalg.matrix_power(F, 50)[0, 1])
print(np.linalg.matrix_power(F.astype(object), 100)[0, 1])
print(np.prod(np.arange(1, 21)), np.prod(np.arange(1, 26)), np.prod(np.arange(1, 26, dtype=object)))
