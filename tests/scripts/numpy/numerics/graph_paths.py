import numpy as np

adjacency = np.array([[0, 1, 1, 0], [1, 0, 1, 0], [1, 1, 0, 1], [0, 0, 1, 0]])
print("triangles:", np.trace(adjacency @ adjacency @ adjacency) // 6)
linked = adjacency.astype(bool)
print(linked @ linked)
laplacian = np.diag(adjacency.sum(axis=1)) - adjacency
print(np.linalg.eigvalsh(laplacian), np.linalg.det(laplacian[1:, 1:]))
