import numpy as np

for n in (2, 3, 4, 5):
    hilbert = 1 / (np.arange(1, n + 1) + np.arange(n)[:, None])
    print(n, f"{np.linalg.cond(hilbert):.6e}", np.linalg.det(hilbert), f"{np.linalg.norm(hilbert, 2):.12f}")
