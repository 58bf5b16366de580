"""`RandomState`, whose sequences numpy has frozen. One of them is behind the functions of `numpy.random`."""

from _numpy_random_laws import (
    Distributions,
    check_axes_are_known,
    check_chances,
    checked_moments,
    counts_of,
    normalized_rows,
    report_covariance,
    shape_of,
    vector_of,
)
from _numpy_random_picking import checked_chances, distinct_weighted_indices, integers, shuffle, weighted_indices
from _numpy_random_sources import MT19937, BitGenerator
from _numpy_streams import bounded, draw, multinomial, new_stream, orders, seed_twister, set_spares, spares
from _numpy_support import Array, ArrayLike, DTypeLike, Shape, np, warn
from _sandbox import random_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _key_of(seed: Any) -> Any:
    """One 32-bit word, or an array of them."""
    if seed is None:
        return np.frombuffer(random_bytes(32), np.uint32)
    if hasattr(seed, "squeeze"):
        seed = seed.squeeze()
    if isinstance(seed, int):
        is_in_range = 0 <= seed < 2**32
    else:
        seed = np.asarray(seed)
        if seed.size == 0:
            raise ValueError("Seed must be non-empty")
        if seed.ndim > 0 or seed.dtype.kind not in "iu":
            seed = seed.astype(np.int64, casting="safe")
        if seed.ndim > 1:
            raise ValueError("Seed array must be 1-d")
        is_in_range = ((seed >= 0) & (seed < 2**32)).all()
    if not is_in_range:
        raise ValueError("Seed must be between 0 and 2**32 - 1")
    return seed


class RandomState(Distributions):
    """Draws from a Mersenne Twister, or from the bit generator that is given as the seed."""

    __module__ = "numpy.random.mtrand"

    _is_legacy = True

    def __init__(self, seed: Any = None) -> None:
        if isinstance(seed, BitGenerator):
            self._bit_generator, self._stream = seed, seed._stream
            return
        self._bit_generator = MT19937.__new__(MT19937)
        self._bit_generator._stream = self._stream = new_stream()
        seed_twister(self._stream, _key_of(seed))

    def __getstate__(self) -> Any:
        return self.get_state(legacy=False)

    def __setstate__(self, state: Any) -> None:
        self.set_state(state)

    def __reduce__(self) -> tuple[Any, ...]:
        return RandomState, (self._bit_generator,), self.__getstate__()

    def seed(self, seed: Any = None) -> None:
        """Restarts from an integer or an array of them; for None, from the host's randomness."""
        if not isinstance(self._bit_generator, MT19937):
            raise TypeError("can only re-seed a MT19937 BitGenerator")
        seed_twister(self._stream, _key_of(seed))
        self._bit_generator._seed_seq = None

    def get_state(self, legacy: bool = True) -> Any:
        """What `set_state` takes: a tuple, or else a dict."""
        normal = spares(self._stream)[2]
        state = self._bit_generator.state | {"has_gauss": int(normal is not None), "gauss": normal or 0.0}
        if legacy and isinstance(self._bit_generator, MT19937):
            return "MT19937", state["state"]["key"], state["state"]["pos"], state["has_gauss"], state["gauss"]
        if legacy:
            warn(
                "get_state and legacy can only be used with the MT19937 BitGenerator. "
                "To silence this warning, set `legacy` to False."
            )
        return state

    def set_state(self, state: Any) -> None:
        """Goes back to where `get_state` was called."""
        if not isinstance(state, dict):
            if not isinstance(state, (tuple, list)):
                raise TypeError("state must be a dict or a tuple.")
            if state[0] != "MT19937":
                raise ValueError("set_state can only be used with legacy MT19937 state instances.")
            pending = dict(zip(("has_gauss", "gauss"), state[3:], strict=False))
            state = {"bit_generator": state[0], "state": {"key": state[1], "pos": state[2]}, **pending}
        if "bit_generator" not in state or "state" not in state:
            raise ValueError("state dictionary is not valid.")
        self._bit_generator.state = state
        has_half, half, _ = spares(self._stream)
        set_spares(self._stream, has_half, half, state.get("gauss", 0.0) if state.get("has_gauss") else None)

    def random_sample(self, size: Shape = None) -> Any:
        """Floats in [0, 1)."""
        return draw(self._stream, True, "random", size)

    def random(self, size: Shape = None) -> Any:
        """Floats in [0, 1)."""
        return draw(self._stream, True, "random", size)

    def rand(self, *args: int) -> Any:
        """Floats in [0, 1), in an array of these lengths."""
        return draw(self._stream, True, "random", args or None)

    def randn(self, *args: int) -> Any:
        """Standard normal floats, in an array of these lengths."""
        return draw(self._stream, True, "standard_normal", args or None)

    def standard_normal(self, size: Shape = None) -> Any:
        """The normal distribution of mean 0 and deviation 1."""
        return draw(self._stream, True, "standard_normal", size)

    def standard_exponential(self, size: Shape = None) -> Any:
        """The exponential distribution of mean 1."""
        return draw(self._stream, True, "standard_exponential", size)

    def standard_gamma(self, shape: ArrayLike, size: Shape = None) -> Any:
        """The gamma distribution of scale 1."""
        return draw(self._stream, True, "standard_gamma", size, (shape,))

    def negative_binomial(self, n: ArrayLike, p: ArrayLike, size: Shape = None) -> Any:
        """The number of failures before `n` successes."""
        return draw(self._stream, True, "legacy_negative_binomial", size, (n, p))

    def randint(self, low: ArrayLike, high: ArrayLike = None, size: Shape = None, dtype: DTypeLike = int) -> Any:
        """Integers from `low` up to `high`, or from 0 up to `low`."""
        if high is None:
            low, high = 0, low
        if dtype is int and type(low) is int and type(high) is int and -(2**62) <= low < high <= 2**62:
            return bounded(self._stream, True, 64, size, low, high - low - 1)
        return integers(self._stream, True, low, high, size, dtype, False)

    def random_integers(self, low: int, high: int | None = None, size: Shape = None) -> Any:
        """Integers from `low` to `high`, or from 1 to `low`, inclusive."""
        if high is None:
            low, high = 1, low
        warn(f"This function is deprecated. Please call randint({low}, {high} + 1) instead", DeprecationWarning)
        return self.randint(low, int(high) + 1, size, np.int64)

    def tomaxint(self, size: Shape = None) -> Any:
        """Integers from 0 to the largest `int64`."""
        bits = bounded(self._stream, True, 64, shape_of(size), 0, -1) >> 1 & 2**63 - 1
        return int(bits) if size is None else bits

    def choice(self, a: ArrayLike, size: Shape = None, replace: bool = True, p: ArrayLike = None) -> Any:
        """Items of a vector, or integers below `a`, with the probabilities `p`."""
        items = np.asarray(a)
        if items.ndim > 1:
            raise ValueError("a must be 1-dimensional")
        population = len(items) if items.ndim else items.item()
        if not isinstance(population, int):
            raise ValueError("a must be 1-dimensional or an integer")
        count = 1 if size is None else int(np.prod(size))
        if population <= 0 and count != 0:
            fault = "'a' cannot be empty" if items.ndim else "a must be greater than 0"
            raise ValueError(f"{fault} unless no samples are taken")
        chances = None if p is None else checked_chances(p, population, True)
        if replace:
            picked = self.randint(0, population, size) if p is None else weighted_indices(self._stream, chances, size)
        elif count > population:
            raise ValueError("Cannot take a larger sample than population when 'replace=False'")
        elif count < 0:
            raise ValueError("Negative dimensions are not allowed")
        elif p is None:
            picked = orders(self._stream, population)[:count].reshape(shape_of(size))
        else:
            picked = distinct_weighted_indices(self._stream, chances, count).reshape(shape_of(size))
        if size is None:
            return items[int(picked)] if items.ndim else int(picked)
        picked = np.asarray(picked)
        return items[picked.ravel()].reshape(picked.shape) if items.ndim else picked

    def shuffle(self, x: Any) -> None:
        """Reorders a sequence, or the rows of an array, in place."""
        shuffle(self._stream, x, 0)

    def permutation(self, x: ArrayLike) -> Array:
        """A shuffled copy, or a shuffled range."""
        if isinstance(x, (int, np.integer)):
            return orders(self._stream, max(int(x), 0))
        items = np.asarray(x)
        if items.ndim == 0:
            raise IndexError("x must be an integer or at least 1-dimensional")
        return items[orders(self._stream, len(items))]

    def multinomial(self, n: int, pvals: ArrayLike, size: Shape = None) -> Array:
        """How often each outcome comes in `n` trials."""
        if np.ndim(pvals) == 0:
            raise TypeError("pvals must be a 1-d sequence")
        chances = vector_of(pvals)
        check_chances(chances)
        if n < 0:
            raise ValueError("n < 0")
        return multinomial(self._stream, True, np.broadcast_to(counts_of(int(n)), shape_of(size)), chances)

    def dirichlet(self, alpha: ArrayLike, size: Shape = None) -> Array:
        """Vectors of fractions that sum to 1."""
        shapes = vector_of(alpha)
        if (shapes <= 0).any():
            raise ValueError("alpha <= 0")
        return normalized_rows(self.standard_gamma(shapes, (*shape_of(size), len(shapes))))

    def multivariate_normal(
        self, mean: ArrayLike, cov: ArrayLike, size: Shape = None, check_valid: str = "warn", tol: float = 1e-8
    ) -> Array:
        """Normal vectors with this mean and covariance."""
        mean, cov = checked_moments(mean, cov, check_valid)
        check_axes_are_known(cov, "svd")
        standard = self.standard_normal((*shape_of(size), len(mean)))
        _, variances, axes = np.linalg.svd(cov)
        report_covariance(np.allclose((axes.T * variances) @ axes, cov, tol, tol), check_valid)
        spread = standard.reshape(-1, len(mean)) @ (np.sqrt(variances)[:, None] * axes)
        return (spread + mean).reshape(standard.shape)
