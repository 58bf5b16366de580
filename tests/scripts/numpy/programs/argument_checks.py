import numpy as np


def describe(values):
    values = np.atleast_1d(np.asarray(values))
    if not np.issubdtype(values.dtype, np.number):
        raise TypeError(f"not numbers: {values.dtype}")
    if values.size == 0:
        return None
    return {"n": values.size, "min": values.min().item(), "whole": bool(np.all(np.mod(values, 1) == 0))}


for given in (3, [1.5, 2], [], ["a"], range(3), np.eye(2)):
    try:
        print(describe(given), np.isscalar(given), np.ndim(given))
    except TypeError as error:
        print(error)
