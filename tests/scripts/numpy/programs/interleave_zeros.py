import numpy as np

Z = np.array([1, 2, 3, 4, 5])
spaced = np.zeros(len(Z) + (len(Z) - 1) * 2)
spaced[::3] = Z
print(spaced)
print(np.ravel(np.column_stack((Z, Z[::-1]))), np.dstack((Z, -Z)).flatten())
