"""The reductions and running totals that Series and DataFrame share. Each class has its own `_reduce`."""

from _pandas_support import Mixin, reject_keywords

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _check_addable(column: Any) -> None:
    """Outside groups, a missing object is summed as 0, which cannot be added to a string or a list."""
    present = column.dropna()
    if 0 < len(present) < len(column) and isinstance(present.get(0), (str, list, tuple)):
        name = type(present.get(0)).__name__
        raise TypeError(f'can only concatenate {name} (not "int") to {name}')


class Statistics(Mixin):
    def sum(
        self, axis: Any = 0, skipna: bool = True, numeric_only: bool = False, min_count: Any = 0, **kwargs: Any
    ) -> Any:
        reject_keywords("sum", kwargs)
        if axis == 0 and not numeric_only:
            for column in self._column_list():
                if column.kind == "O":
                    _check_addable(column)
        return self._reduce("sum", axis, skipna, numeric_only, min_count=min_count)

    def prod(
        self, axis: Any = 0, skipna: bool = True, numeric_only: bool = False, min_count: Any = 0, **kwargs: Any
    ) -> Any:
        reject_keywords("prod", kwargs)
        return self._reduce("prod", axis, skipna, numeric_only, min_count=min_count)

    def mean(self, axis: Any = 0, skipna: bool = True, numeric_only: bool = False, **kwargs: Any) -> Any:
        reject_keywords("mean", kwargs)
        return self._reduce("mean", axis, skipna, numeric_only)

    def median(self, axis: Any = 0, skipna: bool = True, numeric_only: bool = False, **kwargs: Any) -> Any:
        reject_keywords("median", kwargs)
        return self._reduce("median", axis, skipna, numeric_only)

    def min(self, axis: Any = 0, skipna: bool = True, numeric_only: bool = False, **kwargs: Any) -> Any:
        reject_keywords("min", kwargs)
        return self._reduce("min", axis, skipna, numeric_only)

    def max(self, axis: Any = 0, skipna: bool = True, numeric_only: bool = False, **kwargs: Any) -> Any:
        reject_keywords("max", kwargs)
        return self._reduce("max", axis, skipna, numeric_only)

    def skew(self, axis: Any = 0, skipna: bool = True, numeric_only: bool = False, **kwargs: Any) -> Any:
        reject_keywords("skew", kwargs)
        return self._reduce("skew", axis, skipna, numeric_only)

    def kurt(self, axis: Any = 0, skipna: bool = True, numeric_only: bool = False, **kwargs: Any) -> Any:
        reject_keywords("kurt", kwargs)
        return self._reduce("kurt", axis, skipna, numeric_only)

    def std(self, axis: Any = 0, skipna: bool = True, ddof: Any = 1, numeric_only: bool = False, **kwargs: Any) -> Any:
        reject_keywords("std", kwargs)
        return self._reduce("std", axis, skipna, numeric_only, ddof=ddof)

    def var(self, axis: Any = 0, skipna: bool = True, ddof: Any = 1, numeric_only: bool = False, **kwargs: Any) -> Any:
        reject_keywords("var", kwargs)
        return self._reduce("var", axis, skipna, numeric_only, ddof=ddof)

    def sem(self, axis: Any = 0, skipna: bool = True, ddof: Any = 1, numeric_only: bool = False, **kwargs: Any) -> Any:
        reject_keywords("sem", kwargs)
        return self._reduce("sem", axis, skipna, numeric_only, ddof=ddof)

    def any(self, *, axis: Any = 0, bool_only: Any = False, skipna: bool = True, **kwargs: Any) -> Any:
        reject_keywords("any", kwargs)
        table = self.select_dtypes("bool") if bool_only and self.ndim == 2 else self
        return table._reduce("any", axis, skipna, False)

    def all(self, *, axis: Any = 0, bool_only: Any = False, skipna: bool = True, **kwargs: Any) -> Any:
        reject_keywords("all", kwargs)
        table = self.select_dtypes("bool") if bool_only and self.ndim == 2 else self
        return table._reduce("all", axis, skipna, False)

    product = prod
    kurtosis = kurt

    def _accumulate(self, name: Any, axis: Any, skipna: bool, numeric_only: Any, keywords: Any) -> Any:
        reject_keywords(name, keywords)
        table = self._numeric() if numeric_only else self
        return table._map_along(axis or 0, lambda column: column.accumulate(name, skipna))

    def cumsum(self, axis: Any = 0, skipna: bool = True, numeric_only: bool = False, **kwargs: Any) -> Any:
        return self._accumulate("cumsum", axis, skipna, numeric_only, kwargs)

    def cumprod(self, axis: Any = 0, skipna: bool = True, numeric_only: bool = False, **kwargs: Any) -> Any:
        return self._accumulate("cumprod", axis, skipna, numeric_only, kwargs)

    def cummin(self, axis: Any = 0, skipna: bool = True, numeric_only: bool = False, **kwargs: Any) -> Any:
        return self._accumulate("cummin", axis, skipna, numeric_only, kwargs)

    def cummax(self, axis: Any = 0, skipna: bool = True, numeric_only: bool = False, **kwargs: Any) -> Any:
        return self._accumulate("cummax", axis, skipna, numeric_only, kwargs)

    def describe(self, percentiles: Any = None, include: Any = None, exclude: Any = None) -> Any:
        from _pandas_describing import describe

        return describe(self, percentiles, include, exclude).__finalize__(self)

    def rank(
        self,
        axis: Any = 0,
        method: Any = "average",
        numeric_only: bool = False,
        na_option: Any = "keep",
        ascending: Any = True,
        pct: bool = False,
    ) -> Any:
        from _pandas_counting import rank

        table = self._numeric() if numeric_only else self
        ranks = table._map_along(axis, lambda column: rank(column, None, method, ascending, na_option, pct))
        return ranks if self.ndim == 1 else ranks.astype("float64")

    def rolling(
        self,
        window: Any,
        min_periods: Any = None,
        center: Any = False,
        win_type: Any = None,
        on: Any = None,
        closed: Any = None,
        step: Any = None,
        method: Any = "single",
    ) -> Any:
        from _pandas_windows import Rolling

        return Rolling(self, window, min_periods, center, win_type, on, closed, step, method)

    def expanding(self, min_periods: Any = 1, method: Any = "single") -> Any:
        from _pandas_windows import Expanding

        return Expanding(self, min_periods, method)

    def ewm(
        self,
        com: Any = None,
        span: Any = None,
        halflife: Any = None,
        alpha: Any = None,
        min_periods: Any = 0,
        adjust: Any = True,
        ignore_na: Any = False,
        times: Any = None,
        method: Any = "single",
    ) -> Any:
        from _pandas_weighted import ExponentialMovingWindow

        return ExponentialMovingWindow(self, com, span, halflife, alpha, min_periods, adjust, ignore_na, times, method)

    def groupby(
        self,
        by: Any = None,
        level: Any = None,
        *,
        as_index: Any = True,
        sort: Any = True,
        group_keys: Any = True,
        observed: Any = True,
        dropna: bool = True,
        **dropped: Any,
    ) -> Any:
        from _pandas_groupby import group_by

        if dropped:
            from _pandas_gaps import dropped_keyword

            raise dropped_keyword(self, "groupby", dropped)
        return group_by(self, by, level, as_index, sort, group_keys, observed, dropna)

    def agg(self, func: Any = None, axis: Any = 0, *args: Any, **kwargs: Any) -> Any:
        from _pandas_applying import aggregate

        return aggregate(self, func, axis, args, kwargs)

    aggregate = agg

    def transform(self, func: Any, axis: Any = 0, *args: Any, **kwargs: Any) -> Any:
        from _pandas_applying import transform

        return transform(self, func, axis, args, kwargs)
