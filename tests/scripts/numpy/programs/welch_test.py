import numpy as np

a, b = np.array([5.1, 4.9, 5.6, 5.8, 6.0]), np.array([4.1, 4.5, 4.4, 5.0, 4.2, 4.8])
va, vb = np.var(a, ddof=1) / a.size, np.var(b, ddof=1) / b.size
result = {"t": (a.mean() - b.mean()) / np.sqrt(va + vb), "df": (va + vb) ** 2 / (va**2 / 4 + vb**2 / 5)}
print(result)
