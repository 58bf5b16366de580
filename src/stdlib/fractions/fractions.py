"""Exact rational numbers."""

from math import gcd, isfinite
from numbers import Complex, Integral, Rational, Real

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Self

    type Operator = Callable[[Any, Any], Any]
    type ExactOperator = Callable[[int, int, int, int], Any]

__all__ = ["Fraction"]

_HASH_MODULUS = 2**61 - 1
_HASH_OF_INFINITY = 314159


def _lowest(numerator: int, denominator: int, cls: Any = None) -> Any:
    """Wraps terms that are known to be coprime, with a positive denominator."""
    fraction = object.__new__(cls or Fraction)
    fraction._numerator = numerator
    fraction._denominator = denominator
    return fraction


def _add(a: int, b: int, c: int, d: int) -> Any:
    """`a/b + c/d`. The operations below take their terms in the same way."""
    # Only a factor that the denominators share can cancel, which keeps both gcds small (Knuth, 4.5.1).
    shared = gcd(b, d)
    if shared == 1:
        return _lowest(a * d + c * b, b * d)
    b //= shared
    top = a * (d // shared) + c * b
    shared = gcd(top, shared)
    return _lowest(top // shared, b * (d // shared))


def _multiply(a: int, b: int, c: int, d: int) -> Any:
    falling, rising = gcd(a, d), gcd(c, b)
    return _lowest((a // falling) * (c // rising), (b // rising) * (d // falling))


def _divide(a: int, b: int, c: int, d: int) -> Any:
    if c == 0:
        raise ZeroDivisionError(f"Fraction({d}, 0)")
    return _multiply(a, b, d, c) if c > 0 else _multiply(a, b, -d, -c)


def _divide_with_remainder(a: int, b: int, c: int, d: int) -> Any:
    quotient, remainder = divmod(a * d, c * b)
    return quotient, Fraction(remainder, b * d)


def _arithmetic(
    name: str, exact: ExactOperator, inexact: Operator, *, takes_complex: bool = True
) -> tuple[Operator, Operator]:
    """An operator method and its reflection. `exact` takes the terms of both operands."""

    def method(self: Fraction, other: Any, /) -> Any:
        kind = type(other)
        if kind is Fraction:
            return exact(self._numerator, self._denominator, other._numerator, other._denominator)
        if isinstance(other, int):
            return exact(self._numerator, self._denominator, other, 1)
        if isinstance(other, float) or (takes_complex and isinstance(other, complex)):
            return inexact(float(self), other)
        if isinstance(other, Fraction):
            return exact(self.numerator, self.denominator, other.numerator, other.denominator)
        return NotImplemented

    def reflection(self: Fraction, other: Any, /) -> Any:
        if type(other) is int:
            return exact(other, 1, self._numerator, self._denominator)
        if isinstance(other, Rational):
            terms: Any = other
            return exact(terms.numerator, terms.denominator, self._numerator, self._denominator)
        if isinstance(other, Real):
            return inexact(float(other), float(self))
        if takes_complex and isinstance(other, Complex):
            return inexact(complex(other), float(self))
        return NotImplemented

    method.__name__ = f"__{name}__"
    reflection.__name__ = f"__r{name}__"
    return method, reflection


def _ordering(holds: Operator) -> Operator:
    def method(self: Fraction, other: Any, /) -> Any:
        kind = type(other)
        if kind is Fraction or kind is int or isinstance(other, Rational):
            return holds(self._numerator * other.denominator, other.numerator * self._denominator)
        if not isinstance(other, float):
            return NotImplemented
        if not isfinite(other):
            return holds(0.0, other)
        top, bottom = other.as_integer_ratio()
        return holds(self._numerator * bottom, top * self._denominator)

    return method


def _terms_of(number: Any) -> Any:
    """The numerator and denominator of a number, or None for anything else."""
    if type(number) is int:
        return number, 1
    if type(number) is not float and isinstance(number, Rational):
        return number.numerator, number.denominator
    if not isinstance(number, type) and hasattr(number, "as_integer_ratio"):
        return number.as_integer_ratio()
    return None


def _parse(text: str) -> tuple[int, int]:
    from _fractions_text import parse

    terms: tuple[int, int] = parse(text)
    return terms


class Fraction(Rational):
    """A ratio in lowest terms, made from two rationals, from one number, or from text such as '3/4' or '1.5e3'."""

    __slots__ = ("_numerator", "_denominator")
    _numerator: int
    _denominator: int

    def __new__(cls, numerator: Any = 0, denominator: Any = None) -> Any:
        if denominator is None:
            if isinstance(numerator, str):
                top, bottom = _parse(numerator)
            elif terms := _terms_of(numerator):
                return _lowest(terms[0], terms[1], cls)
            else:
                raise TypeError(
                    "argument should be a string or a Rational instance or have the as_integer_ratio() method"
                )
        elif type(numerator) is int and type(denominator) is int:
            top, bottom = numerator, denominator
        elif all(isinstance(term, Rational) for term in (numerator, denominator)):
            top = numerator.numerator * denominator.denominator
            bottom = numerator.denominator * denominator.numerator
        else:
            raise TypeError("both arguments should be Rational instances")
        if bottom == 0:
            raise ZeroDivisionError(f"Fraction({top}, 0)")
        shared = -gcd(top, bottom) if bottom < 0 else gcd(top, bottom)
        return _lowest(top // shared, bottom // shared, cls)

    @classmethod
    def from_number(cls, number: Any) -> Any:
        """The exact value of a finite number."""
        if terms := _terms_of(number):
            return _lowest(terms[0], terms[1], cls)
        raise TypeError("argument should be a Rational instance or have the as_integer_ratio() method")

    @classmethod
    def from_float(cls, f: Any) -> Any:
        """The exact value of a finite float."""
        return cls._from_kind(f, float, "from_float() only takes floats")

    @classmethod
    def from_decimal(cls, dec: Any) -> Any:
        """The exact value of a finite Decimal."""
        from decimal import Decimal

        return cls._from_kind(dec, Decimal, "from_decimal() only takes Decimals")

    @classmethod
    def _from_kind(cls, number: Any, kind: Any, complaint: str) -> Any:
        if isinstance(number, kind):
            top, bottom = number.as_integer_ratio()
            return _lowest(top, bottom, cls)
        if isinstance(number, Integral):
            return cls(number)
        raise TypeError(f"{cls.__name__}.{complaint}, not {number!r} ({type(number).__name__})")

    @property
    def numerator(self) -> int:
        return self._numerator

    @property
    def denominator(self) -> int:
        return self._denominator

    def as_integer_ratio(self) -> tuple[int, int]:
        return self._numerator, self._denominator

    def is_integer(self) -> bool:
        return self._denominator == 1

    def limit_denominator(self, max_denominator: int = 1000000) -> Any:
        """The nearest fraction whose denominator is at most `max_denominator`."""
        if max_denominator < 1:
            raise ValueError("max_denominator should be at least 1")
        if self._denominator <= max_denominator:
            return Fraction(self)
        # The answer is the last convergent of the continued fraction that fits, or the largest semiconvergent after it.
        older, newer = (0, 1), (1, 0)
        dividend, divisor = self._numerator, self._denominator
        while older[1] + (term := dividend // divisor) * newer[1] <= max_denominator:
            older, newer = newer, (older[0] + term * newer[0], older[1] + term * newer[1])
            dividend, divisor = divisor, dividend - term * divisor
        term = (max_denominator - older[1]) // newer[1]
        candidates = _lowest(*newer), _lowest(older[0] + term * newer[0], older[1] + term * newer[1])
        return min(candidates, key=lambda candidate: abs(candidate - self))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._numerator}, {self._denominator})"

    def __str__(self) -> str:
        return str(self._numerator) if self._denominator == 1 else f"{self._numerator}/{self._denominator}"

    def __format__(self, format_spec: str, /) -> str:
        from _fractions_text import render

        text: str = render(self, format_spec)  # type: ignore[arg-type]
        return text

    __add__, __radd__ = _arithmetic("add", _add, lambda x, y: x + y)
    __sub__, __rsub__ = _arithmetic("sub", lambda a, b, c, d: _add(a, b, -c, d), lambda x, y: x - y)
    __mul__, __rmul__ = _arithmetic("mul", _multiply, lambda x, y: x * y)
    __truediv__, __rtruediv__ = _arithmetic("truediv", _divide, lambda x, y: x / y)
    __floordiv__, __rfloordiv__ = _arithmetic(
        "floordiv", lambda a, b, c, d: a * d // (c * b), lambda x, y: x // y, takes_complex=False
    )
    __mod__, __rmod__ = _arithmetic(
        "mod", lambda a, b, c, d: Fraction(a * d % (c * b), b * d), lambda x, y: x % y, takes_complex=False
    )
    __divmod__, __rdivmod__ = _arithmetic(  # type: ignore[assignment]
        "divmod", _divide_with_remainder, divmod, takes_complex=False
    )

    def __pow__(self, exponent: Any, modulo: Any = None) -> Any:
        if modulo is not None:
            return NotImplemented
        if isinstance(exponent, (float, complex)):
            return float(self) ** exponent
        if not isinstance(exponent, Rational):
            return NotImplemented
        if exponent.denominator != 1:
            return float(self) ** float(exponent)
        top, bottom = self._numerator, self._denominator
        times: Any = exponent.numerator
        if times < 0:
            if top == 0:
                raise ZeroDivisionError("Fraction(1, 0)")
            top, bottom, times = (bottom, top, -times) if top > 0 else (-bottom, -top, -times)
        return _lowest(top**times, bottom**times)

    def __rpow__(self, base: Any, modulo: Any = None) -> Any:
        if modulo is not None:
            return NotImplemented
        is_whole = self._denominator == 1
        if isinstance(base, Rational) and not (is_whole and self._numerator >= 0):
            return Fraction(base.numerator, base.denominator) ** self
        return base ** (self._numerator if is_whole else float(self))

    def __pos__(self) -> Any:
        return _lowest(self._numerator, self._denominator)

    def __neg__(self) -> Any:
        return _lowest(-self._numerator, self._denominator)

    def __abs__(self) -> Any:
        return _lowest(abs(self._numerator), self._denominator)

    def __bool__(self) -> bool:
        return bool(self._numerator)

    def __int__(self) -> int:
        return int(Fraction.__trunc__(self))

    def __trunc__(self) -> int:
        return Fraction.__ceil__(self) if self._numerator < 0 else self._numerator // self._denominator

    def __floor__(self) -> int:
        return self._numerator // self._denominator

    def __ceil__(self) -> int:
        return -(-self._numerator // self._denominator)

    def __round__(self, ndigits: Any = None) -> Any:
        if ndigits is None:
            nearest, remainder = divmod(2 * self._numerator + self._denominator, 2 * self._denominator)
            return nearest - nearest % 2 if remainder == 0 else nearest
        scale = 10 ** abs(ndigits)
        return Fraction(round(self * scale), scale) if ndigits > 0 else Fraction(round(self / scale) * scale)

    def __hash__(self) -> int:  # type: ignore[override]
        # Equal numbers of every type hash alike: to their value modulo a prime.
        if self._denominator % _HASH_MODULUS == 0:
            residue = _HASH_OF_INFINITY
        else:
            residue = abs(self._numerator) % _HASH_MODULUS * pow(self._denominator, -1, _HASH_MODULUS) % _HASH_MODULUS
        return hash(-residue if self._numerator < 0 else residue)

    def __eq__(self, other: Any) -> Any:
        kind = type(other)
        if kind is Fraction or kind is int or isinstance(other, Rational):
            return self._numerator == other.numerator and self._denominator == other.denominator
        if isinstance(other, Complex) and other.imag == 0:
            other = other.real
        if isinstance(other, float):
            return isfinite(other) and (self._numerator, self._denominator) == other.as_integer_ratio()
        return NotImplemented

    __lt__ = _ordering(lambda x, y: x < y)
    __le__ = _ordering(lambda x, y: x <= y)
    __gt__ = _ordering(lambda x, y: x > y)
    __ge__ = _ordering(lambda x, y: x >= y)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._numerator, self._denominator)

    def __copy__(self) -> Self:
        return self if type(self) is Fraction else type(self)(self._numerator, self._denominator)

    def __deepcopy__(self, memo: Any) -> Any:
        return Fraction.__copy__(self)
