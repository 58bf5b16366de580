import numpy as np

a = np.array([40, 10, 30, 10, 50, 30])
order = np.sort(a)
print((np.searchsorted(order, a, "left") + np.searchsorted(order, a, "right") + 1) / 2)
print(len(a) - a.argsort(kind="mergesort").argsort(), (a[:, None] > a).mean(axis=1))
