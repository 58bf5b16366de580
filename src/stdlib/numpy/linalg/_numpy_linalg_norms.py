"""Norms, and the other measures of a matrix that come from its singular values."""

from _numpy import normalize_axes, normalize_axis
from _numpy_linalg_factors import LinAlgError, adjoint, inv, matrices, svd
from _numpy_multiplying import multiply
from _numpy_support import Array, ArrayLike, Axis, np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_INFINITY = float("inf")


def _euclidean(x: Array) -> Any:
    if x.dtype.kind == "f":
        return np.sqrt(multiply(x, x, "dot"))
    return np.sqrt(x.real.dot(x.real) + x.imag.dot(x.imag) if x.dtype.kind == "c" else x.dot(x))


def _squares(x: Array) -> Array:
    return (x.conj() * x).real if x.dtype.kind == "c" else x * x


def _of_vectors(x: Array, order: Any, axis: tuple[int, ...], keepdims: bool) -> Any:
    if order is None or order == 2:
        return np.sqrt(_squares(x).sum(axis, keepdims=keepdims))
    if isinstance(order, str):
        raise ValueError(f"Invalid norm order '{order}' for vectors")
    sizes = abs(x)
    if order == _INFINITY:
        return sizes.max(axis, keepdims=keepdims, initial=0)
    if order == -_INFINITY:
        return sizes.min(axis, keepdims=keepdims)
    if order == 0:
        return (x != 0).astype(sizes.dtype).sum(axis, keepdims=keepdims)
    if order == 1:
        return sizes.sum(axis, keepdims=keepdims)
    with np.errstate(divide="ignore"):
        sizes **= order
        return sizes.sum(axis, keepdims=keepdims) ** np.reciprocal(order, dtype=sizes.dtype)


def _of_matrices(x: Array, order: Any, down: int, across: int) -> Any:
    if order in (None, "fro", "f"):
        return np.sqrt(_squares(x).sum((down, across)))
    if order in (2, -2, "nuc"):
        sizes = svd(np.moveaxis(x, (down, across), (-2, -1)), compute_uv=False)
        if order == "nuc":
            return sizes.sum(-1)
        axis = -1
    elif order in (1, -1, _INFINITY, -_INFINITY):
        summed, axis = (down, across) if order in (1, -1) else (across, down)
        sizes, axis = abs(x).sum(summed), axis - (axis > summed)
    else:
        raise ValueError("Invalid norm order for matrices.")
    return sizes.max(axis, initial=0) if order > 0 else sizes.min(axis)


def norm(x: ArrayLike, ord: Any = None, axis: Axis = None, keepdims: bool = False) -> Any:
    """The norm of vectors along one axis, or of matrices along two. Without `ord` it is the Euclidean length."""
    x = np.asarray(x)
    if x.dtype.kind not in "fcO":
        x = x.astype(np.float64)
    if axis is None:
        if ord is None or (ord == 2 and x.ndim == 1) or (ord in ("f", "fro") and x.ndim == 2):
            length = _euclidean(x.ravel("K"))
            return length.reshape([1] * x.ndim) if keepdims else length
        axis = tuple(range(x.ndim))
    elif not isinstance(axis, tuple):
        try:
            axis = (int(axis),)
        except (TypeError, ValueError) as error:
            raise TypeError("'axis' must be None, an integer or a tuple of integers") from error
    if len(axis) == 1:
        return _of_vectors(x, ord, axis, keepdims)
    if len(axis) != 2:
        raise ValueError("Improper number of dimensions to norm.")
    down, across = normalize_axis(axis[0], x.ndim), normalize_axis(axis[1], x.ndim)
    if down == across:
        raise ValueError("Duplicate axes given.")
    norms = _of_matrices(x, ord, down, across)
    return np.expand_dims(norms, (down, across)) if keepdims else norms


def matrix_norm(x: ArrayLike, /, *, keepdims: bool = False, ord: Any = "fro") -> Any:
    """The norm of each matrix in the last two axes."""
    return norm(x, ord, (-2, -1), keepdims)


def vector_norm(x: ArrayLike, /, *, axis: Axis = None, keepdims: bool = False, ord: Any = 2) -> Any:
    """The norm of the vectors that the items along some axes make."""
    x = np.asarray(x)
    if axis is not None and not isinstance(axis, tuple):
        return norm(x, ord, axis, keepdims)
    axes = list(range(x.ndim) if axis is None else normalize_axes(axis, x.ndim))
    others = [other for other in range(x.ndim) if other not in axes]
    lengths = [x.shape[other] for other in others]
    norms = norm(x.transpose(axes + others).reshape([int(np.prod([x.shape[own] for own in axes])), *lengths]), ord, 0)
    return np.expand_dims(norms, tuple(axes)) if keepdims else norms


def _inverses(x: Array) -> Array:
    """NaNs stand for the inverse of a singular matrix."""
    try:
        return inv(x)
    except LinAlgError:
        return np.array([_inverses(part) for part in x]) if x.ndim > 2 else x * np.nan


def cond(x: ArrayLike, p: Any = None) -> Any:
    """The condition number: the norm of a matrix times that of its inverse."""
    x = np.asarray(x)
    if 0 in x.shape[-2:]:
        raise LinAlgError("cond is not defined on empty arrays")
    with np.errstate(all="ignore"):
        if p in (None, 2, -2):
            values = svd(x, compute_uv=False)
            ratios = values[..., -1] / values[..., 0] if p == -2 else values[..., 0] / values[..., -1]
        else:
            ratios = norm(matrices(x), p, (-2, -1)) * norm(_inverses(x), p, (-2, -1))
    return np.where(np.isnan(ratios) & ~np.isnan(x).any((-2, -1)), np.inf, ratios)[()]


def matrix_rank(A: ArrayLike, tol: ArrayLike = None, hermitian: bool = False, *, rtol: ArrayLike = None) -> Any:
    """How many singular values are above `tol`, or above `rtol` times the largest."""
    if tol is not None and rtol is not None:
        raise ValueError("`tol` and `rtol` can't be both set.")
    a = np.asarray(A)
    if a.ndim < 2:
        return int((a != 0).any())
    values = svd(a, compute_uv=False, hermitian=hermitian)
    if tol is None:
        relative = max(a.shape[-2:]) * np.finfo(values.dtype).eps if rtol is None else np.asarray(rtol)
        tol = values.max(-1, initial=0) * relative
    return (values > np.asarray(tol)[..., None]).sum(-1)


def pinv(a: ArrayLike, rcond: ArrayLike = None, hermitian: bool = False, *, rtol: ArrayLike = ...) -> Array:
    """The pseudo-inverse. Singular values up to `rcond` times the largest count as zero."""
    a = matrices(a, False)
    if rcond is not None and rtol is not ...:
        raise ValueError("`rtol` and `rcond` can't be both set.")
    if rcond is None:
        rcond = 1e-15 if rtol is ... else max(a.shape[-2:]) * np.finfo(a.dtype).eps if rtol is None else rtol
    left, values, right = svd(a, full_matrices=False, hermitian=hermitian)
    is_kept = values > np.asarray(rcond)[..., None] * values.max(-1, keepdims=True, initial=0)
    inverses = np.divide(1, values, out=np.zeros(is_kept.shape, values.dtype), where=is_kept)
    return adjoint(right) @ (inverses[..., None] * adjoint(left))
