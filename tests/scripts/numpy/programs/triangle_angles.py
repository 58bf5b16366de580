import numpy as np

A, B, C = map(np.array, ([0, 0], [4, 0], [0, 3]))
a, b, c = (np.linalg.norm(p - q) for p, q in ((B, C), (A, C), (A, B)))
angles = np.degrees(np.arccos([(b**2 + c**2 - a**2) / (2 * b * c), (a**2 + c**2 - b**2) / (2 * a * c)]))
print(a, b, c, angles, (a * A + b * B + c * C) / (a + b + c))
print(abs(np.linalg.det(np.array([B - A, C - A]))) / 2, np.tan(np.pi / 4), np.arcsin(1))
