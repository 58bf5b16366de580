import numpy as np

Z = np.zeros((6, 6), dtype=int)
Z[1::2, ::2] = Z[::2, 1::2] = 1
print(Z, np.array_equal(Z, np.tile([[0, 1], [1, 0]], (3, 3))))
print(np.pad(np.ones((2, 2)), pad_width=1, mode="constant", constant_values=0))
print("%d bytes" % (Z.size * Z.itemsize), np.unravel_index(99, (6, 7, 8)))
