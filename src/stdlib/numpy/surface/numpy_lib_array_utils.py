"""Checking axes."""

from _numpy_axes import named_axes
from _numpy_support import Axis

__all__ = ["normalize_axis_index", "normalize_axis_tuple"]


def normalize_axis_index(axis: int, ndim: int, msg_prefix: str | None = None) -> int:
    """An axis as a number from 0."""
    return named_axes((axis,), ndim, msg_prefix)[0]


def normalize_axis_tuple(
    axis: Axis, ndim: int, argname: str | None = None, allow_duplicate: bool = False
) -> tuple[int, ...]:
    """One axis or several as a tuple of numbers from 0."""
    return named_axes(axis, ndim, argname, allow_duplicate)
