import numpy as np

x = np.array([0.1, 0.4, 0.6, 0.9, 0.7, 0.2])
y = np.array([0.2, 0.8, 0.6, 0.9, 0.1, 0.3])
counts, x_edges, _ = np.histogram2d(x, y, bins=2, range=[[0, 1], [0, 1]])
print(counts, x_edges)
print(np.indices((3, 4)).sum(axis=0) % 2, np.fromfunction(lambda i, j: 1 / (i + j + 1), (2, 3)), sep="\n")
