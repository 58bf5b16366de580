import numpy as np
from numpy.lib import stride_tricks

a = np.arange(1, 8, dtype=np.uint32)
print(stride_tricks.as_strided(a, shape=(5, 3), strides=(a.itemsize, a.itemsize)))
print(stride_tricks.sliding_window_view(np.arange(9).reshape(3, 3), (2, 2)).sum(axis=(-1, -2)))
