"""Sums of samples without rounding, and the way back to the type of the data."""

from math import isqrt, lcm, sumprod

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any


def _common_type(known: type, new: type) -> type:
    """The type of a result that is made from values of both types."""
    if new is int or new is bool:
        return known
    if known is int or issubclass(new, known):
        return new
    if issubclass(known, new) or (issubclass(new, int) and not issubclass(known, int)):
        return known
    if issubclass(known, int):
        return new
    from fractions import Fraction

    for exact, inexact in (known, new), (new, known):
        if issubclass(exact, Fraction) and issubclass(inexact, float):
            return inexact
    raise TypeError(f"don't know how to coerce {known.__name__} and {new.__name__}")


def _ratio(value: Any) -> Any:
    if hasattr(value, "as_integer_ratio"):
        return value.as_integer_ratio()
    if hasattr(value, "numerator") and hasattr(value, "denominator"):
        return value.numerator, value.denominator
    raise TypeError(f"can't convert type '{type(value).__name__}' to numerator/denominator")


def float_root(top: int, bottom: int) -> float:
    """The float nearest to the square root of a ratio."""
    # A root of at least 56 bits whose last bit records inexactness rounds to 53 bits as the true root does.
    shift = max(0, 58 - (top.bit_length() - bottom.bit_length()) // 2)
    square, remainder = divmod(top << 2 * shift, bottom)
    root = isqrt(square)
    if remainder or root * root != square:
        root |= 1
    return root / (1 << shift)


def _decimal_root(top: int, bottom: int) -> Any:
    """The Decimal nearest to the square root of a ratio."""
    from decimal import Decimal
    from fractions import Fraction

    if not top:
        return Decimal("0.0")
    square = Fraction(top, bottom)
    root = (Decimal(square.numerator) / square.denominator).sqrt()
    # Rounding twice can leave the estimate one step off.
    above, below = root.next_plus(), root.next_minus()
    if (Fraction(root) + Fraction(above)) ** 2 < 4 * square:
        return above
    return below if (Fraction(root) + Fraction(below)) ** 2 > 4 * square else root


class Sample:
    """Numbers as numerators, grouped by denominator. `unbounded` is the sum of any infinities and NaNs."""

    __slots__ = ("count", "kind", "groups", "unbounded")

    def __init__(self, data: Iterable[Any]) -> None:
        values = list(data)
        kinds = dict.fromkeys(map(type, values))
        self.count = len(values)
        self.kind: Any = int
        self.unbounded: Any = None
        self.groups: dict[int, list[int]] = {}
        if list(kinds) == [int]:
            self.groups[1] = values
            return
        groups = self.groups
        for value in values:
            try:
                top, bottom = value.as_integer_ratio() if type(value) is float else _ratio(value)
            except OverflowError, ValueError:
                self.unbounded = value if self.unbounded is None else self.unbounded + value
                continue
            if bottom in groups:
                groups[bottom].append(top)
            else:
                groups[bottom] = [top]
        for kind in kinds:
            self.kind = _common_type(self.kind, kind)

    def sum(self) -> tuple[int, int]:
        """The sum of the finite values, as a ratio."""
        common = lcm(*self.groups)
        return sum([sum(tops) * (common // bottom) for bottom, tops in self.groups.items()]), common

    def squared_deviations(self) -> tuple[int, int]:
        """The sum of the squared distances from the mean, as a ratio."""
        total, common = self.sum()
        squares: Any = sum([sumprod(tops, tops) * (common // bottom) ** 2 for bottom, tops in self.groups.items()])
        return self.count * squares - total * total, self.count * common * common

    def total(self) -> Any:
        """The sum as a Fraction, if it is finite."""
        from fractions import Fraction

        return Fraction(*self.sum()) if self.unbounded is None else self.unbounded

    def mean(self) -> Any:
        if self.unbounded is not None:
            return self.convert(self.unbounded / self.count)
        total, common = self.sum()
        return self.quotient(total, common * self.count)

    def quotient(self, top: int, bottom: int) -> Any:
        """A ratio in the type of the data; as a float if that is an integer type which cannot hold it."""
        kind = self.kind
        if issubclass(kind, int):
            return top / bottom if top % bottom else kind(top // bottom)
        if issubclass(kind, float):
            return kind(top / bottom)
        from fractions import Fraction

        ratio = Fraction(top, bottom)
        try:
            return kind(ratio)
        except TypeError:
            if not self._is_decimal():
                raise
        return kind(ratio.numerator) / kind(ratio.denominator)

    def convert(self, value: Any) -> Any:
        """A Fraction, an infinity or a NaN in the type of the data."""
        if hasattr(value, "denominator"):
            return self.quotient(value.numerator, value.denominator)
        return value if type(value) is self.kind else self.kind(value)

    def root(self, top: int, bottom: int) -> Any:
        """The square root of a ratio: a Decimal for Decimal data, and else a float."""
        return _decimal_root(top, bottom) if self._is_decimal() else float_root(top, bottom)

    def _is_decimal(self) -> bool:
        if self.kind is int or self.kind is float:
            return False
        from decimal import Decimal

        return issubclass(self.kind, Decimal)
