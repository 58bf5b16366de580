import numpy as np
from numpy.testing import assert_almost_equal, assert_array_equal
from numpy.typing import NDArray


def normalise(v: NDArray[np.float64]) -> np.ndarray:
    return np.asarray(v, dtype=float) / np.sum(v)


assert_almost_equal(normalise([1, 3]), [0.25, 0.75])
try:
    assert_array_equal(normalise([1, 1, 2]), [0.25, 0.25, 0.4])
except AssertionError as error:
    print(error)
