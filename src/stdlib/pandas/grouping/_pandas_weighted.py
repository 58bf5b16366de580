"""`ewm`: statistics in which older values weigh exponentially less."""

from _pandas_build import make_column
from _pandas_kernels import weighted_covariances, weighted_means
from _pandas_support import nan, np, pd, unsupported
from _pandas_windows import Window, check_options

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _centre_of_mass(com: Any, span: Any, halflife: Any, alpha: Any) -> Any:
    given = sum(value is not None for value in (com, span, halflife, alpha))
    if given != 1:
        raise ValueError(
            "comass, span, halflife, and alpha are mutually exclusive"
            if given
            else "Must pass one of comass, span, halflife, or alpha"
        )
    if com is not None:
        if com < 0:
            raise ValueError("comass must satisfy: comass >= 0")
        return float(com)
    if span is not None:
        if span < 1:
            raise ValueError("span must satisfy: span >= 1")
        return (span - 1) / 2
    if halflife is not None:
        if halflife <= 0:
            raise ValueError("halflife must satisfy: halflife > 0")
        return float(1 / (1 - np.exp(np.log(0.5) / halflife)) - 1)
    if not 0 < alpha <= 1:
        raise ValueError("alpha must satisfy: 0 < alpha <= 1")
    return (1 - alpha) / alpha


class ExponentialMovingWindow(Window):
    __module__ = "pandas.api.typing"
    # Each row's time, in half-lives, if the rows are not evenly spaced.
    _clock: Any = None

    def __init__(
        self,
        table: Any,
        com: Any,
        span: Any,
        halflife: Any,
        alpha: Any,
        min_periods: Any,
        adjust: Any,
        ignore_na: Any,
        times: Any,
        method: Any,
    ) -> None:
        check_options(min_periods, method)
        self._table, self._min_periods, self._adjust, self._ignore_na = (
            table,
            max(min_periods or 0, 1),
            bool(adjust),
            bool(ignore_na),
        )
        if times is not None:
            column = make_column(times)
            if column.kind != "M" or len(column) != len(table) or column.isna().any():
                raise ValueError("times must be datetime64 dtype, as long as the object, and have no NaT.")
            if halflife is None or isinstance(halflife, (int, float)):
                raise ValueError("halflife must be a timedelta convertible object")
            moments = pd.Series(column)
            self._clock = ((moments - moments.min()) / pd.Timedelta(halflife)).to_numpy()
            halflife, com = None, 1.0 if com is None and span is None and alpha is None else com
        elif halflife is not None and not isinstance(halflife, (int, float, np.number)):
            raise ValueError("halflife can only be a timedelta convertible argument if times is not None.")
        self._alpha = 1 / (1 + _centre_of_mass(com, span, halflife, alpha))

    def __repr__(self) -> str:
        # It would show the decay as it was given, and only `alpha` is kept.
        raise unsupported("printing the result of `ewm` (call a method such as mean() on it)")

    def _blanked(self, values: Any, results: Any) -> Any:
        return np.where((~np.isnan(values)).cumsum() >= self._min_periods, results, nan)

    def _weighted(self, values: Any, rows: Any, normalize: Any) -> Any:
        steps = np.ones(len(rows))
        if self._clock is not None:
            times = self._clock.take(rows)
            steps[1:] = times[1:] - times[:-1]
        return self._blanked(
            values, weighted_means(values, steps, self._alpha, self._adjust, self._ignore_na, normalize)
        )

    def mean(self, numeric_only: bool = False) -> Any:
        return self._compute(lambda values, rows: self._weighted(values, rows, True), numeric_only)

    def sum(self, numeric_only: bool = False) -> Any:
        if not self._adjust or self._clock is not None:
            raise NotImplementedError("sum is not implemented with adjust=False or with times")
        return self._compute(lambda values, rows: self._weighted(values, rows, False), numeric_only)

    def _covariances(self, x: Any, y: Any, bias: Any) -> Any:
        if self._clock is not None:
            raise NotImplementedError("only mean is implemented with times")
        return self._blanked(x, weighted_covariances(x, y, self._alpha, self._adjust, self._ignore_na, bool(bias)))

    def var(self, bias: Any = False, numeric_only: bool = False) -> Any:
        return self._compute(lambda values, rows: self._covariances(values, values, bias), numeric_only)

    def std(self, bias: Any = False, numeric_only: bool = False) -> Any:
        return self._compute(lambda values, rows: np.sqrt(self._covariances(values, values, bias)), numeric_only)

    def cov(self, other: Any = None, pairwise: Any = None, bias: Any = False, numeric_only: bool = False) -> Any:
        return self._of_pairs(lambda x, y, rows: self._covariances(x, y, bias), other, pairwise, numeric_only)

    def corr(self, other: Any = None, pairwise: Any = None, numeric_only: bool = False) -> Any:
        return self._of_pairs(
            lambda x, y, rows: (
                self._covariances(x, y, True) / np.sqrt(self._covariances(x, x, True) * self._covariances(y, y, True))
            ),
            other,
            pairwise,
            numeric_only,
        )
