import numpy as np

x, y = np.meshgrid(np.linspace(-2, 2, 5), np.linspace(-1, 3, 5))
z = (1 - x) ** 2 + 100 * (y - x**2) ** 2
best = np.unravel_index(np.argmin(z), z.shape)
print(z, best, (x[best], y[best]), sep="\n")
