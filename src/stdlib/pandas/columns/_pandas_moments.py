"""Skewness and kurtosis. pandas adds in one order for a Series, and in another for a DataFrame and for groups."""

from _pandas_support import nan, np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _add_pairs(pairs: Any) -> Any:
    if len(pairs) <= 128:
        return pairs.cumsum(axis=0)[-1]
    half = len(pairs) // 2
    return _add_pairs(pairs[:half]) + _add_pairs(pairs[half:])


def _total(terms: Any) -> Any:
    """Adds the even and the odd places apart, and then a last one that has no partner."""
    end = len(terms) // 2 * 2
    return (_add_pairs(terms[:end].reshape(-1, 2)).sum() if end else 0.0) + terms[end:].sum()


def series_shape(name: str, values: Any, skipna: bool) -> Any:
    present = ~np.isnan(values) if skipna else np.ones(len(values), bool)
    count = np.float64(present.sum())
    with np.errstate(all="ignore"):
        offsets = np.where(present, values - _total(np.where(present, values, 0.0)) / count, 0.0)
        squares = offsets * offsets
        first, second, third, fourth = map(_total, (offsets, squares, squares * offsets, squares * squares))
        # The mean was rounded, so the distances to it do not quite add up to zero.
        error = first / count
        fourth = fourth - 4 * error * third + 6 * error * error * second - 3 * count * error**4
        third = third - 3 * error * second + 2 * count * error**3
        return _statistic(name, count, second - first * error, third, fourth)[()]


def _running_moments(values: list[float]) -> tuple[float, ...]:
    count = mean = second = third = fourth = 0.0
    for value in values:
        distance = value - mean
        step = distance / (count + 1.0)
        square = distance * step * count
        count += 1.0
        fourth += step * (step * (6.0 * second + square * (count * count - 3.0 * count + 3.0)) - 4.0 * third)
        third += step * (square * (count - 2.0) - 3.0 * second)
        second += square
        mean += step
    return count, second, third, fourth


def running_shapes(name: str, arrays: Any, skipna: bool) -> Any:
    """The statistic of each array of floats, from sums that are updated for one value after another."""
    moments = [_running_moments((values[values == values] if skipna else values).tolist()) for values in arrays]
    return _statistic(name, *np.array(moments, "float64").reshape(len(moments), 4).T)


def _statistic(name: str, n: Any, second: Any, third: Any, fourth: Any) -> Any:
    """Unbiased skewness or excess kurtosis, from the sums of powers of the distances to the mean."""
    with np.errstate(all="ignore"):
        if name == "skew":
            result = (n * np.sqrt(n - 1) / (n - 2)) * (third / (second * np.sqrt(second)))
        else:
            result = (n - 1) / ((n - 2) * (n - 3)) * ((n + 1) * n * (fourth / (second * second)) - 3 * (n - 1))
    return np.where((n < (3 if name == "skew" else 4)) | (second == 0), nan, result)
