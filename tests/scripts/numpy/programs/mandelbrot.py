import numpy as np

y, x = np.ogrid[-1:1:5j, -2:0.5:11j]
c = x + 1j * y
z, alive = np.zeros_like(c), np.ones(c.shape, bool)
for _ in range(8):
    z[alive] = z[alive] ** 2 + c[alive]
    alive &= np.abs(z) <= 2
for row in alive:
    print("".join("*" if cell else " " for cell in row).rstrip())
