"""Linear algebra on matrices, and on stacks of them."""

from _numpy_linalg_factors import (
    LinAlgError,
    cholesky,
    det,
    eig,
    eigh,
    eigvals,
    eigvalsh,
    inv,
    lstsq,
    matrices,
    qr,
    slogdet,
    solve,
    svd,
    svdvals,
)
from _numpy_linalg_norms import cond, matrix_norm, matrix_rank, norm, pinv, vector_norm
from _numpy_support import Array, ArrayLike, DTypeLike, np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "LinAlgError",
    "cholesky",
    "cond",
    "cross",
    "det",
    "diagonal",
    "eig",
    "eigh",
    "eigvals",
    "eigvalsh",
    "inv",
    "lstsq",
    "matmul",
    "matrix_norm",
    "matrix_power",
    "matrix_rank",
    "matrix_transpose",
    "multi_dot",
    "norm",
    "outer",
    "pinv",
    "qr",
    "slogdet",
    "solve",
    "svd",
    "svdvals",
    "tensordot",
    "tensorinv",
    "tensorsolve",
    "trace",
    "vecdot",
    "vector_norm",
]


def matrix_power(a: ArrayLike, n: int) -> Array:
    """A square matrix multiplied by itself, by repeated squaring. A negative power is that of the inverse."""
    a = matrices(a)
    if not hasattr(n, "__index__"):
        raise TypeError("exponent must be an integer")
    n = n.__index__()
    if a.dtype.kind == "O" and a.ndim > 2:
        raise NotImplementedError("matrix_power not supported for stacks of object arrays")
    if n == 0:
        return np.broadcast_to(np.eye(a.shape[-1], dtype=a.dtype), a.shape).copy()
    if n < 0:
        a, n = inv(a), -n
    if n == 3:
        return a @ a @ a
    power = None
    for bit in range(n.bit_length()):
        if bit:
            a = a @ a
        if n >> bit & 1:
            power = a if power is None else power @ a
    return power


def _cheapest_splits(lengths: list[int]) -> dict[tuple[int, int], int]:
    """For each run of a chain of matrices, where its last product should part it."""
    count = len(lengths) - 1
    costs, splits = {(index, index + 1): 0 for index in range(count)}, {}
    for width in range(2, count + 1):
        for start in range(count - width + 1):
            end = start + width
            prices = {
                split: costs[start, split] + costs[split, end] + lengths[start] * lengths[split] * lengths[end]
                for split in range(start + 1, end)
            }
            splits[start, end] = min(prices, key=prices.__getitem__)
            costs[start, end] = prices[splits[start, end]]
    return splits


def _chain_product(chain: list[Array], splits: dict[tuple[int, int], int], start: int, end: int, out: Array) -> Array:
    if end == start + 1:
        return chain[start]
    split = splits[start, end]
    return np.dot(
        _chain_product(chain, splits, start, split, None), _chain_product(chain, splits, split, end, None), out
    )


def multi_dot(arrays: Any, *, out: Array = None) -> Any:
    """The product of several matrices, in the cheapest order. The first and the last may be vectors."""
    if len(arrays) < 2:
        raise ValueError("Expecting at least two arrays.")
    if len(arrays) == 2:
        return np.dot(arrays[0], arrays[1], out)
    chain = [np.asarray(array) for array in arrays]
    is_row, is_column = chain[0].ndim == 1, chain[-1].ndim == 1
    chain[0], chain[-1] = chain[0][None] if is_row else chain[0], chain[-1][:, None] if is_column else chain[-1]
    for matrix in chain:
        if matrix.ndim != 2:
            raise LinAlgError(f"{matrix.ndim}-dimensional array given. Array must be two-dimensional")
    splits = _cheapest_splits([len(matrix) for matrix in chain] + [chain[-1].shape[1]])
    product = _chain_product(chain, splits, 0, len(chain), out)
    return product[0, 0] if is_row and is_column else product.ravel() if is_row or is_column else product


def tensorsolve(a: ArrayLike, b: ArrayLike, axes: Any = None) -> Array:
    """The `x` for which `tensordot(a, x, x.ndim)` is `b`, after `axes` of `a` are moved to the end."""
    a, b = np.asarray(a), np.asarray(b)
    if axes is not None:
        a = np.moveaxis(a, list(axes), list(range(-len(axes), 0)))
    shape = a.shape[b.ndim - a.ndim :]
    count = int(np.prod(shape))
    if a.size != count * count:
        raise LinAlgError("Input arrays must satisfy the requirement prod(a.shape[b.ndim:]) == prod(a.shape[:b.ndim])")
    return solve(a.reshape(count, count), b.ravel()).reshape(shape)


def tensorinv(a: ArrayLike, ind: int = 2) -> Array:
    """The inverse of `a` under `tensordot` over `ind` axes."""
    a = np.asarray(a)
    if ind <= 0:
        raise ValueError("Invalid ind argument.")
    return inv(a.reshape(int(np.prod(a.shape[ind:])), -1)).reshape(a.shape[ind:] + a.shape[:ind])


def trace(x: ArrayLike, /, *, offset: int = 0, dtype: DTypeLike = None) -> Any:
    """The sum of a diagonal of each matrix in the last two axes."""
    return np.trace(x, offset, -2, -1, dtype)


def diagonal(x: ArrayLike, /, *, offset: int = 0) -> Array:
    """A diagonal of each matrix in the last two axes."""
    return np.diagonal(x, offset, -2, -1)


def cross(x1: ArrayLike, x2: ArrayLike, /, *, axis: int = -1) -> Array:
    """The cross products of vectors of three items."""
    return np.cross(x1, x2, axis=axis)


def outer(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """The product of each item of one vector with each of another."""
    x1, x2 = np.asarray(x1), np.asarray(x2)
    if x1.ndim != 1 or x2.ndim != 1:
        raise ValueError(f"Input arrays must be one-dimensional, but they are {x1.ndim=} and {x2.ndim=}.")
    return np.outer(x1, x2)


def tensordot(a: ArrayLike, b: ArrayLike, /, *, axes: Any = 2) -> Array:
    """Sums products over pairs of axes."""
    return np.tensordot(a, b, axes)


def matmul(x1: ArrayLike, x2: ArrayLike, /) -> Any:
    """The matrix product."""
    return np.matmul(x1, x2)


def matrix_transpose(x: ArrayLike, /) -> Array:
    """The view in which the last two axes are exchanged."""
    return np.matrix_transpose(x)


def vecdot(x1: ArrayLike, x2: ArrayLike, /, *, axis: int = -1) -> Any:
    """The dot products along an axis, with the first vectors conjugated."""
    return np.vecdot(x1, x2, axis=axis)
