"""The abstract classes of the numeric tower."""

from abc import ABCMeta, abstractmethod

TYPE_CHECKING = False
if TYPE_CHECKING:
    from decimal import Decimal
    from typing import Any

__all__ = ["Number", "Complex", "Real", "Rational", "Integral"]


class Number(metaclass=ABCMeta):  # noqa: B024
    """Any kind of number."""

    __slots__ = ()
    __hash__ = None  # type: ignore[assignment]


class Complex(Number):
    """A number with the operations of `complex`."""

    __slots__ = ()

    def __bool__(self) -> Any:
        return self != 0

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    @abstractmethod
    def __complex__(self) -> complex:
        raise NotImplementedError

    @property
    @abstractmethod
    def real(self) -> Any:
        raise NotImplementedError

    @property
    @abstractmethod
    def imag(self) -> Any:
        raise NotImplementedError

    @abstractmethod
    def conjugate(self) -> Any:
        raise NotImplementedError

    @abstractmethod
    def __neg__(self) -> Any:
        raise NotImplementedError

    @abstractmethod
    def __pos__(self) -> Any:
        raise NotImplementedError

    @abstractmethod
    def __abs__(self) -> Any:
        raise NotImplementedError

    @abstractmethod
    def __eq__(self, other: object) -> Any:
        raise NotImplementedError

    @abstractmethod
    def __add__(self, other: Any) -> Any:
        raise NotImplementedError

    @abstractmethod
    def __radd__(self, other: Any) -> Any:
        raise NotImplementedError

    @abstractmethod
    def __mul__(self, other: Any) -> Any:
        raise NotImplementedError

    @abstractmethod
    def __rmul__(self, other: Any) -> Any:
        raise NotImplementedError

    @abstractmethod
    def __truediv__(self, other: Any) -> Any:
        raise NotImplementedError

    @abstractmethod
    def __rtruediv__(self, other: Any) -> Any:
        raise NotImplementedError

    @abstractmethod
    def __pow__(self, exponent: Any) -> Any:
        raise NotImplementedError

    @abstractmethod
    def __rpow__(self, base: Any) -> Any:
        raise NotImplementedError


class Real(Complex):
    """A number with an order, and with the operations of `float`."""

    __slots__ = ()

    def __complex__(self) -> complex:
        return complex(float(self))

    @property
    def real(self) -> Any:
        return +self

    @property
    def imag(self) -> Any:
        return 0

    def conjugate(self) -> Any:
        return +self

    def __divmod__(self, other: Any) -> Any:
        return self // other, self % other

    def __rdivmod__(self, other: Any) -> Any:
        return other // self, other % self

    @abstractmethod
    def __float__(self) -> float:
        raise NotImplementedError

    @abstractmethod
    def __trunc__(self) -> Any:
        raise NotImplementedError

    @abstractmethod
    def __floor__(self) -> Any:
        raise NotImplementedError

    @abstractmethod
    def __ceil__(self) -> Any:
        raise NotImplementedError

    @abstractmethod
    def __round__(self, ndigits: Any = None) -> Any:
        raise NotImplementedError

    @abstractmethod
    def __lt__(self, other: Any) -> Any:
        raise NotImplementedError

    @abstractmethod
    def __le__(self, other: Any) -> Any:
        raise NotImplementedError

    @abstractmethod
    def __floordiv__(self, other: Any) -> Any:
        raise NotImplementedError

    @abstractmethod
    def __rfloordiv__(self, other: Any) -> Any:
        raise NotImplementedError

    @abstractmethod
    def __mod__(self, other: Any) -> Any:
        raise NotImplementedError

    @abstractmethod
    def __rmod__(self, other: Any) -> Any:
        raise NotImplementedError


class Rational(Real):
    """A ratio of two integers, in lowest terms and with a positive denominator."""

    __slots__ = ()

    def __float__(self) -> float:
        return int(self.numerator) / int(self.denominator)

    @property
    @abstractmethod
    def numerator(self) -> Any:
        raise NotImplementedError

    @property
    @abstractmethod
    def denominator(self) -> Any:
        raise NotImplementedError


class Integral(Rational):
    """A number with the operations of `int`."""

    __slots__ = ()

    def __index__(self) -> int:
        return int(self)

    def __float__(self) -> float:
        return float(int(self))

    @property
    def numerator(self) -> Any:
        return +self

    @property
    def denominator(self) -> Any:
        return 1

    @abstractmethod
    def __int__(self) -> int:
        raise NotImplementedError

    @abstractmethod
    def __invert__(self) -> Any:
        raise NotImplementedError

    @abstractmethod
    def __pow__(self, exponent: Any, modulus: Any = None) -> Any:
        raise NotImplementedError

    @abstractmethod
    def __lshift__(self, other: Any) -> Any:
        raise NotImplementedError

    @abstractmethod
    def __rlshift__(self, other: Any) -> Any:
        raise NotImplementedError

    @abstractmethod
    def __rshift__(self, other: Any) -> Any:
        raise NotImplementedError

    @abstractmethod
    def __rrshift__(self, other: Any) -> Any:
        raise NotImplementedError

    @abstractmethod
    def __and__(self, other: Any) -> Any:
        raise NotImplementedError

    @abstractmethod
    def __rand__(self, other: Any) -> Any:
        raise NotImplementedError

    @abstractmethod
    def __xor__(self, other: Any) -> Any:
        raise NotImplementedError

    @abstractmethod
    def __rxor__(self, other: Any) -> Any:
        raise NotImplementedError

    @abstractmethod
    def __or__(self, other: Any) -> Any:
        raise NotImplementedError

    @abstractmethod
    def __ror__(self, other: Any) -> Any:
        raise NotImplementedError


# `Decimal` is one of this module's native globals, so registering it does not load `decimal`.
Number.register(Decimal)
Complex.register(complex)
Real.register(float)
Integral.register(int)
try:
    from _numpy import abstract_numbers
except ImportError:
    pass
else:
    for _abstract, _scalars in zip((Integral, Real, Complex), abstract_numbers(), strict=True):
        _abstract.register(_scalars)
