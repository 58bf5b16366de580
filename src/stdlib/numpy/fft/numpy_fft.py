"""Discrete Fourier transforms, in double precision."""

from _numpy import normalize_axis
from _numpy_support import Array, ArrayLike, Axis, Shape, check_placement, np, unsupported, warn
from _numpy_transforming import transform_rows

__all__ = [
    "fft",
    "fft2",
    "fftfreq",
    "fftn",
    "fftshift",
    "hfft",
    "ifft",
    "ifft2",
    "ifftn",
    "ifftshift",
    "ihfft",
    "irfft",
    "irfft2",
    "irfftn",
    "rfft",
    "rfft2",
    "rfftfreq",
    "rfftn",
]

_OPPOSITE = {None: "forward", "backward": "forward", "ortho": "ortho", "forward": "backward"}


def _checked(norm: str | None) -> str | None:
    if norm not in _OPPOSITE:
        raise ValueError(f'Invalid norm value {norm}; should be "backward", "ortho" or "forward".')
    return norm


def _transform(
    a: ArrayLike, n: int | None, axis: int, norm: str | None, out: Array, is_real: bool, is_forward: bool
) -> Array:
    """Along one axis. `is_real` is about the signal, and `n` is the signal's length."""
    a = np.asarray(a)
    if n is None:
        n = 2 * (a.shape[axis] - 1) if is_real and not is_forward else a.shape[axis]
    if n < 1:
        raise ValueError(f"Invalid number of FFT data points ({n}) specified.")
    is_divided = (_checked(norm) == "forward") == is_forward
    factor = 1 / float(np.sqrt(n)) if norm == "ortho" else 1 / n if is_divided else 1.0
    if a.dtype.kind not in ("biuf" if is_real and is_forward else "biufc"):
        name = (
            ("rfft_n_odd" if n % 2 else "rfft_n_even")
            if is_real and is_forward
            else "i" * (not is_forward) + "r" * is_real + "fft"
        )
        raise TypeError(
            f"ufunc '{name}' not supported for the input types, and the inputs could not be safely coerced to any "
            "supported types according to the casting rule ''safe''"
        )
    if a.dtype == np.float32:
        raise unsupported("a Fourier transform of float32, which is computed in complex64,")
    axis = normalize_axis(axis, a.ndim)
    result = transform_rows(a.swapaxes(axis, -1), n, is_real, is_forward, factor).swapaxes(axis, -1)
    if out is None:
        return np.asarray(result, order="F" if a.flags.f_contiguous and not a.flags.c_contiguous else "C")
    if out.ndim != result.ndim or out.shape[axis] != result.shape[axis]:
        raise ValueError("output array has wrong shape.")
    np.copyto(out, result)
    return out


def _lengths_and_axes(a: Array, s: Shape, axes: Axis) -> list[tuple[int | None, int]]:
    if axes is None:
        if s is not None:
            warn("`axes` should not be `None` if `s` is not `None` (Deprecated in NumPy 2.0).", DeprecationWarning)
        axes = range(-(a.ndim if s is None else len(s)), 0)
    if s is None:
        return [(None, axis) for axis in axes]
    if len(s) != len(axes):
        raise ValueError("Shape and axes have different lengths.")
    return [(a.shape[axis] if n == -1 else n, axis) for n, axis in zip(s, axes, strict=True)]


def _transform_axes(
    a: ArrayLike, s: Shape, axes: Axis, norm: str | None, out: Array, is_real: bool, is_forward: bool
) -> Array:
    """Along several axes. A real signal is halved along the last of them, which is done while it is real."""
    a = np.asarray(a)
    steps = _lengths_and_axes(a, s, axes)
    order = range(len(steps)) if is_real and not is_forward else range(len(steps) - 1, -1, -1)
    for index in order:
        (n, axis), is_halved = steps[index], is_real and index == len(steps) - 1
        a = _transform(a, n, axis, norm, out if index == order[-1] else None, is_halved, is_forward)
    return a


def fft(a: ArrayLike, n: int | None = None, axis: int = -1, norm: str | None = None, out: Array = None) -> Array:
    """The spectrum of a signal, which is first cut or padded to `n` items."""
    return _transform(a, n, axis, norm, out, is_real=False, is_forward=True)


def ifft(a: ArrayLike, n: int | None = None, axis: int = -1, norm: str | None = None, out: Array = None) -> Array:
    """The signal that has this spectrum."""
    return _transform(a, n, axis, norm, out, is_real=False, is_forward=False)


def rfft(a: ArrayLike, n: int | None = None, axis: int = -1, norm: str | None = None, out: Array = None) -> Array:
    """The part of a real signal's spectrum whose frequencies are not negative."""
    return _transform(a, n, axis, norm, out, is_real=True, is_forward=True)


def irfft(a: ArrayLike, n: int | None = None, axis: int = -1, norm: str | None = None, out: Array = None) -> Array:
    """The real signal of `n` items whose `rfft` is `a`."""
    return _transform(a, n, axis, norm, out, is_real=True, is_forward=False)


def hfft(a: ArrayLike, n: int | None = None, axis: int = -1, norm: str | None = None, out: Array = None) -> Array:
    """The real spectrum of a Hermitian signal, from its first half."""
    return irfft(np.conjugate(np.asarray(a)), n, axis, _OPPOSITE[_checked(norm)], out)


def ihfft(a: ArrayLike, n: int | None = None, axis: int = -1, norm: str | None = None, out: Array = None) -> Array:
    """The first half of the Hermitian signal that has this real spectrum."""
    half = rfft(a, n, axis, _OPPOSITE[_checked(norm)], out)
    return np.conjugate(half, half)


def fftn(a: ArrayLike, s: Shape = None, axes: Axis = None, norm: str | None = None, out: Array = None) -> Array:
    """`fft` in several dimensions."""
    return _transform_axes(a, s, axes, norm, out, is_real=False, is_forward=True)


def fft2(a: ArrayLike, s: Shape = None, axes: Axis = (-2, -1), norm: str | None = None, out: Array = None) -> Array:
    """`fft` in two dimensions."""
    return fftn(a, s, axes, norm, out)


def ifftn(a: ArrayLike, s: Shape = None, axes: Axis = None, norm: str | None = None, out: Array = None) -> Array:
    """`ifft` in several dimensions."""
    return _transform_axes(a, s, axes, norm, out, is_real=False, is_forward=False)


def ifft2(a: ArrayLike, s: Shape = None, axes: Axis = (-2, -1), norm: str | None = None, out: Array = None) -> Array:
    """`ifft` in two dimensions."""
    return ifftn(a, s, axes, norm, out)


def rfftn(a: ArrayLike, s: Shape = None, axes: Axis = None, norm: str | None = None, out: Array = None) -> Array:
    """`rfft` in several dimensions."""
    return _transform_axes(a, s, axes, norm, out, is_real=True, is_forward=True)


def rfft2(a: ArrayLike, s: Shape = None, axes: Axis = (-2, -1), norm: str | None = None, out: Array = None) -> Array:
    """`rfft` in two dimensions."""
    return rfftn(a, s, axes, norm, out)


def irfftn(a: ArrayLike, s: Shape = None, axes: Axis = None, norm: str | None = None, out: Array = None) -> Array:
    """`irfft` in several dimensions."""
    return _transform_axes(a, s, axes, norm, out, is_real=True, is_forward=False)


def irfft2(a: ArrayLike, s: Shape = None, axes: Axis = (-2, -1), norm: str | None = None, out: Array = None) -> Array:
    """`irfft` in two dimensions."""
    return irfftn(a, s, axes, norm, out)


def _rolled_by_half(x: ArrayLike, axes: Axis, direction: int) -> Array:
    x = np.asarray(x)
    axes = range(x.ndim) if axes is None else [axes] if isinstance(axes, (int, np.integer)) else axes
    return np.roll(x, [direction * (x.shape[axis] // 2) for axis in axes], tuple(axes))


def fftshift(x: ArrayLike, axes: Axis = None) -> Array:
    """Moves the frequency 0 to the middle."""
    return _rolled_by_half(x, axes, 1)


def ifftshift(x: ArrayLike, axes: Axis = None) -> Array:
    """Undoes `fftshift`."""
    return _rolled_by_half(x, axes, -1)


def _frequency_step(n: int, d: float, device: str | None) -> float:
    check_placement(device)
    if not isinstance(n, (int, np.integer)):
        raise ValueError("n should be an integer")
    return 1.0 / (n * d)


def fftfreq(n: int, d: float = 1.0, device: str | None = None) -> Array:
    """The frequency of each item of `fft`, for `n` samples that are `d` apart."""
    step = _frequency_step(n, d, device)
    cycles = np.ones(n, np.int64).cumsum() - 1
    cycles[(n + 1) // 2 :] -= n
    return cycles * step


def rfftfreq(n: int, d: float = 1.0, device: str | None = None) -> Array:
    """The frequency of each item of `rfft`, for `n` samples that are `d` apart."""
    step = _frequency_step(n, d, device)
    return np.arange(n // 2 + 1) * step
