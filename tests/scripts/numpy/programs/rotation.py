import numpy as np

theta = np.pi / 6
R = np.array([[np.cos(theta), -np.sin(theta)], [np.sin(theta), np.cos(theta)]])
square = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
print(square @ R.T)
print(np.block([[R, np.array([[2], [3]])], [np.zeros((1, 2)), 1]]).round(3))
