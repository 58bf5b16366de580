"""Polynomials as arrays of coefficients with the highest power first, and the class `poly1d`."""

from _numpy_axes import as_1d
from _numpy_support import Array, ArrayLike, DTypeLike, np, warn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "poly", "poly1d", "polyadd", "polyder", "polydiv", "polyfit", "polyint", "polymul", "polysub", "polyval", "roots",
]  # fmt: skip


def _like(coefficients: Array, *operands: Any) -> Any:
    """A `poly1d` if one of the operands is."""
    return poly1d(coefficients) if any(isinstance(one, poly1d) for one in operands) else coefficients


def _without_leading_zeros(coefficients: Array) -> Array:
    filled = (coefficients != 0).nonzero()[0]
    return coefficients[filled[0] :] if len(filled) else np.zeros(1, coefficients.dtype)


def real_if_exact(values: Array) -> Array:
    return values.real if values.dtype.kind == "c" and not values.imag.any() else values


def poly(seq_of_zeros: ArrayLike) -> Any:
    """The polynomial that has the given roots, or a square matrix's characteristic polynomial."""
    zeros = as_1d(seq_of_zeros)
    if zeros.ndim == 2 and zeros.shape[0] == zeros.shape[1] != 0:
        zeros = real_if_exact(np.linalg.eigvals(zeros))
    elif zeros.ndim != 1:
        raise ValueError("input must be 1d or non-empty square 2d array.")
    elif zeros.dtype.kind not in "fcO":
        zeros = zeros.astype(float)
    if not len(zeros):
        return 1.0
    product = np.ones(1, zeros.dtype)
    for zero in zeros:
        product = np.convolve(product, np.array([1, -zero], zeros.dtype))
    if zeros.dtype.kind == "c" and (np.sort(zeros) == np.sort(zeros.conj())).all():
        return product.real.copy()
    return product


def roots(p: ArrayLike) -> Array:
    """The roots, as the eigenvalues of the companion matrix."""
    p = as_1d(p)
    if p.ndim != 1:
        raise ValueError("Input must be a rank-1 array.")
    filled = p.nonzero()[0]
    if not len(filled):
        return np.array([])
    at_zero, p = len(p) - 1 - filled[-1], p[filled[0] : filled[-1] + 1]
    p = p if p.dtype.kind in "fc" else p.astype(float)
    found = np.array([])
    if len(p) > 1:
        companion = np.eye(len(p) - 1, k=-1, dtype=p.dtype)
        companion[0] = -p[1:] / p[0]
        found = np.linalg.eigvals(companion)
        found = found if p.dtype.kind == "c" else real_if_exact(found)
    return np.concatenate((found, np.zeros(at_zero, found.dtype)))


def polyval(p: ArrayLike, x: Any) -> Any:
    """The value at `x`, by Horner's rule."""
    if not isinstance(x, poly1d):
        x = np.asarray(x)
    value = 0 if isinstance(x, poly1d) else np.zeros_like(x)
    for coefficient in np.asarray(p):
        value = value * x + coefficient
    return value


def polyder(p: ArrayLike, m: int = 1) -> Any:
    """The `m`th derivative."""
    if int(m) < 0:
        raise ValueError("Order of derivative must be positive (see polyint)")
    terms = np.asarray(p)
    for _ in range(int(m)):
        terms = terms[:-1] * np.arange(len(terms) - 1, 0, -1)
    return _like(terms, p)


def polyint(p: ArrayLike, m: int = 1, k: ArrayLike = None) -> Any:
    """The `m`th antiderivative, with the constants `k`."""
    m = int(m)
    if m < 0:
        raise ValueError("Order of integral must be positive (see polyder)")
    constants = np.zeros(m) if k is None else as_1d(k)
    if len(constants) == 1 and m > 1:
        constants = constants[0] * np.ones(m)
    if len(constants) < m:
        raise ValueError("k must be a scalar or a rank-1 array of length 1 or >m.")
    terms = np.asarray(p)
    for at in range(m):
        terms = np.concatenate((terms / np.arange(len(terms), 0, -1), constants[at : at + 1]))
    return _like(terms, p)


def _aligned(a1: ArrayLike, a2: ArrayLike) -> list[Array]:
    pair = as_1d(a1), as_1d(a2)
    length = max(map(len, pair))
    return [np.concatenate((np.zeros(length - len(one), one.dtype), one)) if len(one) < length else one for one in pair]


def polyadd(a1: ArrayLike, a2: ArrayLike) -> Any:
    """The sum."""
    return _like(np.add(*_aligned(a1, a2)), a1, a2)


def polysub(a1: ArrayLike, a2: ArrayLike) -> Any:
    """The difference."""
    return _like(np.subtract(*_aligned(a1, a2)), a1, a2)


def polymul(a1: ArrayLike, a2: ArrayLike) -> Any:
    """The product."""
    return _like(np.convolve(poly1d(a1).coeffs, poly1d(a2).coeffs), a1, a2)


def polydiv(u: ArrayLike, v: ArrayLike) -> tuple[Any, Any]:
    """The quotient and the remainder."""
    rest, divisor = as_1d(u) + 0.0, as_1d(v) + 0.0
    rest = rest.astype(np.result_type(rest, divisor))
    scale, steps = 1.0 / divisor[0], len(rest) - len(divisor) + 1
    quotient = np.zeros(max(steps, 1), rest.dtype)
    for at in range(steps):
        quotient[at] = scale * rest[at]
        rest[at : at + len(divisor)] -= quotient[at] * divisor
    while len(rest) > 1 and abs(rest[0]) <= 1e-8:
        rest = rest[1:]
    return _like(quotient, u, v), _like(rest, u, v)


def check_samples(x: Array, y: Array) -> None:
    if x.ndim != 1:
        raise TypeError("expected 1D vector for x")
    if not x.size:
        raise TypeError("expected non-empty vector for x")
    if y.ndim not in (1, 2):
        raise TypeError("expected 1D or 2D array for y")
    if len(x) != len(y):
        raise TypeError("expected x and y to have same length")


def polyfit(
    x: ArrayLike,
    y: ArrayLike,
    deg: int,
    rcond: float | None = None,
    full: bool = False,
    w: ArrayLike = None,
    cov: bool | str = False,
) -> Any:
    """The polynomial of a degree that fits the points best by least squares."""
    count, x, y = int(deg) + 1, np.asarray(x) + 0.0, np.asarray(y) + 0.0
    if deg < 0:
        raise ValueError("expected deg >= 0")
    check_samples(x, y)
    rcond = len(x) * np.finfo(x.dtype).eps if rcond is None else rcond
    powers = np.vander(x, count)
    if w is not None:
        w = np.asarray(w) + 0.0
        if w.ndim != 1:
            raise TypeError("expected a 1-d array for weights")
        if len(w) != len(y):
            raise TypeError("expected w and y to have the same length")
        powers, y = powers * w[:, None], (y.T * w).T
    # Columns of one length make the problem better conditioned.
    scale = np.sqrt((powers * powers).sum(0))
    powers /= scale
    terms, residuals, rank, singular = np.linalg.lstsq(powers, y, rcond)
    terms = (terms.T / scale).T
    if full:
        return terms, residuals, rank, singular, rcond
    if rank != count:
        warn("Polyfit may be poorly conditioned", np.exceptions.RankWarning)
    if not cov:
        return terms
    unscaled = np.linalg.inv(np.dot(powers.T, powers)) / (scale[:, None] * scale)
    if cov != "unscaled" and len(x) <= count:
        raise ValueError("the number of data points must exceed order to scale the covariance matrix")
    factor = 1 if cov == "unscaled" else residuals / (len(x) - count)
    return terms, (unscaled if y.ndim == 1 else unscaled[..., None]) * factor


def _coefficient_text(value: Any) -> str:
    if value.imag == 0:
        return f"{float(value.real):.4g}"
    return f"{value.imag:.4g}j" if value.real == 0 else f"({value.real:.4g} + {value.imag:.4g}j)"


def _with_raised_powers(terms: list[tuple[str, int]]) -> str:
    """Terms in pairs of lines, with each power on the line above."""
    text = upper = lower = ""
    for term, power in terms:
        if power < 2:
            lower += term
            continue
        if len(lower) + len(term) + len(str(power)) - 1 > 70:
            text, upper, lower = f"{text}{upper}\n{lower}\n ", "", ""
        upper += " " * (len(term) - 1) + str(power)
        lower += term + " " * (len(str(power)) - 1)
    return f"{text}{upper}\n{lower}"


class poly1d:
    """A polynomial in one variable."""

    __hash__ = None  # type: ignore[assignment]

    def __init__(self, c_or_r: Any, r: bool = False, variable: str | None = None) -> None:
        if isinstance(c_or_r, poly1d):
            self._coeffs: Array = c_or_r._coeffs
            self._variable: str = variable or c_or_r._variable
            return
        coefficients = as_1d(poly(c_or_r) if r else c_or_r)
        if coefficients.ndim > 1:
            raise ValueError("Polynomial must be 1d only.")
        self._coeffs, self._variable = _without_leading_zeros(coefficients), "x" if variable is None else variable

    @property
    def coeffs(self) -> Array:
        return self._coeffs

    @coeffs.setter
    def coeffs(self, value: Array) -> None:
        if value is not self._coeffs:
            raise AttributeError("Cannot set attribute")

    @property
    def variable(self) -> str:
        return self._variable

    @property
    def order(self) -> int:
        return len(self._coeffs) - 1

    @property
    def roots(self) -> Array:
        return roots(self._coeffs)

    c = coef = coefficients = coeffs
    o = order
    r = roots

    def __array__(self, t: DTypeLike = None, copy: bool | None = None) -> Array:
        return np.asarray(self._coeffs, t, copy=copy)

    def __repr__(self) -> str:
        return f"poly1d({repr(self._coeffs)[6:-1]})"

    def __str__(self) -> str:
        terms: list[tuple[str, int]] = []
        for at, value in enumerate(self._coeffs.tolist()):
            text, power = _coefficient_text(value), self.order - at
            if text != "0":
                if terms:
                    text = f" - {text[1:]}" if text[0] == "-" else f" + {text}"
                terms.append((f"{text} {self._variable}" if power else text, power))
        upper, _, rest = _with_raised_powers(terms or [("0", 0)]).partition("\n")
        return f" {upper}\n{rest}"

    def __len__(self) -> int:
        return self.order

    def __call__(self, val: Any) -> Any:
        return polyval(self._coeffs, val)

    def __neg__(self) -> poly1d:
        return poly1d(-self._coeffs)

    def __pos__(self) -> poly1d:
        return self

    def __add__(self, other: Any) -> Any:
        return polyadd(self, poly1d(other))

    def __sub__(self, other: Any) -> Any:
        return polysub(self, poly1d(other))

    def __rsub__(self, other: Any) -> Any:
        return polysub(poly1d(other), self)

    def __mul__(self, other: Any) -> Any:
        return poly1d(self._coeffs * other) if np.isscalar(other) else polymul(self, other)

    __radd__ = __add__
    __rmul__ = __mul__

    def __truediv__(self, other: Any) -> Any:
        return poly1d(self._coeffs / other) if np.isscalar(other) else polydiv(self, poly1d(other))

    def __rtruediv__(self, other: Any) -> Any:
        return poly1d(other / self._coeffs) if np.isscalar(other) else polydiv(poly1d(other), self)

    def __pow__(self, val: Any) -> poly1d:
        if not np.isscalar(val) or int(val) != val or val < 0:
            raise ValueError("Power to non-negative integers only.")
        product = [1]
        for _ in range(val):
            product = polymul(self._coeffs, product)
        return poly1d(product)

    def __eq__(self, other: object) -> Any:
        if not isinstance(other, poly1d):
            return NotImplemented
        return self.order == other.order and (self._coeffs == other._coeffs).all()

    def __getitem__(self, val: int) -> Any:
        return self._coeffs[self.order - val] if 0 <= val <= self.order else self._coeffs.dtype.type(0)

    def __setitem__(self, key: int, val: Any) -> None:
        if key < 0:
            raise ValueError("Does not support negative powers.")
        if key > self.order:
            self._coeffs = np.concatenate((np.zeros(key - self.order, self._coeffs.dtype), self._coeffs))
        self._coeffs[self.order - key] = val

    def __iter__(self) -> Any:
        return iter(self._coeffs)

    def integ(self, m: int = 1, k: ArrayLike = 0) -> Any:
        return polyint(self, m, k)

    def deriv(self, m: int = 1) -> Any:
        return polyder(self, m)
