import numpy as np

p, q, r = np.array([[1.0, 0, 0], [0, 2, 0], [0, 0, 3]])
normal = np.cross(q - p, r - p)
print(normal, np.linalg.norm(normal) / 2, normal / np.linalg.norm(normal))
print(np.cross([1, 0, 0], [0, 1, 0]), np.inner([1, 2], [3, 4]), np.outer([1, 2], [3, 4, 5]))
