import warnings

import numpy as np

with warnings.catch_warnings(record=True) as log:
    warnings.simplefilter("always")
    print(np.mean([]), np.nanmax([np.nan]), np.array([1.0]) / 0, np.sum([]), np.std([1], ddof=1))
print([str(entry.message) for entry in log])
