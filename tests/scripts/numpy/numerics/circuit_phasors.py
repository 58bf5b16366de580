import numpy as np

Z = np.array([[10 + 5j, -5j], [-5j, 8 - 2j]])
currents = np.linalg.solve(Z, [12, 0])
print(currents, np.abs(currents), np.round(np.linalg.det(Z), 9))
print(np.linalg.eig(Z).eigenvalues)
