import numpy as np

INF = np.inf
d = np.array([[0, 3, INF, 7], [8, 0, 2, INF], [5, INF, 0, 1], [2, INF, INF, 0]])
print(d)
for k in range(len(d)):
    d = np.minimum(d, d[:, k, None] + d[None, k, :])
print(d.astype(int), d.max())
