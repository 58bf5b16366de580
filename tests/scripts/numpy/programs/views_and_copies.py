import numpy as np

a = np.arange(6)
view, copy = a[1:4], a[[1, 2, 3]]
view[0], copy[1] = 99, -1
print(a, view.base is a, np.shares_memory(a, copy))
grid = a.reshape(2, 3)
grid.T[2] = 0
print(a, grid.strides, grid.T.flags["C_CONTIGUOUS"])
