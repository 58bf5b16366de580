"""What every part of numpy shares: the package itself, names for annotations, and the error for a gap."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    np: Any
    Array = Any
    ArrayLike = Any
    DTypeLike = Any
    Axis = Any
    Shape = Any
else:
    import numpy as np

    Array = ArrayLike = DTypeLike = Axis = Shape = object


def unsupported(what: str) -> NotImplementedError:
    """The error to raise for something that real numpy has and this one lacks."""
    return NotImplementedError(f"{what} is not supported by this sandbox's numpy")


def warn(message: str, category: type[Warning] = RuntimeWarning) -> None:
    """Issue a warning about the script's current line."""
    import warnings

    warnings.warn(message, category, stacklevel=1)


def check_placement(device: object = None, like: object = None) -> None:
    """Check the `device` and `like` arguments of a function that makes an array."""
    if device is not None and device != "cpu":
        raise ValueError(f'Device not understood. Only "cpu" is allowed, but received: {device}')
    if like is not None and not isinstance(like, np.ndarray):
        raise unsupported("`like` with anything but an ndarray")


_WITHOUT_OWN_METHODS = (np.ndarray, np.generic, list, tuple, int, float)


def own_method(value: ArrayLike, name: str) -> Any:
    """The method that a function of that name leaves the work to, if `value` is something like a Series; else None."""
    return None if isinstance(value, _WITHOUT_OWN_METHODS) else getattr(value, name, None)


def receiver(value: ArrayLike, name: str) -> Any:
    """`value` if it has an attribute of that name, or else the array of it."""
    return value if type(value) is np.ndarray or hasattr(value, name) else np.asarray(value)


def wrapped(result: Array, given: ArrayLike) -> Any:
    """A vector in the class of what was given, if that asks for it, as an Index does."""
    wrap = None if type(given) is np.ndarray else own_method(given, "__array_wrap__")
    return result if wrap is None or np.ndim(result) != 1 else wrap(result)


def stored_in(out: Array, result: Any) -> Any:
    """`result`, or `out` once it holds the result."""
    if out is None:
        return result
    if np.shape(result) != out.shape:
        raise ValueError(f"output array has the shape {out.shape}, and the result has {np.shape(result)}")
    np.copyto(out, result)
    return out
