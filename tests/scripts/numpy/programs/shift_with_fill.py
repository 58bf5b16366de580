import numpy as np


def shift(values, by):
    result = np.full_like(values, np.nan, dtype=float)
    if by >= 0:
        result[by:] = values[: len(values) - by]
    else:
        result[:by] = values[-by:]
    return result


a = np.arange(5)
print(shift(a, 2), shift(a, -1), a / shift(a + 1, 1) - 1)
