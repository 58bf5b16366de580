"""The base of the series classes of `numpy.polynomial`."""

from _numpy_series_terms import added, as_series, fitted, from_roots, raised, without_small_terms
from _numpy_support import Array, ArrayLike, np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self

__all__: list[str] = []

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_is_unicode = True


def use_unicode(flag: object) -> None:
    global _is_unicode
    _is_unicode = bool(flag)


def _saved_state() -> bool:
    return _is_unicode


def _restore_state(state: object) -> None:
    use_unicode(state)


def _mapping(old: Any, new: Any) -> tuple[Any, Any]:
    """The offset and scale that take one interval to another."""
    length = old[1] - old[0]
    return (old[1] * new[0] - old[0] * new[1]) / length, (new[1] - new[0]) / length


def _mapped(x: Any, old: Any, new: Any) -> Any:
    offset, scale = _mapping(old, new)
    return offset + scale * (np.asarray(x) if np.iterable(x) and not isinstance(x, Series) else x)


def _span_of(x: ArrayLike) -> Array:
    [x] = as_series(x, trim=False)
    if x.dtype.kind == "c":
        return np.array([complex(x.real.min(), x.imag.min()), complex(x.real.max(), x.imag.max())])
    return np.array([x.min(), x.max()])


def _number_text(x: Any, bracketed: bool = False) -> str:
    if not isinstance(x, float | np.floating):
        return str(x)
    options = np.get_printoptions()
    if not np.isfinite(x):
        return str(options["nanstr" if x != x else "infstr"])
    precision, fixed = options["precision"], options["floatmode"] == "fixed"
    style = {"unique": not fixed, "trim": "k" if fixed else "0", "sign": options["sign"] == "+"}
    if x and not 10 ** min(0, -(precision - 1) // 2) <= abs(x) < 1e8:
        text = np.format_float_scientific(x, precision, **style)
        return f"({text})" if bracketed else str(text)
    return str(np.format_float_positional(x, precision, **style))


class Series:
    """A sum of basis polynomials. Its argument is first taken from `domain` to `window`.

    A subclass gives the functions of its basis as static methods.
    """

    __hash__ = None  # type: ignore[assignment]
    __array_ufunc__ = None
    maxpower = 100
    domain: Array
    window: Array
    basis_name: str | None
    _line: Any
    _multiply: Any
    _divide: Any
    _value: Any
    _integral: Any
    _derivative: Any
    _vander: Any
    _roots: Any

    def __init__(self, coef: ArrayLike, domain: ArrayLike = None, window: ArrayLike = None, symbol: str = "x") -> None:
        [self.coef] = as_series(coef, trim=False)
        for name, interval in (("Domain", domain), ("Window", window)):
            if interval is not None and len(interval) != 2:
                raise ValueError(f"{name} has wrong number of elements.")
        [self.domain] = as_series(type(self).domain if domain is None else domain, trim=False)
        [self.window] = as_series(type(self).window if window is None else window, trim=False)
        if not isinstance(symbol, str):
            raise TypeError("Symbol must be a non-empty string")
        if not symbol.isidentifier():
            raise ValueError("Symbol string must be a valid Python identifier")
        self._symbol = symbol

    @property
    def symbol(self) -> str:
        return self._symbol

    def _with(self, coef: ArrayLike) -> Self:
        return type(self)(coef, self.domain, self.window, self._symbol)

    def has_samecoef(self, other: Series) -> bool:
        return bool(np.array_equal(self.coef, other.coef))

    def has_samedomain(self, other: Series) -> Any:
        return (self.domain == other.domain).all()

    def has_samewindow(self, other: Series) -> Any:
        return (self.window == other.window).all()

    def has_sametype(self, other: object) -> bool:
        return isinstance(other, type(self))

    def _terms_of(self, other: Any) -> Any:
        """The coefficients of an operand, or None if it cannot be one."""
        if not isinstance(other, Series):
            try:
                as_series(other)
            except ValueError:
                return None
            return other
        if not self.has_sametype(other):
            raise TypeError("Polynomial types differ")
        if not self.has_samedomain(other):
            raise TypeError("Domains differ")
        if not self.has_samewindow(other):
            raise TypeError("Windows differ")
        if self._symbol != other._symbol:
            raise ValueError("Polynomial symbols differ")
        return other.coef

    def __repr__(self) -> str:
        coef, domain, window = [repr(a)[6:-1] for a in (self.coef, self.domain, self.window)]
        return f"{type(self).__name__}({coef}, domain={domain}, window={window}, symbol='{self._symbol}')"

    def _term_text(self, degree: int, argument: str, unicode: bool) -> str:
        if self.basis_name is not None and unicode:
            return f"·{self.basis_name}{''.join([chr(0x2080 + int(digit)) for digit in str(degree)])}({argument})"
        if self.basis_name is not None:
            return f" {self.basis_name}_{degree}({argument})"
        power = "" if degree == 1 else str(degree).translate(_SUPERSCRIPTS) if unicode else f"**{degree}"
        return ("·" if unicode else " ") + argument + power

    def _text(self, unicode: bool) -> str:
        offset, scale = self.mapparms()
        argument = ("" if scale == 1 else _number_text(scale)) + self._symbol
        if offset != 0 or scale != 1:
            argument = f"({_number_text(offset)} + {argument})" if offset != 0 else f"({argument})"
        width = max(np.get_printoptions()["linewidth"], 1)
        lines = [_number_text(self.coef[0])]
        for degree in range(1, len(self.coef)):
            value = self.coef[degree]
            try:
                sign, size = ("+", _number_text(value, True)) if value >= 0 else ("-", _number_text(-value, True))
            except TypeError:
                sign, size = "+", str(value)
            term = size + self._term_text(degree, argument, unicode)
            if len(lines[-1]) + len(term) + (5 if degree < len(self.coef) - 1 else 3) >= width:
                lines[-1:] = f"{lines[-1]} {sign}", term
            else:
                lines[-1] += f" {sign} {term}"
        return "\n".join(lines)

    def __str__(self) -> str:
        return self._text(_is_unicode)

    def __format__(self, spec: str) -> str:
        if spec not in ("", "ascii", "unicode"):
            raise ValueError(
                f"Unsupported format string '{spec}' passed to {type(self)}.__format__. "
                "Valid options are 'ascii' and 'unicode'"
            )
        return self._text(spec == "unicode") if spec else str(self)

    def __call__(self, arg: Any) -> Any:
        return self._value(_mapped(arg, self.domain, self.window), self.coef)

    def __iter__(self) -> Any:
        return iter(self.coef)

    def __len__(self) -> int:
        return len(self.coef)

    def __neg__(self) -> Self:
        return self._with(-self.coef)

    def __pos__(self) -> Self:
        return self

    def __add__(self, other: Any) -> Any:
        terms = self._terms_of(other)
        return NotImplemented if terms is None else self._with(added(self.coef, terms))

    __radd__ = __add__

    def __sub__(self, other: Any) -> Any:
        terms = self._terms_of(other)
        return NotImplemented if terms is None else self._with(added(self.coef, terms, -1))

    def __rsub__(self, other: Any) -> Any:
        terms = self._terms_of(other)
        return NotImplemented if terms is None else self._with(added(terms, self.coef, -1))

    def __mul__(self, other: Any) -> Any:
        terms = self._terms_of(other)
        return NotImplemented if terms is None else self._with(self._multiply(self.coef, terms))

    def __rmul__(self, other: Any) -> Any:
        terms = self._terms_of(other)
        return NotImplemented if terms is None else self._with(self._multiply(terms, self.coef))

    def __divmod__(self, other: Any) -> Any:
        terms = self._terms_of(other)
        return NotImplemented if terms is None else tuple(map(self._with, self._divide(self.coef, terms)))

    def __rdivmod__(self, other: Any) -> Any:
        terms = self._terms_of(other)
        return NotImplemented if terms is None else tuple(map(self._with, self._divide(terms, self.coef)))

    def __truediv__(self, other: Any) -> Any:
        from numbers import Number

        if not isinstance(other, Number | np.number) or isinstance(other, bool):
            raise TypeError(f"unsupported types for true division: '{type(self)}', '{type(other)}'")
        return self // other

    def __floordiv__(self, other: Any) -> Any:
        return _part(self.__divmod__(other), 0)

    def __rfloordiv__(self, other: Any) -> Any:
        return _part(self.__rdivmod__(other), 0)

    def __mod__(self, other: Any) -> Any:
        return _part(self.__divmod__(other), 1)

    def __rmod__(self, other: Any) -> Any:
        return _part(self.__rdivmod__(other), 1)

    def __pow__(self, other: Any) -> Self:
        return self._with(raised(self._multiply, self.coef, other, self.maxpower))

    def __eq__(self, other: Any) -> bool:
        if not self.has_sametype(other) or self._symbol != other._symbol:
            return False
        return bool(self.has_samedomain(other) and self.has_samewindow(other) and self.has_samecoef(other))

    def copy(self) -> Self:
        return self._with(self.coef)

    def degree(self) -> int:
        return len(self.coef) - 1

    def cutdeg(self, deg: int) -> Self:
        return self.truncate(deg + 1)

    def trim(self, tol: float = 0) -> Self:
        return self._with(without_small_terms(self.coef, tol))

    def truncate(self, size: int) -> Self:
        if int(size) != size or size < 1:
            raise ValueError("size must be a positive integer")
        return self._with(self.coef[: int(size)])

    def convert(self, domain: ArrayLike = None, kind: Any = None, window: ArrayLike = None) -> Any:
        return self((kind or type(self)).identity(domain, window, self._symbol))

    def mapparms(self) -> tuple[Any, Any]:
        return _mapping(self.domain, self.window)

    def integ(self, m: int = 1, k: Any = (), lbnd: Any = None) -> Self:
        offset, scale = self.mapparms()
        return self._with(self._integral(self.coef, m, k, 0 if lbnd is None else offset + scale * lbnd, 1.0 / scale))

    def deriv(self, m: int = 1) -> Self:
        return self._with(self._derivative(self.coef, m, self.mapparms()[1]))

    def roots(self) -> Array:
        return _mapped(self._roots(self.coef), self.window, self.domain)

    def linspace(self, n: int = 100, domain: ArrayLike = None) -> tuple[Array, Array]:
        x = np.linspace(*(self.domain if domain is None else domain), n)
        return x, self(x)

    @classmethod
    def fit(
        cls,
        x: ArrayLike,
        y: ArrayLike,
        deg: Any,
        domain: ArrayLike = None,
        rcond: float | None = None,
        full: bool = False,
        w: ArrayLike = None,
        window: ArrayLike = None,
        symbol: str = "x",
    ) -> Any:
        if domain is None:
            domain = _span_of(x)
            if domain[0] == domain[1]:
                domain += [-1, 1]
        domain, window = domain if len(domain) else cls.domain, cls.window if window is None else window
        result = fitted(cls._vander, _mapped(x, domain, window), y, deg, rcond, full, w)
        return (cls(result[0], domain, window, symbol), result[1]) if full else cls(result, domain, window, symbol)

    @classmethod
    def fromroots(cls, roots: ArrayLike, domain: ArrayLike = (), window: ArrayLike = None, symbol: str = "x") -> Self:
        [roots] = as_series(roots, trim=False)
        domain = _span_of(roots) if domain is None else domain if len(domain) else cls.domain
        offset, scale = _mapping(domain, cls.window if window is None else window)
        terms = from_roots(cls._line, cls._multiply, offset + scale * roots)
        return cls(terms / scale ** len(roots), domain, window, symbol)

    @classmethod
    def identity(cls, domain: ArrayLike = None, window: ArrayLike = None, symbol: str = "x") -> Self:
        line = _mapping(cls.window if window is None else window, cls.domain if domain is None else domain)
        return cls(cls._line(*line), domain, window, symbol)

    @classmethod
    def basis(cls, deg: int, domain: ArrayLike = None, window: ArrayLike = None, symbol: str = "x") -> Self:
        if int(deg) != deg or deg < 0:
            raise ValueError("deg must be non-negative integer")
        return cls([0] * int(deg) + [1], domain, window, symbol)

    @classmethod
    def cast(cls, series: Series, domain: ArrayLike = None, window: ArrayLike = None) -> Any:
        return series.convert(domain, cls, window)


def _part(pair: Any, at: int) -> Any:
    return pair if pair is NotImplemented else pair[at]
