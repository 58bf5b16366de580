"""The statistics of a DataFrame, down its columns or along its rows."""

from _pandas_build import column_of_array, common_dtype, concat_columns, infer_column, object_array
from _pandas_column import Plain
from _pandas_index import as_index, default_index
from _pandas_series import new_series
from _pandas_support import NA, Mixin, is_list_like, is_missing, np, pd, unsupported
from _pandas_vector import extreme_position

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _gathered(results: Any, columns: Any, name: Any) -> Any:
    """One result for each column, in a dtype that holds them all."""
    if not results:
        return Plain(np.zeros(0, bool if name in ("any", "all") else "float64"))
    if name in ("any", "all") and not any(result is NA for result in results):
        gathered = Plain(np.array(results, bool))
        return gathered.astype("boolean") if any(column.kind == "N" for column in columns) else gathered
    kinds = {column.kind for column in columns}
    if "O" in kinds and name in ("mean", "median", "std", "var", "sem", "skew", "kurt"):
        results = [float(result) if isinstance(result, np.float64) else result for result in results]
    if "O" in kinds or (len(kinds) > 1 and kinds & set("TCM" if name in ("min", "max") else "TC")):
        return Plain(object_array(results))
    if kinds == {"C"} and all(column.dtype == columns[0].dtype for column in columns):
        return infer_column(results).astype(columns[0].dtype)
    if "N" in kinds and name in ("min", "max") and kinds <= set("Nbiuf"):
        if len(columns[0]) and len({column.dtype.kind == "b" for column in columns}) > 1:
            return Plain(object_array(results))
        if all(result is NA for result in results):
            return Plain(object_array(results)).astype(common_dtype([column.dtype for column in columns]))
    if "N" in kinds and kinds <= set("Nbiuf"):
        array = pd.array(results)._column
        return array if array.kind == "N" or not array.isna().all() else array.astype("Float64")
    if kinds == {"T"}:
        return infer_column(results).astype(common_dtype([column.dtype for column in columns]))
    return infer_column(results)


def _no_rows(columns: Any, name: Any) -> Any:
    """What reducing along the rows gives if there are none."""
    if name in ("sum", "min", "max"):
        return concat_columns(columns)
    for column in columns:
        column.reduce(name)
    return _gathered([], [], name)


def _reduce_column(column: Any, name: Any, skipna: bool, options: Any) -> Any:
    if name in ("skew", "kurt") and column.kind in "biuf":
        from _pandas_reductions import reduce_rows

        return reduce_rows(column.data.reshape(1, len(column)), name, skipna)[0]
    return column.reduce(name, skipna, **options)


class FrameStatistics(Mixin):
    def _reduce(self, name: Any, axis: Any, skipna: bool, numeric_only: Any, **options: Any) -> Any:
        frame = self._numeric() if numeric_only else self
        if axis is None:
            return (concat_columns(frame._data) if frame._data else Plain(np.zeros(0))).reduce(name, skipna, **options)
        if not self._axis_number(axis):
            results = [_reduce_column(column, name, skipna, options) for column in frame._data]
            return self._heir(new_series(_gathered(results, frame._data, name), frame._columns))
        from _pandas_reductions import reduce_rows

        kinds = {column.kind for column in frame._data}
        if kinds <= set("biuf"):
            matrix = frame.to_numpy(np.result_type(*[column.dtype for column in frame._data]) if kinds else None)
            return self._heir(new_series(Plain(reduce_rows(matrix, name, skipna, **options)), frame._index))
        rows = frame._row_columns()
        columns = [rows[position] for position in range(len(frame))]
        results = [column.reduce(name, skipna, **options) for column in columns]
        if not results:
            return self._heir(new_series(_no_rows(frame._data, name), frame._index))
        if name in ("min", "max") and columns[0].kind == "O" and skipna:
            results = [None if is_missing(result) else result for result in results]
        return self._heir(new_series(_gathered(results, columns[:1], name), frame._index))

    def _along(self, axis: Any, numeric_only: Any) -> Any:
        frame = self._numeric() if numeric_only else self
        return frame.T if self._axis_number(axis) else frame

    def count(self, axis: Any = 0, numeric_only: bool = False) -> Any:
        return (self._numeric() if numeric_only else self).notna()._reduce("sum", axis, True, False).astype("int64")

    def nunique(self, axis: Any = 0, dropna: bool = True) -> Any:
        frame = self._along(axis, False)
        return new_series(
            Plain(np.array([series.nunique(dropna) for _, series in frame.items()], "int64")), frame._columns
        )

    def _extreme_labels(self, name: Any, axis: Any, skipna: bool, numeric_only: Any) -> Any:
        frame = self._along(axis, numeric_only)
        positions = np.array([extreme_position(column, name, skipna) for column in frame._data], "int64")
        labels = frame._index._column.take(positions)
        return self._heir(new_series(column_of_array(labels.data) if labels.kind == "O" else labels, frame._columns))

    def idxmax(self, axis: Any = 0, skipna: bool = True, numeric_only: bool = False) -> Any:
        return self._extreme_labels("max", axis, skipna, numeric_only)

    def idxmin(self, axis: Any = 0, skipna: bool = True, numeric_only: bool = False) -> Any:
        return self._extreme_labels("min", axis, skipna, numeric_only)

    def mode(self, axis: Any = 0, numeric_only: bool = False, dropna: bool = True) -> Any:
        from _pandas_counting import modes

        frame = self._along(axis, numeric_only)
        found = [modes(column, dropna) for column in frame._data]
        rows = np.arange(max(map(len, found), default=0))
        result = frame._with_data(
            [column.take_or_missing(np.where(rows < len(column), rows, -1)) for column in found],
            default_index(len(rows)),
        )
        if not self._axis_number(axis):
            return result
        return result.T if any(column.kind == "N" for column in self._data) else result.T.infer_objects()

    def quantile(
        self,
        q: Any = 0.5,
        axis: Any = 0,
        numeric_only: bool = False,
        interpolation: Any = "linear",
        method: Any = "single",
    ) -> Any:
        from _pandas_reductions import quantiles

        if method != "single":
            raise unsupported(f"quantile with method {method!r}")
        frame, fractions = self._along(axis, numeric_only), list(q) if is_list_like(q) else [q]
        result = frame._with_data(
            [quantiles(column, fractions, interpolation) for column in frame._data],
            as_index(np.array(fractions, "float64")),
        )
        return result if is_list_like(q) else result._row(0).rename(float(q))

    def value_counts(
        self, subset: Any = None, normalize: Any = False, sort: Any = True, ascending: Any = False, dropna: bool = True
    ) -> Any:
        from _pandas_counting import row_counts

        return row_counts(self, subset, normalize, sort, ascending, dropna)

    def corr(self, method: Any = "pearson", min_periods: Any = 1, numeric_only: bool = False) -> Any:
        from _pandas_describing import correlation_matrix

        return self._heir(correlation_matrix(self._along(0, numeric_only), method, min_periods))

    def cov(self, min_periods: Any = None, ddof: Any = 1, numeric_only: bool = False) -> Any:
        from _pandas_describing import covariance, pairwise

        if any(column.kind in "Mm" for column in self._data) and not numeric_only:
            raise TypeError(
                "DataFrame contains columns with dtype datetime64 or timedelta64, which are not supported for cov."
            )
        frame = self._along(0, numeric_only)
        return self._heir(pairwise(frame, lambda left, right: covariance(left, right, min_periods, ddof)))

    def corrwith(
        self,
        other: Any,
        axis: Any = 0,
        drop: bool = False,
        method: Any = "pearson",
        numeric_only: bool = False,
        min_periods: Any = None,
    ) -> Any:
        frame = self._along(axis, numeric_only)
        if other.ndim == 1:
            return pd.Series(
                [other.corr(series, method, min_periods) for _, series in frame.items()], frame._columns, "float64"
            )
        other = other._along(axis, numeric_only)
        shared = frame._columns.intersection(other._columns)
        result = pd.Series(
            [frame[label].corr(other[label], method, min_periods) for label in shared], shared, "float64"
        )
        return (
            result if drop else result.reindex(shared.append(frame._columns.union(other._columns).difference(shared)))
        )
