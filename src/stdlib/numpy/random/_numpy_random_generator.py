"""`Generator`, which `default_rng` makes."""

from _numpy import normalize_axis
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
from _numpy_random_sources import BitGenerator
from _numpy_streams import bounded, distinct, draw, multinomial, orders
from _numpy_support import Array, ArrayLike, DTypeLike, Shape, np, unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self

_FLOAT64 = np.float64
_INT64 = np.int64
_LARGEST_POISSON_MEAN = 9.223372006484771e18


class Generator(Distributions):
    """Draws from a bit generator, with quicker algorithms than `RandomState` has."""

    __module__ = "numpy.random._generator"

    def __init__(self, bit_generator: BitGenerator) -> None:
        if not isinstance(bit_generator, BitGenerator):
            raise AttributeError(f"'{type(bit_generator).__name__}' object has no attribute 'capsule'")
        self._bit_generator, self._stream = bit_generator, bit_generator._stream

    def __reduce__(self) -> tuple[Any, ...]:
        return Generator, (self._bit_generator,)

    @property
    def bit_generator(self) -> Any:
        return self._bit_generator

    def spawn(self, n_children: int) -> list[Self]:
        """New generators that are independent of this one and of each other."""
        return [type(self)(source) for source in self._bit_generator.spawn(n_children)]

    def _floats(self, law: str, size: Shape, dtype: DTypeLike, out: Array, parameters: tuple[Any, ...] = ()) -> Any:
        """Draws in either precision, perhaps into an array."""
        dtype = np.dtype(dtype)
        if dtype not in (np.float32, np.float64):
            raise TypeError(f"Unsupported dtype {dtype!r} for {law.replace('inverse', 'standard')}")
        law += "32" if dtype == np.float32 else ""
        if out is None:
            drawn = draw(self._stream, False, law, size, parameters)
            return float(dtype.type(drawn)) if isinstance(drawn, float) else drawn.astype(dtype, copy=False)
        if not (out.flags.writeable and (out.flags.c_contiguous or out.flags.f_contiguous)):
            raise ValueError("Supplied output array must be contiguous, writable, aligned, and in machine byte-order.")
        if out.dtype != dtype:
            raise TypeError(f"Supplied output array has the wrong type. Expected {dtype}, got {out.dtype}")
        if size is not None and shape_of(size) != out.shape:
            raise ValueError("size must match out.shape when used together")
        # It is filled in the order in which it lies in memory.
        places = out if out.flags.c_contiguous else out.T
        places[...] = draw(self._stream, False, law, places.shape, parameters)
        return out

    def random(self, size: Shape = None, dtype: DTypeLike = _FLOAT64, out: Array = None) -> Any:
        """Floats in [0, 1)."""
        if dtype is _FLOAT64 and out is None:
            return draw(self._stream, False, "random", size)
        return self._floats("random", size, dtype, out)

    def standard_normal(self, size: Shape = None, dtype: DTypeLike = _FLOAT64, out: Array = None) -> Any:
        """The normal distribution of mean 0 and deviation 1."""
        if dtype is _FLOAT64 and out is None:
            return draw(self._stream, False, "standard_normal", size)
        return self._floats("standard_normal", size, dtype, out)

    def standard_exponential(
        self, size: Shape = None, dtype: DTypeLike = _FLOAT64, method: str = "zig", out: Array = None
    ) -> Any:
        """The exponential distribution of mean 1."""
        return self._floats("standard_exponential" if method == "zig" else "inverse_exponential", size, dtype, out)

    def standard_gamma(
        self, shape: ArrayLike, size: Shape = None, dtype: DTypeLike = _FLOAT64, out: Array = None
    ) -> Any:
        """The gamma distribution of scale 1."""
        return self._floats("standard_gamma", size, dtype, out, (shape,))

    def negative_binomial(self, n: ArrayLike, p: ArrayLike, size: Shape = None) -> Any:
        """The number of failures before `n` successes."""
        successes, chance = np.asarray(n, np.float64), np.asarray(p, np.float64)
        is_valid = (successes > 0).all() and (chance > 0).all()
        if is_valid and ((1 - chance) / chance * (successes + 10 * np.sqrt(successes)) > _LARGEST_POISSON_MEAN).any():
            raise ValueError("n too large or p too small, see Generator.negative_binomial Notes")
        return draw(self._stream, False, "negative_binomial", size, (successes, chance))

    def integers(
        self,
        low: ArrayLike,
        high: ArrayLike = None,
        size: Shape = None,
        dtype: DTypeLike = _INT64,
        endpoint: bool = False,
    ) -> Any:
        """Integers from `low` up to `high`, or from 0 up to `low`. With `endpoint`, the upper bound counts."""
        if high is None:
            low, high = 0, low
        if dtype is _INT64 and type(low) is int and type(high) is int and -(2**61) <= low < high <= 2**61:
            drawn = bounded(self._stream, False, 64, size, low, high - low - (0 if endpoint else 1))
            return _INT64(drawn) if size is None else drawn
        return integers(self._stream, False, low, high, size, dtype, bool(endpoint))

    def choice(
        self,
        a: ArrayLike,
        size: Shape = None,
        replace: bool = True,
        p: ArrayLike = None,
        axis: int = 0,
        shuffle: bool = True,
    ) -> Any:
        """Items of an array along an axis, or integers below `a`, with the probabilities `p`."""
        items = np.asarray(a)
        population = items.shape[axis] if items.ndim else items.item()
        if not isinstance(population, int):
            raise ValueError(f"a must be a sequence or an integer, not {type(a)}")
        count = 1 if size is None else int(np.prod(size))
        if population <= 0 and count != 0:
            fault = "a cannot be empty" if items.ndim else "a must be a positive integer"
            raise ValueError(f"{fault} unless no samples are taken")
        chances = None if p is None else checked_chances(p, population, False)
        if replace:
            picked = self.integers(0, population, size) if p is None else weighted_indices(self._stream, chances, size)
        elif count > population:
            raise ValueError("Cannot take a larger sample than population when replace is False")
        elif p is None or count < 0:
            picked = distinct(self._stream, population, count, shuffle).reshape(shape_of(size))
        else:
            picked = distinct_weighted_indices(self._stream, chances, count).reshape(shape_of(size))
        if size is None:
            return items.take(int(picked), axis) if items.ndim else int(picked)
        picked = np.asarray(picked)
        if items.ndim == 1:
            return items[picked.ravel()].reshape(picked.shape)
        return items.take(picked, axis) if items.ndim else picked

    def shuffle(self, x: Any, axis: int = 0) -> None:
        """Reorders a sequence, or an array's slices along an axis, in place."""
        is_shaped = isinstance(x, np.ndarray) and x.ndim > 0
        shuffle(self._stream, x, normalize_axis(axis, x.ndim) if is_shaped else axis)

    def permutation(self, x: ArrayLike, axis: int = 0) -> Array:
        """A copy whose slices along an axis are shuffled, or a shuffled range."""
        if isinstance(x, (int, np.integer)):
            return orders(self._stream, max(int(x), 0))
        items = np.asarray(x)
        axis = normalize_axis(axis, items.ndim)
        return items.take(orders(self._stream, items.shape[axis]), axis)

    def permuted(self, x: ArrayLike, *, axis: int | None = None, out: Array = None) -> Array:
        """A copy in which each line along an axis is shuffled on its own."""
        items = np.asarray(x)
        if out is None:
            out = items.copy(order="K")
        elif not isinstance(out, np.ndarray):
            raise TypeError("out must be a numpy array")
        elif out.shape != items.shape:
            raise ValueError("out must have the same shape as x")
        else:
            np.copyto(out, items, casting="safe")
        if axis is None:
            places = out.T if out.flags.f_contiguous else out
            places[...] = places.ravel()[orders(self._stream, len(out) if out.ndim < 2 else out.size)].reshape(
                places.shape
            )
        else:
            lines = np.moveaxis(out, normalize_axis(axis, out.ndim), -1)
            lines[...] = np.take_along_axis(lines, orders(self._stream, lines.shape), -1)
        return out

    def multinomial(self, n: ArrayLike, pvals: ArrayLike, size: Shape = None) -> Array:
        """How often each outcome comes in `n` trials."""
        trials, chances = np.asarray(counts_of(n)), np.asarray(pvals, np.float64)
        if chances.ndim == 0 or chances.shape[-1] == 0:
            raise ValueError(
                "pvals must have at least 1 dimension and the last dimension of pvals must be greater than 0."
            )
        check_chances(chances)
        if (trials < 0).any():
            raise ValueError("n < 0")
        shape = np.broadcast_shapes(trials.shape, chances.shape[:-1], shape_of(size))
        if size is not None and shape != shape_of(size):
            raise ValueError(
                f"Output size {shape_of(size)} is not compatible with broadcast dimensions of inputs {shape}."
            )
        rows = np.broadcast_to(chances, (*shape, chances.shape[-1])) if chances.ndim > 1 else chances
        return multinomial(self._stream, False, np.broadcast_to(trials, shape), rows)

    def dirichlet(self, alpha: ArrayLike, size: Shape = None) -> Array:
        """Vectors of fractions that sum to 1."""
        shapes = vector_of(alpha)
        if (shapes < 0).any():
            raise ValueError("alpha < 0")
        if not (len(shapes) and shapes.max() < 0.1):
            return normalized_rows(self.standard_gamma(shapes, (*shape_of(size), len(shapes))))
        # Gamma draws of small shapes underflow, so a stick is broken: each fraction is a beta draw of what is left.
        fractions = np.zeros((*shape_of(size), len(shapes)))
        later = shapes[::-1].cumsum()[::-1]
        if later[0] > 0:
            count = min(int(np.count_nonzero(later)), len(shapes) - 1)
            parameters = shapes[:count], later[1 : count + 1]
            cuts = draw(self._stream, False, "unchecked_beta", (*shape_of(size), count), parameters)
            fractions[..., 0] = 1
            fractions[..., 1 : count + 1] = (1 - cuts).cumprod(axis=-1)
            fractions[..., :count] *= cuts
        return fractions

    def multivariate_normal(
        self,
        mean: ArrayLike,
        cov: ArrayLike,
        size: Shape = None,
        check_valid: str = "warn",
        tol: float = 1e-8,
        *,
        method: str = "svd",
    ) -> Array:
        """Normal vectors with this mean and covariance."""
        if method not in ("eigh", "svd", "cholesky"):
            raise ValueError("method must be one of {'eigh', 'svd', 'cholesky'}")
        mean, cov = checked_moments(mean, cov, check_valid)
        check_axes_are_known(cov, method)
        standard = self.standard_normal((*shape_of(size), len(mean)))
        if method == "cholesky":
            factor = np.linalg.cholesky(cov)
        elif method == "eigh":
            variances, axes = np.linalg.eigh(cov)
            report_covariance(not (variances < -tol).any(), check_valid)
            factor = axes * np.sqrt(abs(variances))
        else:
            axes, variances, rows = np.linalg.svd(cov)
            report_covariance(np.allclose((rows.T * variances) @ rows, cov, tol, tol), check_valid)
            factor = axes * np.sqrt(variances)
        return (mean + standard.reshape(-1, len(mean)) @ factor.T).reshape(standard.shape)

    def multivariate_hypergeometric(
        self, colors: ArrayLike, nsample: int, size: Shape = None, method: str = "marginals"
    ) -> Array:
        """How many items of each colour are among `nsample` that are taken without replacement."""
        if method == "count":
            raise unsupported("multivariate_hypergeometric with method='count'")
        if method != "marginals":
            raise ValueError('method must be "count" or "marginals".')
        if not isinstance(nsample, (int, np.integer)):
            raise ValueError("nsample must be an integer")
        if nsample < 0:
            raise ValueError("nsample must be nonnegative.")
        colors = np.asarray(colors)
        if colors.ndim != 1 or (colors.size and (colors.dtype.kind not in "iu" or colors.min() < 0)):
            raise ValueError(
                f"colors must be a one-dimensional sequence of nonnegative integers not exceeding {2**63 - 1}."
            )
        counts = colors.tolist()
        total = sum(counts)
        if total >= 10**9:
            raise ValueError(f'When method is "marginals", sum(colors) must be less than {10**9}.')
        if nsample > total:
            raise ValueError("nsample > sum(colors)")
        taken = np.zeros((*shape_of(size), len(counts)), np.int64)
        takes_the_rest = nsample > total // 2
        for row in taken.reshape(-1, len(counts)) if taken.size else ():
            wanted, others = int(total - nsample if takes_the_rest else nsample), total
            for color, count in enumerate(counts[:-1]):
                if wanted:
                    others -= count
                    row[color] = found = draw(self._stream, False, "hypergeometric", None, (count, others, wanted))
                    wanted -= found
            row[-1] = wanted
        return colors.astype(np.int64) - taken if takes_the_rest else taken
