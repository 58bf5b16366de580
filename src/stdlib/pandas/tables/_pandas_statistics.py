"""The reductions and running totals that Series and DataFrame share. Each class has its own `_reduce`."""

from _pandas_support import reject_keywords


class Statistics:
    def sum(self, axis=0, skipna=True, numeric_only=False, min_count=0, **kwargs):
        reject_keywords("sum", kwargs)
        return self._reduce("sum", axis, skipna, numeric_only, min_count=min_count)

    def prod(self, axis=0, skipna=True, numeric_only=False, min_count=0, **kwargs):
        reject_keywords("prod", kwargs)
        return self._reduce("prod", axis, skipna, numeric_only, min_count=min_count)

    def mean(self, axis=0, skipna=True, numeric_only=False, **kwargs):
        reject_keywords("mean", kwargs)
        return self._reduce("mean", axis, skipna, numeric_only)

    def median(self, axis=0, skipna=True, numeric_only=False, **kwargs):
        reject_keywords("median", kwargs)
        return self._reduce("median", axis, skipna, numeric_only)

    def min(self, axis=0, skipna=True, numeric_only=False, **kwargs):
        reject_keywords("min", kwargs)
        return self._reduce("min", axis, skipna, numeric_only)

    def max(self, axis=0, skipna=True, numeric_only=False, **kwargs):
        reject_keywords("max", kwargs)
        return self._reduce("max", axis, skipna, numeric_only)

    def skew(self, axis=0, skipna=True, numeric_only=False, **kwargs):
        reject_keywords("skew", kwargs)
        return self._reduce("skew", axis, skipna, numeric_only)

    def kurt(self, axis=0, skipna=True, numeric_only=False, **kwargs):
        reject_keywords("kurt", kwargs)
        return self._reduce("kurt", axis, skipna, numeric_only)

    def std(self, axis=0, skipna=True, ddof=1, numeric_only=False, **kwargs):
        reject_keywords("std", kwargs)
        return self._reduce("std", axis, skipna, numeric_only, ddof=ddof)

    def var(self, axis=0, skipna=True, ddof=1, numeric_only=False, **kwargs):
        reject_keywords("var", kwargs)
        return self._reduce("var", axis, skipna, numeric_only, ddof=ddof)

    def sem(self, axis=0, skipna=True, ddof=1, numeric_only=False, **kwargs):
        reject_keywords("sem", kwargs)
        return self._reduce("sem", axis, skipna, numeric_only, ddof=ddof)

    def any(self, *, axis=0, bool_only=False, skipna=True, **kwargs):
        reject_keywords("any", kwargs)
        table = self.select_dtypes("bool") if bool_only and self.ndim == 2 else self
        return table._reduce("any", axis, skipna, False)

    def all(self, *, axis=0, bool_only=False, skipna=True, **kwargs):
        reject_keywords("all", kwargs)
        table = self.select_dtypes("bool") if bool_only and self.ndim == 2 else self
        return table._reduce("all", axis, skipna, False)

    product = prod
    kurtosis = kurt

    def _accumulate(self, name, axis, skipna, numeric_only, keywords):
        reject_keywords(name, keywords)
        table = self._numeric() if numeric_only else self
        return table._map_along(axis or 0, lambda column: column.accumulate(name, skipna))

    def cumsum(self, axis=0, skipna=True, numeric_only=False, **kwargs):
        return self._accumulate("cumsum", axis, skipna, numeric_only, kwargs)

    def cumprod(self, axis=0, skipna=True, numeric_only=False, **kwargs):
        return self._accumulate("cumprod", axis, skipna, numeric_only, kwargs)

    def cummin(self, axis=0, skipna=True, numeric_only=False, **kwargs):
        return self._accumulate("cummin", axis, skipna, numeric_only, kwargs)

    def cummax(self, axis=0, skipna=True, numeric_only=False, **kwargs):
        return self._accumulate("cummax", axis, skipna, numeric_only, kwargs)

    def describe(self, percentiles=None, include=None, exclude=None):
        from _pandas_describing import describe

        return describe(self, percentiles, include, exclude)

    def rank(self, axis=0, method="average", numeric_only=False, na_option="keep", ascending=True, pct=False):
        from _pandas_counting import rank

        table = self._numeric() if numeric_only else self
        return table._map_along(axis, lambda column: rank(column, None, method, ascending, na_option, pct))

    def rolling(self, window, min_periods=None, center=False, win_type=None, on=None, closed=None, step=None, method="single"):
        from _pandas_windows import Rolling

        return Rolling(self, window, min_periods, center, win_type, on, closed, step, method)

    def expanding(self, min_periods=1, method="single"):
        from _pandas_windows import Expanding

        return Expanding(self, min_periods, method)

    def ewm(self, com=None, span=None, halflife=None, alpha=None, min_periods=0, adjust=True, ignore_na=False, times=None, method="single"):
        from _pandas_weighted import ExponentialMovingWindow

        return ExponentialMovingWindow(self, com, span, halflife, alpha, min_periods, adjust, ignore_na, times, method)

    def groupby(self, by=None, level=None, *, as_index=True, sort=True, group_keys=True, observed=True, dropna=True, **dropped):
        from _pandas_groupby import group_by

        if dropped:
            from _pandas_gaps import dropped_keyword

            raise dropped_keyword(self, "groupby", dropped)
        return group_by(self, by, level, as_index, sort, group_keys, observed, dropna)

    def agg(self, func=None, axis=0, *args, **kwargs):
        from _pandas_applying import aggregate

        return aggregate(self, func, axis, args, kwargs)

    aggregate = agg

    def transform(self, func, axis=0, *args, **kwargs):
        from _pandas_applying import transform

        return transform(self, func, axis, args, kwargs)
