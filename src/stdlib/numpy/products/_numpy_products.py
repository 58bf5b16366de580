"""Products of arrays. Each is brought to the form of `matmul`, or of a multiplication that broadcasts."""

from math import prod

from _numpy import normalize_axis
from _numpy_multiplying import multiply, sliding_dots
from _numpy_support import Array, ArrayLike, np, unsupported, warn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "convolve",
    "correlate",
    "cross",
    "dot",
    "inner",
    "kron",
    "matmul",
    "matvec",
    "outer",
    "tensordot",
    "vdot",
    "vecdot",
    "vecmat",
]

_NDARRAY = np.ndarray
# For each: its signature, and the least dimensions of its operands.
_CORES = {
    "matmul": ("(n?,k),(k,m?)->(n?,m?)", (1, 1)),
    "matvec": ("(m,n),(n)->(m)", (2, 1)),
    "vecdot": ("(n),(n)->()", (1, 1)),
    "vecmat": ("(n),(n,m)->(m)", (1, 2)),
}
_MODES = ("valid", "same", "full")


def shown(shape: tuple[Any, ...]) -> str:
    """A shape as numpy writes it in a message."""
    return f"({','.join(map(str, shape))}{',' * (len(shape) == 1)})"


def core_mismatch(name: str, signature: str, size: int, expected: int, operand: str = "Input operand 1") -> ValueError:
    return ValueError(
        f"{name}: {operand} has a mismatch in its core dimension 0, with gufunc signature {signature} "
        f"(size {size} is different from {expected})"
    )


def stacked_product(a: Array, b: Array, name: str) -> Array:
    """`a @ b` for stacks of matrices whose inner lengths agree."""
    product = multiply(a, b, name)
    if product is not None:
        return product
    try:
        stack = np.broadcast_shapes(a.shape[:-2], b.shape[:-2])
    except ValueError:
        remapped = [f"{shown(x.shape)}->{shown((*x.shape[:-2], 'newaxis', 'newaxis'))}" for x in (a, b)]
        raise ValueError(
            "operands could not be broadcast together with remapped shapes [original->remapped]: "
            f"{' '.join(remapped)}  and requested shape {shown((a.shape[-2], b.shape[-1]))}"
        ) from None
    if "O" not in (a.dtype.kind, b.dtype.kind):
        if name == "dot" and "m" in (a.dtype.kind, b.dtype.kind):
            raise unsupported("dot of timedelta64 arrays")
        if name == "dot":
            raise ValueError("dot not available for this type")
        raise TypeError(
            f"ufunc '{name}' did not contain a loop with signature matching types ({a.dtype!r}, {b.dtype!r}) -> None"
        )
    product = np.zeros((*stack, a.shape[-2], b.shape[-1]), object)
    for step in range(a.shape[-1]):
        terms = a[..., :, step, None] * b[..., step, None, :]
        product = product + terms if step else terms
    return product


def _conjugate(a: Array) -> Array:
    return np.conjugate(a) if a.dtype.kind in "cO" else a


def _core_product(name: str, x1: ArrayLike, x2: ArrayLike, out: Any, options: dict[str, Any]) -> Any:
    """What the four products that numpy has as generalised ufuncs do, with their arguments."""
    signature, least = _CORES[name]
    operands = [np.asarray(x1), np.asarray(x2)]
    casting, dtype, order = options.pop("casting", "same_kind"), options.pop("dtype", None), options.pop("order", "K")
    axis, keepdims = (options.pop("axis", -1), options.pop("keepdims", False)) if name == "vecdot" else (-1, False)
    options.pop("subok", None)
    for option in options:
        if option in ("axes", "signature"):
            raise unsupported(f"{name} with `{option}`")
        raise TypeError(f"{name}() got an unexpected keyword argument '{option}'")
    for index, operand in enumerate(operands):
        if operand.ndim < least[index]:
            raise ValueError(
                f"{name}: Input operand {index} does not have enough dimensions (has {operand.ndim}, "
                f"gufunc core with signature {signature} requires {least[index]})"
            )
    if dtype is None:
        dtype = np.result_type(*operands) if casting != "same_kind" else None
    a, b = [x if dtype is None else x.astype(dtype, casting=casting, copy=False) for x in operands]
    if axis != -1:
        a, b = np.moveaxis(a, axis, -1), np.moveaxis(b, axis, -1)
    is_row = name.startswith("vec") or a.ndim == 1
    is_column = name in ("matvec", "vecdot") or b.ndim == 1
    a = _conjugate(a) if name.startswith("vec") else a
    a, b = a[..., None, :] if is_row else a, b[..., None] if is_column else b
    if a.shape[-1] != b.shape[-2]:
        raise core_mismatch(name, signature, b.shape[-2], a.shape[-1])
    product = stacked_product(a, b, name)[..., 0 if is_row else slice(None), 0 if is_column else slice(None)]
    if keepdims:
        product = np.expand_dims(product, axis)
    if isinstance(out, tuple):
        (out,) = out
    if out is None:
        return product.copy("C" if order in ("K", "A", None) else order) if product.ndim else product[()]
    core = 2 - is_row - is_column
    if core and out.shape[-core:] != product.shape[-core:]:
        raise core_mismatch(name, signature, out.shape[-core:][0], product.shape[-core], "Output operand 0")
    if not np.can_cast(product.dtype, out.dtype, casting):
        raise TypeError(
            f"Cannot cast ufunc '{name}' output from {product.dtype!r} to {out.dtype!r} with casting rule '{casting}'"
        )
    out[...] = product
    return out


def matmul(x1: ArrayLike, x2: ArrayLike, /, out: Any = None, **options: Any) -> Any:
    """The matrix product. Axes before the last two are stacks of matrices, and broadcast."""
    if out is None and not options:
        if type(x1) is not _NDARRAY or type(x2) is not _NDARRAY:
            # A labelled table multiplies by its own rules.
            for own, method, other in (x1, "__matmul__", x2), (x2, "__rmatmul__", x1):
                if type(own) is not _NDARRAY and hasattr(own, "__array_ufunc__") and hasattr(own, method):
                    return getattr(own, method)(other)
        product = multiply(x1, x2, "matmul")
        if product is not None:
            return product
    return _core_product("matmul", x1, x2, out, options)


def matvec(x1: ArrayLike, x2: ArrayLike, /, out: Any = None, **options: Any) -> Any:
    """Stacks of matrices times stacks of vectors."""
    return _core_product("matvec", x1, x2, out, options)


def vecdot(x1: ArrayLike, x2: ArrayLike, /, out: Any = None, **options: Any) -> Any:
    """The dot products along an axis, with the first vectors conjugated."""
    return _core_product("vecdot", x1, x2, out, options)


def vecmat(x1: ArrayLike, x2: ArrayLike, /, out: Any = None, **options: Any) -> Any:
    """Stacks of conjugated vectors times stacks of matrices."""
    return _core_product("vecmat", x1, x2, out, options)


def _contracted(a: Array, b: Array, count: int) -> Array:
    """Sums over the last `count` axes of `a` and the first of `b`."""
    before, inner, after = a.shape[: a.ndim - count], prod(b.shape[:count]), b.shape[count:]
    product = stacked_product(a.reshape(prod(before), inner), b.reshape(inner, prod(after)), "dot")
    return product.reshape(before + after)


def _general_dot(a: Array, b: Array) -> Any:
    if a.ndim == 0 or b.ndim == 0:
        return a * b
    axis = max(b.ndim - 2, 0)
    if a.shape[-1] != b.shape[axis]:
        raise ValueError(
            f"shapes {shown(a.shape)} and {shown(b.shape)} not aligned: "
            f"{a.shape[-1]} (dim {a.ndim - 1}) != {b.shape[axis]} (dim {axis})"
        )
    product = _contracted(a, np.moveaxis(b, axis, 0) if axis else b, 1)
    return product if product.ndim else product[()]


def dot(a: ArrayLike, b: ArrayLike, out: Array = None) -> Any:
    """Sums products over the last axis of `a` and the last but one of `b`, or its only one."""
    product = multiply(a, b, "dot")
    if product is None:
        a, b = np.asarray(a), np.asarray(b)
        if a.ndim >= 2 and b.ndim > 2:
            warn("numpy.dot with a.ndim >= 2 and b.ndim > 2 is deprecated: use tensordot.", DeprecationWarning)
        product = _general_dot(a, b)
    if out is None:
        return product
    if not isinstance(out, _NDARRAY):
        raise TypeError("'out' must be an array")
    product = np.asarray(product)
    if (out.dtype, out.ndim) != (product.dtype, product.ndim) or not out.flags.c_contiguous:
        raise ValueError(
            "output array is not acceptable (must have the right datatype, number of dimensions, and be a C-Array)"
        )
    if out.shape != product.shape:
        raise ValueError("output array has wrong dimensions")
    out[...] = product
    return out if out.ndim else out[()]


def vdot(a: ArrayLike, b: ArrayLike, /) -> Any:
    """The dot product of the flattened arrays, with the first conjugated."""
    a = np.asarray(a).reshape(-1)
    return dot(_conjugate(a), np.asarray(b).reshape(a.shape))


def inner(a: ArrayLike, b: ArrayLike, /) -> Any:
    """Sums products over the last axes."""
    a, b = np.asarray(a), np.asarray(b)
    b = b.swapaxes(-1, -2) if a.ndim and b.ndim > 1 else b
    return _general_dot(a, b) if b.ndim > 2 else dot(a, b)


def outer(a: ArrayLike, b: ArrayLike, out: Array = None) -> Array:
    """The product of each item of `a` with each of `b`."""
    return np.multiply(np.asarray(a).ravel()[:, None], np.asarray(b).ravel(), out)


def tensordot(a: ArrayLike, b: ArrayLike, axes: Any = 2) -> Array:
    """Sums products over pairs of axes: two lists of them, or so many from the end of `a` and the start of `b`."""
    a, b = np.asarray(a), np.asarray(b)
    pair = (range(-axes, 0), range(axes)) if isinstance(axes, (int, np.integer)) else axes
    of_a, of_b = [list(side) if hasattr(side, "__len__") else [side] for side in pair]
    if len(set(of_a)) < len(of_a) or len(set(of_b)) < len(of_b):
        raise ValueError("duplicate axes are not allowed in tensordot")
    if len(of_a) != len(of_b) or [a.shape[axis] for axis in of_a] != [b.shape[axis] for axis in of_b]:
        raise ValueError("shape-mismatch for sum")
    of_a, of_b = [axis % a.ndim for axis in of_a], [axis % b.ndim for axis in of_b]
    a = a.transpose([axis for axis in range(a.ndim) if axis not in of_a] + of_a)
    b = b.transpose(of_b + [axis for axis in range(b.ndim) if axis not in of_b])
    return _contracted(a, b, len(of_a))


def kron(a: ArrayLike, b: ArrayLike) -> Any:
    """The Kronecker product: a block for each item of `a`, which is that item times `b`."""
    a, b = np.asarray(a), np.asarray(b)
    if a.ndim == 0 or b.ndim == 0:
        return a * b
    outside, inside = (1,) * (b.ndim - a.ndim) + a.shape, (1,) * (a.ndim - b.ndim) + b.shape
    a = a.reshape([part for length in outside for part in (length, 1)])
    b = b.reshape([part for length in inside for part in (1, length)])
    return (a * b).reshape([blocks * length for blocks, length in zip(outside, inside, strict=True)])


def cross(
    a: ArrayLike, b: ArrayLike, axisa: int = -1, axisb: int = -1, axisc: int = -1, axis: int | None = None
) -> Array:
    """The cross products of vectors of three items."""
    a, b = np.asarray(a), np.asarray(b)
    if axis is not None:
        axisa = axisb = axisc = axis
    if a.ndim == 0 or b.ndim == 0:
        raise ValueError(f"Input arrays must be at least 1-dimensional, but {a.ndim = } and {b.ndim = }")
    if (axisa, axisb) != (-1, -1):
        a, b = np.moveaxis(a, normalize_axis(axisa, a.ndim), -1), np.moveaxis(b, normalize_axis(axisb, b.ndim), -1)
    if (a.shape[-1], b.shape[-1]) != (3, 3):
        raise ValueError(
            "Both input arrays must be (arrays of) 3-dimensional vectors, "
            f"but they are {a.shape[-1]} and {b.shape[-1]} dimensional instead."
        )
    if a.ndim == b.ndim == 1 and a.dtype == b.dtype == np.float64 and axisc == -1:
        (x, y, z), (p, q, r) = a.tolist(), b.tolist()
        items = [y * r - z * q, z * p - x * r, x * q - y * p]
        # Otherwise numpy may warn, which is left to the ufuncs.
        if sum(items) * 0 == 0:
            return np.array(items)
    following, preceding = [1, 2, 0], [2, 0, 1]
    product = a.take(following, -1) * b.take(preceding, -1) - a.take(preceding, -1) * b.take(following, -1)
    return product if axisc == -1 else np.moveaxis(product, -1, normalize_axis(axisc, product.ndim))


def _sliding(a: Array, window: Array, mode: str | int) -> Array:
    """The products of `window` with the parts of `a`, which is at least as long."""
    if isinstance(mode, int):
        if not 0 <= mode < len(_MODES):
            raise ValueError("integer convolve/correlate mode must be 0, 1, or 2")
        mode = _MODES[mode]
    if not isinstance(mode, str):
        raise TypeError("convolve/correlate mode not understood")
    if mode not in _MODES:
        if mode[:1].lower() in ("v", "s", "f"):
            raise ValueError("Use one of 'valid', 'same', or 'full' for convolve/correlate mode")
        raise ValueError(f"mode must be one of 'valid', 'same', or 'full' (got {mode!r})")
    spare = len(window) - 1
    overhang, extra = {"valid": (0, -spare), "same": (len(window) // 2, 0), "full": (spare, spare)}[mode]
    if "O" not in (a.dtype.kind, window.dtype.kind):
        return sliding_dots(a, window, overhang, len(a) + extra)
    sums = np.empty(len(a) + extra, object)
    for index in range(len(sums)):
        part, weights = a[max(index - overhang, 0) :], window[max(overhang - index, 0) :]
        sums[index] = dot(part[: len(weights)], weights[: len(part)])
    return sums


def _signal(given: ArrayLike, name: str, least_dimensions: int) -> Array:
    signal = np.array(given, copy=None, ndmin=least_dimensions)
    if signal.ndim != 1:
        raise ValueError(f"object {'too deep' if signal.ndim else 'of too small depth'} for desired array")
    if len(signal) == 0:
        raise ValueError(f"{name} cannot be empty")
    return signal


def convolve(a: ArrayLike, v: ArrayLike, mode: str | int = "full") -> Array:
    """The discrete convolution of two vectors."""
    a, v = _signal(a, "a", 1), _signal(v, "v", 1)
    return _sliding(v, a[::-1], mode) if len(v) > len(a) else _sliding(a, v[::-1], mode)


def correlate(a: ArrayLike, v: ArrayLike, mode: str | int = "valid") -> Array:
    """The products of `a` with the conjugate of `v`, at each offset."""
    a, v = _signal(a, "first array argument", 0), _conjugate(_signal(v, "second array argument", 0))
    return _sliding(v, a, mode)[::-1].copy() if len(v) > len(a) else _sliding(a, v, mode)
