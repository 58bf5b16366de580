"""Bits packed into bytes."""

from _numpy import normalize_axis
from _numpy_support import Array, ArrayLike, np

__all__ = ["packbits", "unpackbits"]


def _lines(a: Array, axis: int | None) -> tuple[Array, int]:
    """The array with the axis to work along at the end, and that axis."""
    a = a.ravel() if axis is None or not a.ndim else a
    axis = normalize_axis(axis or 0, a.ndim)
    return a.swapaxes(axis, -1), axis


def _bit_values(little: bool) -> Array:
    return np.array([1 << (at if little else 7 - at) for at in range(8)], "uint8")


def packbits(a: ArrayLike, /, axis: int | None = None, bitorder: str = "big") -> Array:
    """A byte for every eight items, with a bit set for each that is not zero."""
    if not bitorder.startswith(("little", "big")):
        raise ValueError("'order' must be either 'little' or 'big'")
    a = np.asarray(a)
    if a.dtype.kind not in "iub":
        raise TypeError("Expected an input array of integer or boolean data type")
    lines, axis = _lines(a, axis)
    outer, count = lines.shape[:-1], -(-lines.shape[-1] // 8)
    bits = np.zeros((*outer, count * 8), "uint8")
    bits[..., : lines.shape[-1]] = lines != 0
    packed = (bits.reshape(*outer, count, 8) * _bit_values(bitorder[0] == "l")).sum(-1, "uint8")
    return packed.swapaxes(axis, -1).copy()


def unpackbits(a: ArrayLike, /, axis: int | None = None, count: int | None = None, bitorder: str = "big") -> Array:
    """The bits of each byte. `count` says how many to give or, if negative, how many to leave off."""
    if not bitorder.startswith(("l", "b")):
        raise ValueError("'order' must begin with 'l' or 'b'")
    a = np.asarray(a)
    if a.dtype != "uint8":
        raise TypeError("Expected an input array of unsigned byte data type")
    lines, axis = _lines(a, axis)
    outer, length = lines.shape[:-1], lines.shape[-1] * 8
    count = length if count is None else count + length if count < 0 else count
    if count < 0:
        raise ValueError("-count larger than number of elements")
    bits = np.zeros((*outer, count), "uint8")
    bits[..., :length] = (lines[..., None] & _bit_values(bitorder[0] == "l") != 0).reshape(*outer, length)[..., :count]
    return bits.swapaxes(axis, -1).copy()
