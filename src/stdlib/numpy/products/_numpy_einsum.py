"""Einstein's summation. Operands are contracted two at a time, each pair as one product of stacked matrices."""

from math import prod

from _numpy import as_strided
from _numpy_products import shown, stacked_product
from _numpy_support import Array, DTypeLike, np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    # An array, and a letter for each of its axes.
    Term = tuple[Array, str]

__all__ = ["einsum"]

_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
_STRING = "einstein sum subscripts string"
_NO_ELLIPSIS = (
    "has more dimensions than subscripts given in einstein sum, "
    "but no '...' ellipsis provided to broadcast the extra dimensions."
)


def _spelled(labels: Any) -> str:
    """A list of integers and perhaps an Ellipsis, as subscripts."""
    for label in labels:
        if label is not ... and not isinstance(label, (int, np.integer)):
            raise TypeError("each subscript must be either an integer or an ellipsis")
        if label is not ... and not 0 <= label < len(_LETTERS):
            raise ValueError(f"subscript is not within the valid range [0, {len(_LETTERS)})")
    return "".join(["..." if label is ... else _LETTERS[label] for label in labels])


def _split_arguments(arguments: tuple[Any, ...]) -> tuple[str, tuple[Any, ...]]:
    if len(arguments) < 2:
        raise ValueError(
            "must specify the einstein sum subscripts string and at least one operand, "
            "or at least one operand and its corresponding subscripts list"
        )
    if isinstance(arguments[0], str):
        return arguments[0].replace(" ", ""), arguments[1:]
    inputs = ",".join([_spelled(labels) for labels in arguments[1::2]])
    if len(arguments) % 2:
        return f"{inputs}->{_spelled(arguments[-1])}", arguments[:-1:2]
    return inputs, arguments[::2]


def _check_letters(subscripts: str, place: str) -> None:
    for letter in subscripts.replace("...", "", 1):
        if letter == ".":
            raise ValueError(f"{_STRING} contains a '.' that is not part of an ellipsis ('...') in {place}")
        if letter not in _LETTERS:
            raise ValueError(f"invalid subscript '{letter}' in {_STRING}, subscripts must be letters")


def _unnamed(count: int) -> str:
    """Letters for the axes that an ellipsis stands for. They match from the end, as broadcasting does."""
    return "".join([chr(0x100 + distance) for distance in range(count, 0, -1)])


def _parse(subscripts: str, operands: list[Array]) -> tuple[list[str], str]:
    """A letter for each axis of each operand, and of the result."""
    inputs, arrow, output = subscripts.partition("->")
    groups, spare = inputs.split(","), 0
    if len(groups) != len(operands):
        amount = "more" if len(groups) > len(operands) else "fewer"
        raise ValueError(f"{amount} operands provided to einstein sum function than specified in the subscripts string")
    for index, (letters, operand) in enumerate(zip(groups, operands, strict=True)):
        _check_letters(letters, f"operand {index}")
        extra = operand.ndim - len(letters.replace("...", ""))
        if extra < 0:
            raise ValueError(f"{_STRING} contains too many subscripts for operand {index}")
        if extra and "..." not in letters:
            raise ValueError(f"operand {_NO_ELLIPSIS}")
        groups[index], spare = letters.replace("...", _unnamed(extra)), max(spare, extra)
    if not arrow:
        return groups, _unnamed(spare) + "".join(
            sorted([it for it in inputs if it in _LETTERS and inputs.count(it) == 1])
        )
    _check_letters(output, "the output")
    for letter in output.replace("...", ""):
        if output.count(letter) > 1:
            raise ValueError(f"{_STRING} includes output subscript '{letter}' multiple times")
        if letter not in inputs:
            raise ValueError(f"{_STRING} included output subscript '{letter}' which never appeared in an input")
    if spare and "..." not in output:
        raise ValueError(f"output {_NO_ELLIPSIS}")
    return groups, output.replace("...", _unnamed(spare))


def _diagonal(operand: Array, letters: str, index: int) -> Term:
    """The view in which axes with the same letter are one."""
    if len(set(letters)) == len(letters):
        return operand, letters
    lengths: dict[str, int] = {}
    strides = dict.fromkeys(letters, 0)
    for letter, length, stride in zip(letters, operand.shape, operand.strides, strict=True):
        if lengths.setdefault(letter, length) != length:
            raise ValueError(
                f"dimensions in operand {index} for collapsing index '{letter}' don't match "
                f"({lengths[letter]} != {length})"
            )
        strides[letter] += stride
    view = as_strided(operand, tuple(lengths.values()), tuple(strides.values()), operand.flags.writeable)
    return view, "".join(lengths)


def _lengths(terms: list[Term], output: str) -> dict[str, int]:
    """The length for each letter. An axis of length 1 broadcasts."""
    lengths: dict[str, int] = {}
    for operand, letters in terms:
        for letter, length in zip(letters, operand.shape, strict=True):
            if lengths.get(letter, 1) == 1:
                lengths[letter] = length
            elif length not in (1, lengths[letter]):
                raise _mismatch(terms, output)
    return lengths


def _mismatch(terms: list[Term], output: str) -> ValueError:
    order = [*output, *sorted({letter for _, letters in terms for letter in letters} - set(output))]
    listed = ""
    for operand, letters in terms:
        remapped = [operand.shape[letters.index(letter)] if letter in letters else "newaxis" for letter in order]
        first = min([order.index(letter) for letter in letters], default=len(order))
        listed += f"{shown(operand.shape)}->{shown(tuple(remapped[first:]))} "
    return ValueError(f"operands could not be broadcast together with remapped shapes [original->remapped]: {listed}")


def _arranged(term: Term, letters: str) -> Array:
    """The term with just these axes, in this order. The others are summed."""
    operand, own = term
    if own == letters:
        return operand
    summed = tuple([axis for axis, letter in enumerate(own) if letter not in letters])
    if summed:
        shape = [length for axis, length in enumerate(operand.shape) if axis not in summed]
        operand = operand.sum(summed, operand.dtype, keepdims=True).reshape(shape)
        own = "".join([letter for letter in own if letter in letters])
    return operand.transpose([own.index(letter) for letter in letters])


def _size(letters: Any, lengths: dict[str, int]) -> int:
    return prod([lengths[letter] for letter in letters])


def _contract(left: Term, right: Term, needed: str, lengths: dict[str, int]) -> Term:
    """The product of two terms, summed over the letters that are not needed later."""
    stack = "".join([letter for letter in left[1] if letter in right[1] and letter in needed])
    inner = "".join([letter for letter in left[1] if letter in right[1] and letter not in needed])
    rows = "".join([letter for letter in left[1] if letter not in right[1] and letter in needed])
    columns = "".join([letter for letter in right[1] if letter not in left[1] and letter in needed])
    depth, height, width = _size(inner, lengths), _size(rows, lengths), _size(columns, lengths)
    outside = [lengths[letter] for letter in stack]
    a = _arranged(left, stack + rows + inner).reshape([*outside, height, depth])
    b = _arranged(right, stack + inner + columns).reshape([*outside, depth, width])
    if depth == 1:
        with np.errstate(all="ignore"):
            # A sum starts from zero, which makes a negative zero positive.
            product = a * b + np.zeros((), a.dtype)
    else:
        product = stacked_product(a, b, "einsum")
    return product.reshape([lengths[letter] for letter in stack + rows + columns]), stack + rows + columns


def _contract_all(terms: list[Term], output: str, lengths: dict[str, int]) -> Term:
    """Multiplies the first term by the one that leaves the smallest result, until one is left."""
    first, *rest = terms
    while rest:
        best = None
        for index, (_, letters) in enumerate(rest):
            needed = output + "".join([term[1] for term in rest[:index] + rest[index + 1 :]])
            # Objects need not commute, so their order is kept.
            size = 0 if first[0].dtype.kind == "O" else _size(set(first[1] + letters) & set(needed), lengths)
            best = min(best or (size, index, needed), (size, index, needed))
        assert best is not None
        first = _contract(first, rest.pop(best[1]), best[2], lengths)
    return first


def einsum(
    *operands: Any,
    out: Array = None,
    optimize: Any = False,
    dtype: DTypeLike = None,
    order: str = "K",
    casting: str = "safe",
) -> Any:
    """Multiplies the operands, matching axes by their letters, and sums over the letters that the result lacks.

    `optimize` only chooses the order of the work in numpy. Here a good order is always chosen.
    """
    subscripts, given = _split_arguments(operands)
    arrays = [np.asarray(operand) for operand in given]
    groups, output = _parse(subscripts, arrays)
    terms = [
        _diagonal(array, letters, index) for index, (array, letters) in enumerate(zip(arrays, groups, strict=True))
    ]
    lengths = _lengths(terms, output)
    # A lone operand that is not summed is given back as a view.
    if len(terms) > 1 or len(terms[0][1]) > len(output) or out is not None or dtype is not None:
        dtype = np.result_type(*arrays, *([] if out is None else [out])) if dtype is None else np.dtype(dtype)
        if dtype.kind not in "biufcO":
            raise TypeError("invalid data type for einsum")
        for index, (array, letters) in enumerate(terms):
            array = array.astype(dtype, casting=casting, copy=False)
            shape = tuple([lengths[letter] for letter in letters])
            terms[index] = array if array.shape == shape else np.broadcast_to(array, shape), letters
    result = _arranged(_contract_all(terms, output, lengths), output)
    if out is not None:
        if out.shape != result.shape:
            raise ValueError(f"out parameter has the shape {out.shape}, but the result has {result.shape}")
        np.copyto(out, result, casting)
        return out
    if result.ndim == 0:
        return result[()]
    if len(terms) == 1 and len(terms[0][1]) == len(output):
        return result
    if order in ("A", "K"):
        order = "F" if all([array.flags.f_contiguous for array in arrays]) and max(map(len, groups)) > 1 else "C"
    return np.asarray(result, order=order)
