"""Diagonals and triangles."""

from operator import index

from _numpy_support import Array, ArrayLike, DTypeLike, check_placement, np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "diag", "diag_indices", "diag_indices_from", "diagflat", "eye", "fill_diagonal", "identity", "mask_indices", "tri",
    "tril", "tril_indices", "tril_indices_from", "triu", "triu_indices", "triu_indices_from", "vander",
]  # fmt: skip


def _set_diagonal(matrix: Array, k: int, values: ArrayLike) -> Array:
    """Fill the `k`th diagonal of a new matrix in C order."""
    rows, columns = matrix.shape
    count = min(rows, columns - k) if k >= 0 else min(rows + k, columns)
    if count > 0:
        start = k if k >= 0 else -k * columns
        matrix.ravel()[start : start + count * (columns + 1) : columns + 1] = values
    return matrix


def eye(
    N: int,
    M: int | None = None,
    k: int = 0,
    dtype: DTypeLike = float,
    order: str = "C",
    *,
    device: Any = None,
    like: Any = None,
) -> Array:
    """A matrix with ones on a diagonal and zeros elsewhere."""
    if device is not None or like is not None:
        check_placement(device, like)
    matrix = np.zeros((N, N if M is None else M), dtype, order)
    if order in ("F", "f"):
        return _set_diagonal(matrix.T, -index(k), 1).T
    return _set_diagonal(matrix, index(k), 1)


def identity(n: int, dtype: DTypeLike = None, *, like: Any = None) -> Array:
    """The square matrix with ones on its main diagonal."""
    return eye(n, dtype=dtype, like=like)


def diag(v: ArrayLike, k: int = 0) -> Array:
    """A diagonal of a matrix, or the matrix that has a vector as that diagonal."""
    v = np.asarray(v)
    if v.ndim == 2:
        return v.diagonal(k)
    if v.ndim != 1:
        raise ValueError("Input must be 1- or 2-d.")
    side = len(v) + abs(k)
    return _set_diagonal(np.zeros((side, side), v.dtype), k, v)


def diagflat(v: ArrayLike, k: int = 0) -> Array:
    """The matrix that has all the items of `v` as a diagonal."""
    return diag(np.asarray(v).ravel(), k)


def tri(N: int, M: int | None = None, k: int = 0, dtype: DTypeLike = float, *, like: Any = None) -> Array:
    """A matrix with ones on and below a diagonal."""
    check_placement(like=like)
    return (np.arange(N)[:, None] >= np.arange(N if M is None else M) - k).astype(dtype, copy=False)


def _below(m: Array, k: int) -> Array:
    if not m.ndim:
        raise TypeError("tri() missing 1 required positional argument: 'N'")
    return tri(m.shape[-2:][0], m.shape[-1], k, bool)


def tril(m: ArrayLike, k: int = 0) -> Array:
    """A copy with zeros above a diagonal."""
    m = np.asarray(m)
    return np.where(_below(m, k), m, np.zeros(1, m.dtype))


def triu(m: ArrayLike, k: int = 0) -> Array:
    """A copy with zeros below a diagonal."""
    m = np.asarray(m)
    return np.where(_below(m, k - 1), np.zeros(1, m.dtype), m)


def tril_indices(n: int, k: int = 0, m: int | None = None) -> Any:
    """The rows and columns of a lower triangle."""
    return tri(n, m, k, bool).nonzero()


def triu_indices(n: int, k: int = 0, m: int | None = None) -> Any:
    """The rows and columns of an upper triangle."""
    return (~tri(n, m, k - 1, bool)).nonzero()


def _sides(arr: Array) -> Any:
    if arr.ndim != 2:
        raise ValueError("input array must be 2-d")
    return arr.shape


def tril_indices_from(arr: Array, k: int = 0) -> Any:
    """The rows and columns of a matrix's lower triangle."""
    rows, columns = _sides(arr)
    return tril_indices(rows, k, columns)


def triu_indices_from(arr: Array, k: int = 0) -> Any:
    """The rows and columns of a matrix's upper triangle."""
    rows, columns = _sides(arr)
    return triu_indices(rows, k, columns)


def mask_indices(n: int, mask_func: Any, k: Any = 0) -> Any:
    """The places of a square matrix that a function such as `triu` keeps."""
    return np.nonzero(mask_func(np.ones((n, n), int), k) != 0)


def diag_indices(n: int, ndim: int = 2) -> tuple[Array, ...]:
    """The index of a main diagonal."""
    return (np.arange(n),) * ndim


def _check_cube(a: Array) -> None:
    if len(set(a.shape)) != 1:
        raise ValueError("All dimensions of input must be of equal length")


def diag_indices_from(arr: Array) -> tuple[Array, ...]:
    """The index of an array's main diagonal."""
    if arr.ndim < 2:
        raise ValueError("input array must be at least 2-d")
    _check_cube(arr)
    return diag_indices(len(arr), arr.ndim)


def fill_diagonal(a: Array, val: ArrayLike, wrap: bool = False) -> None:
    """Write over the main diagonal."""
    if a.ndim < 2:
        raise ValueError("array must be at least 2-d")
    if a.ndim > 2:
        _check_cube(a)
    side = a.shape[1]
    a.flat[: None if wrap or a.ndim > 2 else side * side : sum([side**power for power in range(a.ndim)])] = val


def vander(x: ArrayLike, N: int | None = None, increasing: bool = False) -> Array:
    """The matrix whose columns are powers of a vector."""
    x = np.asarray(x)
    if x.ndim != 1:
        raise ValueError("x must be a one-dimensional array or sequence.")
    matrix = np.ones((len(x), len(x) if N is None else N), np.promote_types(x.dtype, int))
    rising = matrix if increasing else matrix[:, ::-1]
    rising[:, 1:] = x[:, None]
    rising[:, 1:] = np.multiply.accumulate(rising[:, 1:], axis=1)
    return matrix
