import math
import statistics

import numpy as np

a = np.array([2.0, 4, 4, 4, 5, 5, 7, 9])
print(math.sqrt(a.var()), statistics.mean(a.tolist()), math.isclose(a.std(), 2), math.floor(a[4] / 2))
print(math.factorial(np.int64(5)), math.comb(np.arange(7)[-1], 2), int(a[0]) ** 70, complex(a[0], a[1]))
