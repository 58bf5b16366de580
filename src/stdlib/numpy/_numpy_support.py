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

__all__ = ["Array", "ArrayLike", "Axis", "DTypeLike", "Shape", "check_placement", "np", "unsupported", "warn"]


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
