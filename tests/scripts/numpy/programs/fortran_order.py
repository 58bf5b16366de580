import numpy as np

a = np.arange(12).reshape((3, 4), order="F")
print(a, a.flatten(), a.flatten("F"), np.isfortran(a), sep="\n")
print(np.ravel_multi_index((1, 2), a.shape, order="F"), np.ascontiguousarray(a).strides, np.resize(a[0], 6))
