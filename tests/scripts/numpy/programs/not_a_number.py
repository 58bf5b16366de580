import numpy as np

print(0 * np.nan, np.nan == np.nan, np.inf > np.nan, np.nan in {np.nan}, 0.3 == 3 * 0.1)
with np.errstate(all="ignore"):
    print(np.array(0) / np.array(0), np.array(0) // np.array(0), np.sqrt(-1), np.log([0, 1]))
print(np.sort([3, np.nan, -np.inf, 1]), np.fmax([1, np.nan], [0, 2]), np.maximum([1, np.nan], 0))
