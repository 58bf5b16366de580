import numpy as np

a, b = np.array([1, 2, 3]), np.array([4, -5, 6])
cosine = np.dot(a, b) / (np.linalg.norm(a) * np.linalg.norm(b))
print(np.cross(a, b), a @ b, f"{np.degrees(np.arccos(cosine)):.3f}")
print("projection", (a @ b) / (b @ b) * b)
print(np.outer(a, b))
