"""Decompositions and solutions. Each function takes a matrix or a stack of them, and computes in double precision."""

from collections import namedtuple

from _numpy_decomposing import for_each_matrix
from _numpy_products import core_mismatch
from _numpy_support import Array, ArrayLike, np, unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

EigResult = namedtuple("EigResult", "eigenvalues eigenvectors", module="numpy.linalg")
EighResult = namedtuple("EighResult", "eigenvalues eigenvectors", module="numpy.linalg")
QRResult = namedtuple("QRResult", "Q R", module="numpy.linalg")
SlogdetResult = namedtuple("SlogdetResult", "sign logabsdet", module="numpy.linalg")
SVDResult = namedtuple("SVDResult", "U S Vh", module="numpy.linalg")

_FLOAT32 = np.dtype(np.float32)


class LinAlgError(ValueError):
    """A matrix does not suit the function: it is singular, not square, or the like."""


def matrices(a: ArrayLike, is_square: bool = True) -> Array:
    a = np.asarray(a)
    shape = a.shape
    if len(shape) < 2:
        raise LinAlgError(f"{len(shape)}-dimensional array given. Array must be at least two-dimensional")
    if is_square and shape[-1] != shape[-2]:
        raise LinAlgError("Last 2 dimensions of the array must be square")
    return a


def adjoint(a: Array) -> Array:
    return (a.conj() if a.dtype.kind == "c" else a).swapaxes(-1, -2)


def _run(name: str, routine: str, failure: str, a: Array, b: Array = None, cutoff: float | None = None) -> Any:
    """The results of a routine, in single precision if all the arguments are."""
    for dtype in (a.dtype,) if b is None else (a.dtype, b.dtype):
        if dtype.kind not in "fibuc":
            raise TypeError(
                f"Cannot cast ufunc '{name}' input from {dtype!r} to dtype('float64') with casting rule 'same_kind'"
            )
    results = for_each_matrix(routine, a, b, cutoff)
    if results is None:
        raise LinAlgError(failure)
    if a.dtype == _FLOAT32 and (b is None or b.dtype == _FLOAT32):
        if results[0].dtype.kind == "c":
            raise unsupported(f"linalg.{name} of float32, whose result is complex64,")
        return [result.astype(_FLOAT32) for result in results]
    return results


def det(a: ArrayLike) -> Any:
    """The determinant."""
    return _run("det", "det", "", matrices(a))[0]


def slogdet(a: ArrayLike) -> SlogdetResult:
    """The sign of the determinant, and the logarithm of its size."""
    return SlogdetResult(*_run("slogdet", "slogdet", "", matrices(a)))


def inv(a: ArrayLike) -> Array:
    """The inverse."""
    return _run("inv", "inv", "Singular matrix", matrices(a))[0]


def solve(a: ArrayLike, b: ArrayLike) -> Array:
    """The `x` for which `a @ x` is `b`. `b` is one vector, or a stack of matrices."""
    a, b = matrices(a), np.asarray(b)
    is_vector = b.ndim == 1
    name, signature = ("solve1", "(m,m),(m)->(m)") if is_vector else ("solve", "(m,m),(m,n)->(m,n)")
    if b.ndim == 0:
        raise ValueError(
            f"solve: Input operand 1 does not have enough dimensions (has 0, gufunc core with signature {signature} "
            "requires 2)"
        )
    b = b[:, None] if is_vector else b
    if b.shape[-2] != a.shape[-1]:
        raise core_mismatch(name, signature, b.shape[-2], a.shape[-1])
    if a.ndim > 2 or b.ndim > 2:
        stack = np.broadcast_shapes(a.shape[:-2], b.shape[:-2])
        a, b = np.broadcast_to(a, stack + a.shape[-2:]), np.broadcast_to(b, stack + b.shape[-2:])
    x = _run(name, "solve", "Singular matrix", a, b)[0]
    return x[..., 0].copy() if is_vector else x


def cholesky(a: ArrayLike, /, *, upper: bool = False) -> Array:
    """The triangle whose product with its adjoint is `a`. Only that triangle of `a` is read."""
    a = matrices(a)
    # The plain transpose of a Hermitian matrix has the transposed factor.
    lower = _run("cholesky_lo", "cholesky", "Matrix is not positive definite", a.swapaxes(-1, -2) if upper else a)[0]
    return lower.swapaxes(-1, -2).copy() if upper else lower


def qr(a: ArrayLike, mode: str = "reduced") -> Any:
    """Orthonormal columns, and the upper triangle that they are multiplied by to give `a`."""
    if mode in ("f", "full", "e", "economic"):
        raise ValueError(
            f"The '{mode}' option was deprecated in NumPy 1.8 and has been removed. "
            "Use 'reduced' instead of 'full'/'f', and 'raw' instead of 'economic'/'e'."
        )
    if mode not in ("reduced", "complete", "r", "raw"):
        raise ValueError(f"Unrecognized mode '{mode}'")
    results = _run("qr_r_raw", f"qr_{mode}", "", matrices(a, False))
    return results[0] if mode == "r" else tuple(results) if mode == "raw" else QRResult(*results)


def _general(routine: str, a: ArrayLike) -> Any:
    a = matrices(a)
    if not np.isfinite(a).all():
        raise LinAlgError("Array must not contain infs or NaNs")
    return _run(routine, routine, "Eigenvalues did not converge", a)


def eig(a: ArrayLike) -> EigResult:
    """The eigenvalues, and a column of length 1 for each. Both are complex, whatever `a` is."""
    return EigResult(*_general("eig", a))


def eigvals(a: ArrayLike) -> Array:
    """The eigenvalues, as complex numbers."""
    return _general("eigvals", a)[0]


def _hermitian(routine: str, a: ArrayLike, triangle: str) -> Any:
    if triangle.upper() not in ("L", "U"):
        raise ValueError("UPLO argument must be 'L' or 'U'")
    a, failure = matrices(a), "Eigenvalues did not converge"
    if triangle.upper() == "L":
        return _run(f"{routine}_lo", routine, failure, a)
    return _run(f"{routine}_up", f"{routine}_upper", failure, a)


def eigh(a: ArrayLike, UPLO: str = "L") -> EighResult:
    """The rising eigenvalues of a Hermitian matrix, and a column for each. Only one triangle is read."""
    return EighResult(*_hermitian("eigh", a, UPLO))


def eigvalsh(a: ArrayLike, UPLO: str = "L") -> Array:
    """The rising eigenvalues of a Hermitian matrix. Only one triangle is read."""
    return _hermitian("eigvalsh", a, UPLO)[0]


def _hermitian_svd(a: ArrayLike) -> SVDResult:
    values, vectors = eigh(a)
    order = abs(values).argsort()[..., ::-1]
    values = np.take_along_axis(values, order, -1)
    vectors = np.take_along_axis(vectors, order[..., None, :], -1)
    return SVDResult(vectors, abs(values), adjoint(vectors * np.copysign(1, values)[..., None, :]))


def svd(a: ArrayLike, full_matrices: bool = True, compute_uv: bool = True, hermitian: bool = False) -> Any:
    """`U`, the falling singular values `S`, and `Vh`, such that `a` is `(U * S) @ Vh`."""
    if hermitian:
        return _hermitian_svd(a) if compute_uv else np.sort(abs(eigvalsh(a)))[..., ::-1]
    routine = "svdvals" if not compute_uv else "svd_full" if full_matrices else "svd_thin"
    results = _run("svd", routine, "SVD did not converge", matrices(a, False))
    return SVDResult(*results) if compute_uv else results[1]


def svdvals(x: ArrayLike, /) -> Array:
    """The singular values, largest first."""
    return svd(x, compute_uv=False)


def lstsq(a: ArrayLike, b: ArrayLike, rcond: float | None = None) -> tuple[Array, Array, Any, Array]:
    """The shortest `x` that brings `a @ x` nearest to `b`; the squared residuals, the rank and the singular values."""
    a, b = np.asarray(a), np.asarray(b)
    sides = b[:, None] if b.ndim == 1 else b
    for matrix in a, sides:
        if matrix.ndim != 2:
            raise LinAlgError(f"{matrix.ndim}-dimensional array given. Array must be two-dimensional")
    rows, columns = a.shape
    if len(sides) != rows:
        raise LinAlgError("Incompatible dimensions")
    cutoff = 2.0**-52 * max(rows, columns) if rcond is None else rcond
    # The residuals are summed before they are rounded to single precision.
    is_single = a.dtype == _FLOAT32 and b.dtype == _FLOAT32
    failure = "SVD did not converge in Linear Least Squares"
    solved, rank, values = _run("lstsq", "lstsq", failure, a.astype(np.float64) if is_single else a, sides, cutoff)
    x, rest = solved[:columns, 0] if b.ndim == 1 else solved[:columns], solved[columns:]
    squares = (rest * rest.conj()).real.cumsum(axis=0)[-1] if rank == columns < rows else np.zeros(0)
    real = _FLOAT32 if is_single else np.float64
    return x.astype(real if is_single else x.dtype), squares.astype(real), np.int32(rank), values.astype(real)
