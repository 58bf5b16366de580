"""`describe`, correlation and covariance."""

from _pandas_build import object_array
from _pandas_column import Plain
from _pandas_frame import new_frame
from _pandas_index import as_index
from _pandas_reductions import check_fractions, quantiles
from _pandas_series import new_series
from _pandas_support import nan, np, pd

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def percentile_labels(fractions: Any) -> Any:
    """Percentages with as few decimals as keep them apart from each other, and from 0 and 100."""
    percents = [100 * fraction for fraction in fractions]
    ends = sorted({0, 100, *percents})
    gap = min(after - before for before, after in zip(ends, ends[1:], strict=False))
    decimals = max(1, -int(np.floor(np.log10(gap))))
    return [
        f"{round(value)}%" if abs(value - round(value)) <= 1e-8 + 1e-5 * value else f"{round(value, decimals)}%"
        for value in percents
    ]


def checked_percentiles(percentiles: Any) -> Any:
    fractions = [0.25, 0.5, 0.75] if percentiles is None else sorted(float(value) for value in percentiles)
    check_fractions(fractions)
    if len(set(fractions)) < len(fractions):
        raise ValueError("percentiles cannot contain duplicates")
    return fractions


def _summary(series: Any, fractions: Any) -> Any:
    column, count = series._column, series.count()
    if column.dtype.kind in "iufmM" and column.kind != "C":
        names = ["mean", "min"] if column.kind == "M" else ["mean", "std", "min"]
        labels = ["count", *names, *percentile_labels(fractions), "max"]
        values = [
            count,
            *[column.reduce(name) for name in names],
            *quantiles(column, fractions).tolist(),
            column.reduce("max"),
        ]
        if column.kind in "Mm":
            return new_series(Plain(object_array(values)), as_index(labels), series._name)
        return pd.Series(values, labels, "Float64" if column.kind == "N" else "float64", series._name)
    counts = series.value_counts()
    counts = counts[counts > 0]
    values = [count, len(counts), counts._index[0], counts.iloc[0]] if len(counts) else [count, 0, nan, nan]
    return pd.Series(values, ["count", "unique", "top", "freq"], None if len(counts) else object, series._name)


def described_columns(frame: Any, include: Any, exclude: Any) -> Any:
    if not frame._data:
        raise ValueError("Cannot describe a DataFrame without columns")
    if include is None and exclude is None:
        chosen = frame.select_dtypes(["number", "datetime"])
        return chosen if chosen._data else frame
    if isinstance(include, str) and include == "all":
        if exclude is not None:
            raise ValueError("exclude must be None when include is 'all'")
        return frame
    chosen = frame.select_dtypes(include, exclude)
    if not chosen._data:
        raise ValueError("No columns match the specified include or exclude data types")
    return chosen


def describe(table: Any, percentiles: Any, include: Any, exclude: Any) -> Any:
    fractions = checked_percentiles(percentiles)
    if table.ndim == 1:
        return _summary(table, fractions)
    frame = described_columns(table, include, exclude)
    summaries = [_summary(series, fractions) for _, series in frame.items()]
    labels = as_index(list({label: None for summary in sorted(summaries, key=len) for label in summary._index}))
    return new_frame([summary.reindex(labels)._column for summary in summaries], frame._columns, labels)


def _numbers(column: Any) -> Any:
    return (column if column.kind in "MmO" else column.astype("float64")).floats()


def _paired(left: Any, right: Any, is_finite: Any = False) -> Any:
    x, y = _numbers(left), _numbers(right)
    keep = np.isfinite(x) & np.isfinite(y) if is_finite else ~(np.isnan(x) | np.isnan(y))
    return x[keep], y[keep]


def _ranks(values: Any) -> Any:
    from _pandas_counting import rank

    return rank(Plain(values), None, "average", True, "keep", False).data


def _pearson(x: Any, y: Any) -> Any:
    """That of two Series. Scaling keeps the squares from overflowing, and these steps give pandas' last digits."""
    x, y, freedom = x - x.mean(), y - y.mean(), len(x) - 1
    x, y = x / abs(x).max(), y / abs(y).max()
    result = np.dot(x, y) / freedom / np.sqrt(np.dot(x, x) / freedom) / np.sqrt(np.dot(y, y) / freedom)
    return np.clip(result, -1, 1)


def _spearman(x: Any, y: Any) -> Any:
    middle = (len(x) + 1) / 2
    x, y = _ranks(x) - middle, _ranks(y) - middle
    spread = np.sqrt((x * x).sum() * (y * y).sum())
    return (x * y).sum() / spread if spread else nan


def _kendall(x: Any, y: Any) -> Any:
    agreement = untied_x = untied_y = 0.0
    for position in range(len(x) - 1):
        steps_x, steps_y = np.sign(x[position + 1 :] - x[position]), np.sign(y[position + 1 :] - y[position])
        agreement += (steps_x * steps_y).sum()
        untied_x += np.count_nonzero(steps_x)
        untied_y += np.count_nonzero(steps_y)
    return np.clip(agreement / np.sqrt(untied_x) / np.sqrt(untied_y), -1, 1) if untied_x and untied_y else nan


def _check_method(method: Any) -> None:
    if method not in ("pearson", "spearman", "kendall") and not callable(method):
        raise ValueError(
            f"method must be either 'pearson', 'spearman', 'kendall', or a callable, '{method}' was supplied"
        )


def correlation(left: Any, right: Any, method: Any, min_periods: Any) -> Any:
    _check_method(method)
    x, y = _paired(left, right)
    if len(x) < (min_periods or 1):
        return nan
    if callable(method) or method == "kendall":
        return method(x, y) if callable(method) else _kendall(x, y)
    if len(x) < 2:
        return nan
    with np.errstate(all="ignore"):
        result = _pearson(x, y) if method == "pearson" else np.corrcoef(_ranks(x), _ranks(y))[1, 0]
    return result if result == result else nan


def covariance(left: Any, right: Any, min_periods: Any, ddof: Any) -> Any:
    x, y = _paired(left, right)
    ddof = 1 if ddof is None else ddof
    return nan if len(x) < max(min_periods or 1, ddof + 1) else np.cov(x, y, ddof=ddof)[0, 1]


def pairwise(frame: Any, function: Any) -> Any:
    """The symmetric matrix of a function of two columns."""
    data = [Plain(_numbers(column)) for column in frame._data]
    matrix = np.empty((len(data), len(data)))
    for row, left in enumerate(data):
        for place in range(row + 1):
            matrix[row, place] = matrix[place, row] = function(left, data[place])
    return new_frame([Plain(row) for row in matrix], frame._columns, frame._columns)


def correlation_matrix(frame: Any, method: Any, min_periods: Any) -> Any:
    from _pandas_kernels import pearson

    _check_method(method)

    def between(left: Any, right: Any) -> Any:
        x, y = _paired(left, right, is_finite=True)
        if len(x) < (min_periods or 1):
            return nan
        if method in ("pearson", "spearman"):
            return pearson(x, y) if method == "pearson" else _spearman(x, y)
        return 1.0 if left is right else correlation(right, left, method, None)

    return pairwise(frame, between)
