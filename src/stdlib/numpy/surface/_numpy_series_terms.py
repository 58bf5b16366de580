"""What the series of `numpy.polynomial` share: arrays of coefficients with the lowest degree first."""

from operator import index

from _numpy_axes import as_1d
from _numpy_polynomials import check_samples
from _numpy_support import Array, ArrayLike, np, warn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__: list[str] = []


def trimmed(terms: Array) -> Array:
    """The terms without the zeros of highest degree."""
    end = len(terms)
    while end > 1 and terms[end - 1] == 0:
        end -= 1
    return terms[:end]


def as_series(*given: ArrayLike, trim: bool = True) -> list[Array]:
    """Copies in one inexact dtype, or of objects."""
    arrays = [as_1d(one) for one in given]
    for a in arrays:
        if not a.size:
            raise ValueError("Coefficient array is empty")
        if a.ndim != 1:
            raise ValueError("Coefficient array is not 1-d")
    kinds = {a.dtype.kind for a in arrays}
    if "O" not in kinds and not kinds <= set("iufc"):
        raise ValueError("Coefficient arrays have no common type")
    dtype = object if "O" in kinds else np.common_type(*arrays)
    return [np.array(trimmed(a) if trim else a, dtype) for a in arrays]


def inexact(c: ArrayLike) -> Array:
    """A copy of coefficients of any shape, in which integers are floats."""
    c = np.array(c, ndmin=1)
    return c.astype(float) if c.dtype.kind in "iub" else c


def operands(x: Any, c: ArrayLike, tensor: bool) -> tuple[Any, Array]:
    """Points and coefficients, shaped so that with `tensor` every series meets every point."""
    x, terms = np.asarray(x) if isinstance(x, tuple | list) else x, inexact(c)
    return x, terms.reshape(terms.shape + (1,) * x.ndim) if tensor and isinstance(x, np.ndarray) else terms


def whole_number(value: Any, what: str) -> int:
    try:
        return index(value)
    except TypeError:
        raise TypeError(f"{what} must be an integer, received {value}") from None


def added(c1: ArrayLike, c2: ArrayLike, sign: int = 1) -> Array:
    first, second = as_series(c1, c2)
    second = second if sign > 0 else -second
    longer, shorter = (first, second) if len(first) > len(second) else (second, first)
    longer[: len(shorter)] += shorter
    return trimmed(longer)


def without_small_terms(c: ArrayLike, tol: float) -> Array:
    if tol < 0:
        raise ValueError("tol must be non-negative")
    [terms] = as_series(c)
    large = (abs(terms) > tol).nonzero()[0]
    return terms[: large[-1] + 1].copy() if len(large) else terms[:1] * 0


def raised(multiply: Any, c: ArrayLike, power: Any, most: int | None) -> Array:
    [terms] = as_series(c)
    if int(power) != power or power < 0:
        raise ValueError("Power must be a non-negative integer.")
    if most is not None and power > most:
        raise ValueError("Power is too large")
    product = terms if power else np.ones(1, terms.dtype)
    for _ in range(int(power) - 1):
        product = multiply(product, terms)
    return product


def from_roots(line: Any, multiply: Any, roots: ArrayLike) -> Array:
    """The product of the roots' linear factors, taken pairwise so that rounding errors stay small."""
    if not len(roots):
        return np.ones(1)
    factors = [line(-root, 1) for root in np.sort(as_series(roots, trim=False)[0])]
    while len(factors) > 1:
        half = len(factors) // 2
        products = [multiply(factors[at], factors[at + half]) for at in range(half)]
        if len(factors) % 2:
            products[0] = multiply(products[0], factors[-1])
        factors = products
    return factors[0]


def fitted(vander: Any, x: ArrayLike, y: ArrayLike, deg: Any, rcond: float | None, full: bool, w: ArrayLike) -> Any:
    """The series that fits the points best. `deg` is its degree, or lists the degrees of its terms."""
    x, y, degrees = np.asarray(x) + 0.0, np.asarray(y) + 0.0, np.asarray(deg)
    if degrees.ndim > 1 or degrees.dtype.kind not in "iu" or not degrees.size:
        raise TypeError("deg must be an int or non-empty 1-D array of int")
    if degrees.min() < 0:
        raise ValueError("expected deg >= 0")
    check_samples(x, y)
    highest = int(degrees.max())
    degrees = np.sort(degrees) if degrees.ndim else np.arange(highest + 1)
    rows, targets = vander(x, highest).T[degrees], y.T
    if w is not None:
        w = np.asarray(w) + 0.0
        if w.ndim != 1:
            raise TypeError("expected 1D vector for w")
        if len(w) != len(x):
            raise TypeError("expected x and w to have same length")
        rows, targets = rows * w, targets * w
    rcond = len(x) * np.finfo(x.dtype).eps if rcond is None else rcond
    scale = np.sqrt((rows.real**2 + rows.imag**2).sum(1))
    scale[scale == 0] = 1
    found, residuals, rank, singular = np.linalg.lstsq(rows.T / scale, targets.T, rcond)
    terms = np.zeros((highest + 1, *found.shape[1:]), found.dtype)
    terms[degrees] = (found.T / scale).T
    if full:
        return terms, [residuals, rank, singular, rcond]
    if rank != len(degrees):
        warn("The fit may be poorly conditioned", np.exceptions.RankWarning)
    return terms


def at_points(value: Any, c: ArrayLike, points: Any) -> Any:
    """A series in several variables, at points whose coordinates are given as one array for each."""
    points = [np.asarray(one) for one in points]
    if len({one.shape for one in points}) > 1:
        raise ValueError({2: "x, y", 3: "x, y, z"}.get(len(points), "ordinates") + " are incompatible")
    for at, one in enumerate(points):
        c = value(one, c, not at)
    return c


def on_grid(value: Any, c: ArrayLike, lines: Any) -> Any:
    for line in lines:
        c = value(line, c)
    return c


def product_vander(vander: Any, points: Any, degrees: Any) -> Array:
    """The Vandermonde matrix of a series in several variables."""
    if len(degrees) != len(points):
        raise ValueError(f"Expected {len(points)} dimensions of degrees, got {len(degrees)}")
    product = None
    for one, degree in zip(np.asarray(points) + 0.0, degrees, strict=True):
        factor = vander(one, degree)
        product = factor if product is None else product[..., None] * factor[..., None, :]
        product = product.reshape(*factor.shape[:-1], -1)
    return product


def integrated(step: Any, value: Any, c: ArrayLike, m: int, k: Any, lbnd: Any, scl: Any, axis: int) -> Array:
    """An antiderivative of order `m`. `step` gives one without regard to its constant."""
    terms, constants = inexact(c), list(k) if np.iterable(k) else [k]
    if whole_number(m, "the order of integration") < 0:
        raise ValueError("The order of integration must be non-negative")
    if len(constants) > m:
        raise ValueError("Too many integration constants")
    for name, one in (("lbnd", lbnd), ("scl", scl)):
        if np.ndim(one):
            raise ValueError(f"{name} must be a scalar.")
    terms = np.moveaxis(terms, whole_number(axis, "the axis"), 0)
    for constant in constants + [0] * (m - len(constants)):
        terms *= scl
        if len(terms) == 1 and np.all(terms[0] == 0):
            terms[0] += constant
        else:
            terms = step(terms)
            terms[0] += constant - value(lbnd, terms)
    return np.moveaxis(terms, 0, axis)


def derived(step: Any, c: ArrayLike, m: int, scl: Any, axis: int) -> Array:
    """A derivative of order `m`. `step` gives one of the first order."""
    if whole_number(m, "the order of derivation") < 0:
        raise ValueError("The order of derivation must be non-negative")
    terms = np.moveaxis(inexact(c), whole_number(axis, "the axis"), 0)
    if m >= len(terms):
        return np.moveaxis(terms[:1] * 0, 0, axis)
    for _ in range(m):
        terms *= scl
        terms = step(terms)
    return np.moveaxis(terms, 0, axis)
