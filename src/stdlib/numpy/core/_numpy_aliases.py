"""Second names for classes and ufuncs, and the constants that are seldom used."""

from _numpy_support import np

__all__ = [
    "__version__", "abs", "acos", "acosh", "asin", "asinh", "atan", "atan2", "atanh", "bitwise_invert",
    "bitwise_left_shift", "bitwise_not", "bitwise_right_shift", "bool_", "byte", "cdouble", "concat", "conj", "double",
    "euler_gamma", "int_", "intc", "intp", "little_endian", "long", "longlong", "mod", "pow", "short", "single",
    "true_divide", "ubyte", "uint", "uintc", "uintp", "ulong", "ulonglong", "ushort",
]  # fmt: skip

# The release whose behaviour this implementation follows.
__version__ = "2.6.0"

euler_gamma = 0.5772156649015329
little_endian = True

bool_ = np.bool
byte, short, intc = np.int8, np.int16, np.int32
ubyte, ushort, uintc = np.uint8, np.uint16, np.uint32
int_ = intp = long = longlong = np.int64
uint = uintp = ulong = ulonglong = np.uint64
single, double, cdouble = np.float32, np.float64, np.complex128

abs, pow, mod, true_divide, conj = np.absolute, np.power, np.remainder, np.divide, np.conjugate
acos, asin, atan, atan2 = np.arccos, np.arcsin, np.arctan, np.arctan2
acosh, asinh, atanh = np.arccosh, np.arcsinh, np.arctanh
bitwise_invert = bitwise_not = np.invert
bitwise_left_shift, bitwise_right_shift = np.left_shift, np.right_shift
concat = np.concatenate
