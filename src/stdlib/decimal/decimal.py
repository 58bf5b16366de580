"""Decimal floating point: the signals and constants. The numbers and contexts are native."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from decimal import (
        BasicContext,
        Context,
        Decimal,
        DecimalTuple,
        DefaultContext,
        ExtendedContext,
        IEEEContext,
        getcontext,
        localcontext,
        setcontext,
    )
    from typing import Any

__all__ = [
    "Decimal",
    "Context",
    "DecimalTuple",
    "DefaultContext",
    "BasicContext",
    "ExtendedContext",
    "IEEEContext",
    "getcontext",
    "setcontext",
    "localcontext",
    "DecimalException",
    "Clamped",
    "InvalidOperation",
    "ConversionSyntax",
    "DivisionImpossible",
    "DivisionUndefined",
    "InvalidContext",
    "DivisionByZero",
    "Inexact",
    "Rounded",
    "Subnormal",
    "Overflow",
    "Underflow",
    "FloatOperation",
    "ROUND_UP",
    "ROUND_DOWN",
    "ROUND_CEILING",
    "ROUND_FLOOR",
    "ROUND_HALF_UP",
    "ROUND_HALF_DOWN",
    "ROUND_HALF_EVEN",
    "ROUND_05UP",
    "MAX_PREC",
    "MAX_EMAX",
    "MIN_EMIN",
    "MIN_ETINY",
    "IEEE_CONTEXT_MAX_BITS",
    "HAVE_THREADS",
    "HAVE_CONTEXTVAR",
]

ROUND_UP = "ROUND_UP"
ROUND_DOWN = "ROUND_DOWN"
ROUND_CEILING = "ROUND_CEILING"
ROUND_FLOOR = "ROUND_FLOOR"
ROUND_HALF_UP = "ROUND_HALF_UP"
ROUND_HALF_DOWN = "ROUND_HALF_DOWN"
ROUND_HALF_EVEN = "ROUND_HALF_EVEN"
ROUND_05UP = "ROUND_05UP"

MAX_PREC = MAX_EMAX = 999_999_999_999_999_999
MIN_EMIN = -MAX_EMAX
MIN_ETINY = MIN_EMIN - MAX_PREC + 1
IEEE_CONTEXT_MAX_BITS = 512
HAVE_THREADS = HAVE_CONTEXTVAR = True


class DecimalException(ArithmeticError):
    """The base of every signal."""


class Clamped(DecimalException):
    """An exponent was changed to fit the context."""


class InvalidOperation(DecimalException):
    """An operation has no numeric result."""


class ConversionSyntax(InvalidOperation):
    """A string does not spell a number."""


class DivisionImpossible(InvalidOperation):
    """An integer quotient has more digits than the precision."""


class DivisionUndefined(InvalidOperation, ZeroDivisionError):
    """Zero was divided by zero."""


class InvalidContext(InvalidOperation):
    """A context cannot be used."""


class DivisionByZero(DecimalException, ZeroDivisionError):
    """A number other than zero was divided by zero."""


class Inexact(DecimalException):
    """Rounding changed a value."""


class Rounded(DecimalException):
    """Digits were dropped, if only zeros."""


class Subnormal(DecimalException):
    """A result is smaller than 10 ** Emin."""


class Overflow(Inexact, Rounded):
    """A result is too large for the context."""


class Underflow(Inexact, Rounded, Subnormal):
    """A subnormal result is inexact."""


class FloatOperation(DecimalException, TypeError):
    """A float was mixed with Decimals."""


def __getattr__(name: str) -> object:
    if name != "DecimalTuple":
        raise AttributeError(f"module 'decimal' has no attribute {name!r}")
    from _decimal_views import DecimalTuple

    return DecimalTuple


def _saved_state() -> Any:
    from _decimal_contexts import context_in_use

    # A checkpoint refers to these by name, and a script may have changed them.
    return context_in_use(), DefaultContext.copy(), BasicContext.copy(), ExtendedContext.copy()


def _restore_state(state: Any) -> None:
    from _decimal_contexts import overwrite

    current, *copies = state
    for template, copy in zip((DefaultContext, BasicContext, ExtendedContext), copies, strict=True):
        overwrite(template, copy)
    if current is not None:
        setcontext(current)
