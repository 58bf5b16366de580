"""Iterators over the places and items of arrays."""

from math import prod
from operator import index

from _numpy_support import Array, ArrayLike, np, unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self

__all__ = ["broadcast", "ndenumerate", "ndindex", "nditer"]

_FLAGS = ("multi_index", "c_index", "f_index", "refs_ok", "zerosize_ok")


def _place(position: int, shape: tuple[int, ...]) -> tuple[int, ...]:
    """The index that comes at a position in C order."""
    if len(shape) == 2:
        return divmod(position, shape[1])
    place = [0] * len(shape)
    for axis in range(len(shape) - 1, -1, -1):
        position, place[axis] = divmod(position, shape[axis])
    return tuple(place)


class ndindex:
    """Every index of a shape, in C order."""

    def __init__(self, *shape: Any) -> None:
        self._shape = tuple(map(index, shape[0] if len(shape) == 1 and isinstance(shape[0], tuple) else shape))
        if min(self._shape, default=0) < 0:
            raise ValueError("negative dimensions are not allowed")
        self._position, self._count = 0, prod(self._shape)

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> tuple[int, ...]:
        if self._position >= self._count:
            raise StopIteration
        self._position += 1
        return _place(self._position - 1, self._shape)


class ndenumerate:
    """Every index of an array, with the item there."""

    def __init__(self, arr: ArrayLike) -> None:
        self._array = np.asarray(arr)
        self._places = ndindex(self._array.shape)

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> tuple[tuple[int, ...], Any]:
        place = next(self._places)
        return place, self._array[place]


class broadcast:
    """The items of several arrays side by side, as broadcasting pairs them."""

    _arrays: tuple[Array, ...]

    def __init__(self, *arrays: ArrayLike) -> None:
        spread = [part for a in arrays for part in (a._arrays if isinstance(a, broadcast) else (a,))]
        if len(spread) > 64:
            raise ValueError("Need at least 0 and at most 64 array objects.")
        self._arrays = tuple(map(np.asarray, spread))
        self.shape = np.broadcast_shapes(*[a.shape for a in self._arrays])
        self.nd = self.ndim = len(self.shape)
        self.size, self.numiter, self.index = prod(self.shape), len(spread), 0

    @property
    def iters(self) -> tuple[Any, ...]:
        return tuple([a.flat for a in np.broadcast_arrays(*self._arrays)])

    def reset(self) -> None:
        self.index = 0

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> tuple[Any, ...]:
        if self.index >= self.size:
            raise StopIteration
        place = _place(self.index, self.shape)
        self.index += 1
        return tuple([np.broadcast_to(a, self.shape)[place] for a in self._arrays])


def _walk(arrays: tuple[Array, ...], order: str) -> tuple[list[int], list[int]]:
    """The axes from the slowest to the quickest, and those that are walked backwards."""
    axes = list(range(arrays[0].ndim))
    if order == "F" or order == "A" and all(a.flags.f_contiguous for a in arrays):
        return axes[::-1], []
    if order in ("C", "A"):
        return axes, []
    if order != "K":
        raise ValueError(f"order must be one of 'C', 'F', 'A', or 'K' (got {order!r})")
    steps = [[a.strides[axis] for a in arrays if a.strides[axis] and a.shape[axis] > 1] for axis in axes]
    backwards = [axis for axis in axes if steps[axis] and max(steps[axis]) < 0]
    orders = []
    for a in arrays:
        moving = [axis for axis in axes if a.strides[axis] and a.shape[axis] > 1]
        orders.append(sorted(moving, key=lambda axis: -abs(a.strides[axis])))  # noqa: B023
    if all(one == sorted(one) for one in orders):
        return axes, backwards
    longest = max(orders, key=len)
    if len(longest) == sum(map(bool, steps)) and all(one == longest or len(one) < 2 for one in orders):
        return [axis for axis in axes if axis not in longest] + longest, backwards
    if len(axes) == 2:
        return axes, backwards
    raise unsupported("nditer in order 'K' over arrays that are laid out differently")


class nditer:
    """The items of arrays, one at a time, as views without dimensions. By default they come in memory's order."""

    def __init__(
        self,
        op: Any,
        flags: Any = None,
        op_flags: Any = None,
        op_dtypes: Any = None,
        order: str = "K",
        casting: str = "safe",
        op_axes: Any = None,
        itershape: Any = None,
        buffersize: int = 0,
    ) -> None:
        given = list(op) if isinstance(op, list | tuple) else [op]
        self._flags = list(flags or ())
        if any(setting is not None for setting in (op_dtypes, op_axes, itershape)) or buffersize:
            raise unsupported("nditer with op_dtypes, op_axes, itershape or buffersize")
        if any(a is None for a in given):
            raise unsupported("nditer with an operand to allocate")
        if not given:
            raise ValueError("Must provide at least one operand")
        op_flags = op_flags or ["readonly"]
        access = [op_flags] * len(given) if isinstance(op_flags[0], str) else op_flags
        asked = [flag for one in access for flag in one if flag not in ("readonly", "readwrite", "writeonly")]
        for flag in asked + [flag for flag in self._flags if flag not in _FLAGS]:
            raise unsupported(f"nditer's flag {flag!r}")
        self.operands = tuple(map(np.asarray, given))
        shape = np.broadcast_shapes(*[a.shape for a in self.operands])
        self._arrays = []
        for a, one in zip(self.operands, access, strict=True):
            if a.dtype.kind == "O" and "refs_ok" not in self._flags:
                raise TypeError(
                    "Iterator operand or requested dtype holds references, "
                    "but the NPY_ITER_REFS_OK flag was not enabled"
                )
            if "readonly" not in one and a.shape != shape:
                raise ValueError("output operand requires a reduction, but reduction is not enabled")
            self._arrays.append(np.broadcast_to(a, shape) if "readonly" in one else a)
        self.itersize, self.nop, self.iterindex, self._started = prod(shape), len(given), 0, False
        if not self.itersize and "zerosize_ok" not in self._flags:
            raise ValueError("Iteration of zero-sized operands is not enabled")
        self._axes, self._backwards = _walk(tuple(self._arrays), order)

    def _here(self) -> tuple[int, ...]:
        if self.finished:
            raise ValueError("Iterator is past the end")
        shape, position = self._arrays[0].shape, self.iterindex
        place = [0] * len(shape)
        for axis in reversed(self._axes):
            position, at = divmod(position, shape[axis])
            place[axis] = shape[axis] - 1 - at if axis in self._backwards else at
        return tuple(place)

    @property
    def finished(self) -> bool:
        return self.iterindex >= self.itersize

    @property
    def shape(self) -> Any:
        if "multi_index" not in self._flags:
            raise unsupported("nditer.shape without the flag 'multi_index'")
        return self._arrays[0].shape

    @property
    def multi_index(self) -> tuple[int, ...]:
        if "multi_index" not in self._flags:
            raise ValueError("Iterator is not tracking a multi-index")
        return self._here()

    @property
    def index(self) -> int:
        if "c_index" not in self._flags and "f_index" not in self._flags:
            raise ValueError("Iterator does not have an index")
        order = "C" if "c_index" in self._flags else "F"
        return int(np.ravel_multi_index(self._here(), self._arrays[0].shape, order=order))

    @property
    def value(self) -> Any:
        key = (*self._here(), ...)
        return self._arrays[0][key] if self.nop == 1 else tuple([a[key] for a in self._arrays])

    def __getitem__(self, at: Any) -> Any:
        return (self.value if self.nop > 1 else (self.value,))[at]

    def __setitem__(self, at: int, value: Any) -> None:
        self[index(at)][...] = value

    def __len__(self) -> int:
        return self.nop

    def iternext(self) -> bool:
        self.iterindex = min(self.iterindex + 1, self.itersize)
        return not self.finished

    def reset(self) -> None:
        self.iterindex, self._started = 0, False

    def close(self) -> None:
        """Nothing is buffered, so nothing has to be written back."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Any:
        if self._started:
            self.iternext()
        self._started = True
        if self.finished:
            raise StopIteration
        return self.value
