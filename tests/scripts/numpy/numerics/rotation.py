import numpy as np

theta = np.radians(30)
R = np.array([[np.cos(theta), -np.sin(theta)], [np.sin(theta), np.cos(theta)]])
print(R @ [1, 0], R @ R.T, np.linalg.det(R), sep="\n")
print(np.linalg.eigvals(R))
