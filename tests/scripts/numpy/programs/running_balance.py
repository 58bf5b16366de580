from functools import reduce

import numpy as np

changes = np.array([50, -20, -45, 30, -5])
floor_at_zero = np.frompyfunc(lambda total, change: max(total + change, 0), 2, 1)
print(floor_at_zero.accumulate(changes.astype(object)), np.add.accumulate(changes))
print(reduce(np.union1d, ([1, 3], [3, 4], [0])), np.ediff1d(changes, to_begin=0), changes.clip(min=0))
