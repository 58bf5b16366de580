"""Arrays and scalars on their way to or from the host. The parts of an array are in the journals of paused runs."""

from _numpy import from_bytes
from _numpy_support import Array, np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__: list[str] = []

# An array without items costs nothing, and yet the host would make so many lists to print it.
_MOST_EMPTY_ROWS = 1 << 20


def array_of(code: str, shape: tuple[int, ...] | None, content: Any) -> Any:
    """`content` is its bytes in C's order, or the list of its objects. Without a shape it is a scalar."""
    items = np.fromiter(content, object) if code == "|O" else from_bytes(content, code)
    return items[0] if shape is None else items.reshape(shape)


def take_apart(value: Any) -> tuple[object, ...] | None:
    """As `_boundary.take_apart`. A number or a string leaves as Python's own."""
    if type(value) is not np.ndarray:
        if not isinstance(value, np.generic):
            return None
        if not isinstance(value, np.datetime64 | np.timedelta64):
            return None, value.item()
        return "numpy.ndarray", (value.dtype.str, None, value.tobytes())
    if not value.size and np.prod([length or 1 for length in value.shape], dtype=float) > _MOST_EMPTY_ROWS:
        raise ValueError(f"an empty array of shape {value.shape} cannot leave the sandbox")
    content = value.ravel().tolist() if value.dtype.hasobject else value.tobytes()
    return "numpy.ndarray", (value.dtype.str, value.shape, content)


def plain_form(value: Array) -> object:
    """For a host without numpy: nested lists, with times as text."""
    return (value.astype(str) if value.dtype.kind in "Mm" else value).tolist()
