"""The items of an array as texts that line up."""

from _numpy_support import Array, np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Options = dict[str, Any]

__all__: list[str] = []

_INFINITY = float("inf")
# The keys of a `formatter` that apply to each kind of dtype, the strongest first.
_FORMATTER_KEYS = {
    "b": ("bool", "all"),
    "i": ("int", "int_kind", "all"),
    "u": ("int", "int_kind", "all"),
    "f": ("float", "float_kind", "all"),
    "c": ("complexfloat", "complex_kind", "all"),
    "M": ("datetime", "all"),
    "m": ("timedelta", "all"),
    "U": ("numpystr", "str_kind", "all"),
    "S": ("numpystr", "str_kind", "all"),
    "O": ("object", "all"),
}


def item_texts(items: Array, options: Options, alone: bool) -> list[str]:
    """A text for each item of a flat array. `alone` says that it stands for an array without dimensions."""
    kind = items.dtype.kind
    if options["formatter"]:
        for key in _FORMATTER_KEYS[kind]:
            if (formatter := options["formatter"].get(key)) is not None:
                return [_checked_text(formatter(item)) for item in items]
    if kind == "f":
        return _float_texts(items, options, options["sign"])
    if kind in "iu":
        return _integer_texts(items.tolist(), options["sign"])
    if kind == "b":
        true = "True" if alone else " True"
        return [true if item else "False" for item in items.tolist()]
    if kind == "c":
        return _complex_texts(items, options)
    if kind in "Mm":
        return _time_texts(items)
    if kind == "O":
        return [f"list({item!r})" if type(item) is list else repr(item) for item in items.tolist()]
    return [repr(item) for item in items.tolist()]


def _checked_text(text: object) -> str:
    if not isinstance(text, str):
        raise TypeError(f"object of type '{type(text).__name__}' has no len()")
    return text


def _integer_texts(numbers: list[int], sign: str) -> list[str]:
    if sign == "-" or sign == " " and min(numbers) < 0:
        texts = list(map(str, numbers))
    else:
        texts = [format(number, sign) for number in numbers]
    width = max(map(len, texts))
    return [text.rjust(width) for text in texts]


def _time_texts(items: Array) -> list[str]:
    if items.dtype.kind == "M":
        texts = [f"'{text}'" for text in items.astype(str).tolist()]
    else:
        texts = ["'NaT'" if count == -(2**63) else str(count) for count in items.astype("int64").tolist()]
    width = max(map(len, texts))
    return [text.rjust(width) for text in texts]


def _complex_texts(items: Array, options: Options) -> list[str]:
    texts = []
    reals, imaginaries = _float_texts(items.real, options, options["sign"]), _float_texts(items.imag, options, "+")
    for real, imaginary in zip(reals, imaginaries, strict=True):
        texts.append(real + (imaginary.rstrip() + "j").ljust(len(imaginary) + 1))
    return texts


def _needs_exponent(numbers: list[float], single: bool, suppress: bool) -> bool:
    sizes: list[Any] = [abs(number) for number in numbers if number]
    if not sizes:
        return False
    largest, smallest = max(sizes), min(sizes)
    if largest >= (1e6 if single else 1e8):
        return True
    if suppress:
        return False
    if single:
        largest, smallest = np.float32(largest), np.float32(smallest)
    return bool(smallest < 0.0001 or largest / smallest > 1000.0)


def _float_texts(items: Array, options: Options, sign: str) -> list[str]:
    numbers = items.tolist()
    finite = [number for number in numbers if -_INFINITY < number < _INFINITY]
    single, mode = items.itemsize == 4, options["floatmode"]
    precision = None if mode == "unique" else options["precision"]
    if not finite:
        wholes: list[str] = []
        rests: list[str] = []
    elif _needs_exponent(finite, single, options["suppress"]):
        wholes, rests = _scientific(finite, items.dtype.type, precision, mode)
    elif single or mode != "maxprec" or precision is None:
        wholes, rests = _positional(finite, items.dtype.type, precision, mode)
    else:
        wholes, rests = _plain_positional(finite, precision)
    if sign != "-" and not (sign == " " and any(whole[0] == "-" for whole in wholes)):
        wholes = [whole if whole[0] == "-" else sign + whole for whole in wholes]
    left = max(map(len, wholes), default=int(sign == " "))
    right = max(map(len, rests), default=0)
    if len(finite) == len(numbers):
        return [f"{wholes[at].rjust(left)}.{rest.ljust(right)}" for at, rest in enumerate(rests)]
    nan, infinity = options["nanstr"], options["infstr"]
    signed = sign != "-" or -_INFINITY in numbers
    left = max(left, len(nan) - right - 1, len(infinity) + signed - right - 1)
    plus, texts, at = "+" if sign == "+" else "", [], 0
    for number in numbers:
        if -_INFINITY < number < _INFINITY:
            texts.append(f"{wholes[at].rjust(left)}.{rests[at].ljust(right)}")
            at += 1
        else:
            word = plus + nan if number != number else ("-" if number < 0 else plus) + infinity
            texts.append(word.rjust(left + right + 1))
    return texts


def _plain_positional(numbers: list[float], precision: int) -> tuple[list[str], list[str]]:
    """What `_positional` gives for float64 in the default mode, for which Python's own texts serve."""
    wholes, fractions = [], []
    for number in numbers:
        whole, _, fraction = repr(number).partition(".")
        if "e" in whole or "e" in fraction:
            return _positional(numbers, np.float64, precision, "maxprec")
        if len(fraction) > precision:
            whole, _, fraction = f"{number:.{precision}f}".partition(".")
        wholes.append(whole)
        fractions.append(fraction.rstrip("0"))
    return wholes, fractions


def _signed(numbers: list[float], parts: list[Any]) -> list[str]:
    return ["-" + part[0] if repr(number)[0] == "-" else part[0] for number, part in zip(numbers, parts, strict=True)]


def _positional(numbers: list[float], scalar: Any, precision: int | None, mode: str) -> tuple[list[str], list[str]]:
    """What stands before and after the point of each number."""
    from _numpy_number_text import positional_parts

    parts = [positional_parts(scalar(number), precision, mode != "fixed") for number in numbers]
    if mode != "fixed":
        parts = [(whole, fraction.rstrip("0")) for whole, fraction in parts]
    if mode == "maxprec_equal":
        count = max(len(fraction) for _, fraction in parts)
        parts = [positional_parts(scalar(number), count, True, count) for number in numbers]
    return _signed(numbers, parts), [fraction for _, fraction in parts]


def _scientific(numbers: list[float], scalar: Any, precision: int | None, mode: str) -> tuple[list[str], list[str]]:
    """Like `_positional`, with exponents. Every number gets as many digits as the longest needs."""
    from _numpy_number_text import scientific_parts

    parts = [scientific_parts(scalar(number), precision, mode != "fixed") for number in numbers]
    width = max(2, *[len(str(abs(exponent))) for _, _, exponent in parts]) + 1
    if mode != "fixed":
        count = max(len(fraction.rstrip("0")) for _, fraction, _ in parts)
        parts = [scientific_parts(scalar(number), count, True, count) for number in numbers]
    return _signed(numbers, parts), [f"{fraction}e{exponent:+0{width}d}" for _, fraction, exponent in parts]
