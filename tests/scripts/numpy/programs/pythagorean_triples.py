import numpy as np

a, b = np.triu_indices(21, 1)
c = np.hypot(a, b)
keep = np.logical_and.reduce([a > 0, c == np.floor(c), np.gcd(a, b) == 1])
print(np.vstack((a[keep], b[keep], c[keep].astype(int))).T)
