import numpy as np

P = np.array([[0.9, 0.075, 0.025], [0.15, 0.8, 0.05], [0.25, 0.25, 0.5]])
print(np.array([1, 0, 0]) @ np.linalg.matrix_power(P, 3))
A = np.vstack([(P.T - np.identity(3))[:-1], np.ones(3)])
print(np.linalg.solve(A, [0, 0, 1]))
