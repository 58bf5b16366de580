import numpy as np

for n in (2, 3, 4, 5):
    hilbert = 1 / (np.arange(1, n + 1) + np.arange(n)[:, None])
    print(n, np.linalg.cond(hilbert), np.linalg.det(hilbert), np.linalg.norm(hilbert, 2))
