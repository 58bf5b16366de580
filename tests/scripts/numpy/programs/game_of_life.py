import numpy as np

grid = np.zeros((5, 5), dtype=np.uint8)
grid[[0, 1, 2, 2, 2], [1, 2, 0, 1, 2]] = 1
for _ in range(2):
    around = sum(np.roll(grid, (i, j), axis=(0, 1)) for i in (-1, 0, 1) for j in (-1, 0, 1)) - grid
    grid = ((around == 3) | ((grid == 1) & (around == 2))).astype(np.uint8)
print(repr(grid))
print("\n".join("".join(row) for row in np.where(grid, "#", ".")))
