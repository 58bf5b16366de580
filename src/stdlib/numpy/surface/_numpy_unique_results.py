"""The forms of `unique` that give named tuples."""

from collections import namedtuple

from _numpy_sets import unique
from _numpy_support import ArrayLike

__all__ = ["unique_all", "unique_counts", "unique_inverse"]

UniqueAllResult = namedtuple("UniqueAllResult", "values indices inverse_indices counts", module="numpy")
UniqueCountsResult = namedtuple("UniqueCountsResult", "values counts", module="numpy")
UniqueInverseResult = namedtuple("UniqueInverseResult", "values inverse_indices", module="numpy")


def unique_all(x: ArrayLike) -> UniqueAllResult:
    """The distinct items, where each first stands, which each item is, and how many there are of each."""
    return UniqueAllResult(*unique(x, True, True, True, equal_nan=False))


def unique_counts(x: ArrayLike) -> UniqueCountsResult:
    """The distinct items, and how many there are of each."""
    return UniqueCountsResult(*unique(x, return_counts=True, equal_nan=False))


def unique_inverse(x: ArrayLike) -> UniqueInverseResult:
    """The distinct items, and which of them each item is."""
    return UniqueInverseResult(*unique(x, return_inverse=True, equal_nan=False))
