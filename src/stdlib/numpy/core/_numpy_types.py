"""Questions about dtypes, and the limits of numbers."""

from _numpy_support import DTypeLike, np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["finfo", "iinfo", "isscalar", "issubdtype"]

_SCALARS = (np.generic, int, float, complex, str, bytes, memoryview)


def _scalar_class(dtype: DTypeLike) -> Any:
    return dtype if isinstance(dtype, type) and issubclass(dtype, np.generic) else np.dtype(dtype).type


def issubdtype(arg1: DTypeLike, arg2: DTypeLike) -> bool:
    return issubclass(_scalar_class(arg1), _scalar_class(arg2))


def isscalar(element: object) -> bool:
    if isinstance(element, _SCALARS):
        return True
    if element is None or isinstance(element, np.ndarray | list | tuple | dict):
        return False
    from numbers import Number

    return isinstance(element, Number)


def _dtype_of(value: Any) -> Any:
    return np.dtype(type(value) if isinstance(value, int | float | complex) else value)


class iinfo:
    """The range of an integer dtype."""

    def __init__(self, int_type: DTypeLike) -> None:
        self.dtype = _dtype_of(int_type)
        self.kind, self.bits = self.dtype.kind, 8 * self.dtype.itemsize
        if self.kind not in "iu":
            raise ValueError(f"Invalid integer data type {self.kind!r}.")
        self.min = -(1 << self.bits - 1) if self.kind == "i" else 0
        self.max = self.min + (1 << self.bits) - 1

    def __repr__(self) -> str:
        return f"iinfo(min={self.min}, max={self.max}, dtype={self.dtype})"

    def __str__(self) -> str:
        rule = "-" * 63
        return f"Machine parameters for {self.dtype}\n{rule}\nmin = {self.min}\nmax = {self.max}\n{rule}\n"


class finfo:
    """The range and the precision of a dtype of floats."""

    def __init__(self, dtype: DTypeLike) -> None:
        dtype = _dtype_of(dtype)
        if dtype.kind not in "fc":
            raise ValueError(f"data type {dtype!r} not compatible with finfo")
        self.dtype = np.dtype(float) if dtype.kind == "c" else dtype
        self.bits, number = 8 * self.dtype.itemsize, self.dtype.type
        self.nmant, self.precision = (23, 6) if self.bits == 32 else (52, 15)
        self.nexp = self.iexp = self.bits - 1 - self.nmant
        self.maxexp = 1 << self.nexp - 1
        self.minexp, self.machep, self.negep = 2 - self.maxexp, -self.nmant, -self.nmant - 1
        self.eps, self.epsneg = number(2.0**self.machep), number(2.0**self.negep)
        self.max = number((2 - 2.0**self.machep) * 2.0 ** (self.maxexp - 1))
        self.min = -self.max
        self.tiny = self.smallest_normal = number(2.0**self.minexp)
        self.smallest_subnormal = number(2.0 ** (self.minexp + self.machep))
        self.resolution = number(10.0**-self.precision)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, finfo) and self.bits == other.bits

    def __hash__(self) -> int:
        return hash(self.bits)

    def __repr__(self) -> str:
        return f"finfo(resolution={self.resolution!s}, min={self.min!s}, max={self.max!s}, dtype={self.dtype})"

    def __str__(self) -> str:
        rule = "-" * 63
        return (
            f"Machine parameters for {self.dtype}\n{rule}\n"
            f"precision = {self.precision}   resolution = {self.resolution!s}\n"
            f"machep = {self.machep}   eps =        {self.eps!s}\n"
            f"negep =  {self.negep}   epsneg =     {self.epsneg!s}\n"
            f"minexp = {self.minexp}   tiny =       {self.tiny!s}\n"
            f"maxexp = {self.maxexp}   max =        {self.max!s}\n"
            f"nexp =   {self.nexp}   min =        -max\n"
            f"smallest_normal = {self.tiny!s}   smallest_subnormal = {self.smallest_subnormal!s}\n{rule}\n"
        )
