"""Random choices of rows, which draw from numpy as pandas does, so that a seed gives the same rows."""

from _pandas_build import make_column
from _pandas_support import is_integer, np, pd

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def random_source(state: Any) -> Any:
    if state is None:
        return np.random
    if is_integer(state) or isinstance(state, (list, np.ndarray)):
        return np.random.RandomState(state)
    if not hasattr(state, "choice"):
        raise ValueError(
            "random_state must be an integer, array-like, a BitGenerator, Generator, a numpy RandomState, or None"
        )
    return state


def sample_weights(table: Any, weights: Any, axis: Any) -> Any:
    if weights is None:
        return None
    if isinstance(weights, str):
        if table.ndim == 1 or axis:
            raise ValueError("Strings can only be passed to weights when sampling from rows on a DataFrame")
        weights = table[weights]
    if isinstance(weights, pd.Series):
        weights = weights.reindex(table._axis(axis))
    values = make_column(weights).floats()
    if len(values) != len(table._axis(axis)):
        raise ValueError("Weights and axis to be sampled must be of same length")
    if np.isinf(values).any():
        raise ValueError("weight vector may not include `inf` values")
    if (values < 0).any():
        raise ValueError("weight vector many not include negative values")
    return np.where(np.isnan(values), 0.0, values)


def sample_positions(length: Any, n: Any, frac: Any, replace: Any, weights: Any, source: Any) -> Any:
    if n is not None and frac is not None:
        raise ValueError("Please enter a value for `frac` OR `n`, not both")
    if (n or frac or 0) < 0:
        raise ValueError(
            f"A negative number of rows requested. Please provide `{'n' if frac is None else 'frac'}` >= 0."
        )
    if n is not None and n % 1:
        raise ValueError("Only integers accepted as `n` values")
    if frac is not None and frac > 1 and not replace:
        raise ValueError("Replace has to be set to `True` when upsampling the population `frac` > 1.")
    size = round(frac * length) if frac is not None else 1 if n is None else int(n)
    if weights is not None:
        if not weights.sum():
            raise ValueError("Invalid weights: weights sum to zero")
        weights = weights / weights.sum()
        if not replace and size * weights.max() > 1:
            raise ValueError(
                "Weighted sampling cannot be achieved with replace=False. Either set replace=True or use "
                "smaller weights. See the docstring of sample for details."
            )
    return source.choice(length, size=size, replace=replace, p=weights).astype("int64")
