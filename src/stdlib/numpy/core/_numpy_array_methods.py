"""The methods of an array that have no function form, and the objects behind `flat` and `flags`."""

from _numpy import layout, set_writeable, take_over
from _numpy_support import Array, ArrayLike, DTypeLike, np, unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["flatiter"]


def contains(a: Array, value: object, /) -> bool:
    return bool(np.any(a == value))


def deep_copy(a: Array, memo: dict[int, Any], /) -> Array:
    from copy import deepcopy

    result = memo[id(a)] = a.copy("K")
    if a.dtype.hasobject:
        for index in np.ndindex(a.shape):
            result[index] = deepcopy(a[index], memo)
    return result


def reduced(a: Array, /) -> Any:
    raise unsupported("pickling an array")


def lent_bytes(a: Array, flags: int, /) -> memoryview:
    """A copy, which serves wherever bytes are read."""
    if flags:
        raise unsupported("a view of an array's memory that knows its format or can be written to")
    return memoryview(a.tobytes())


def fill(a: Array, value: object, /) -> None:
    item = np.empty((), a.dtype)
    item[()] = value
    a[...] = item


def resize(a: Array, /, *new_shape: Any, refcheck: bool = True) -> None:
    if not new_shape or new_shape[0] is None:
        return
    is_c, is_fortran, _, _ = layout(a)
    if not is_c and not is_fortran:
        raise ValueError("resize only works on single-segment arrays")
    result = np.zeros(new_shape[0] if len(new_shape) == 1 else new_shape, a.dtype, "C" if is_c else "F")
    if result.size == a.size and is_c:
        a.shape = result.shape
        return
    if a.base is not None and result.size != a.size:
        raise ValueError("cannot resize this array: it does not own its data")
    kept = min(a.size, result.size)
    result.ravel("K")[:kept] = a.ravel("K")[:kept]
    take_over(a, result)


def setflags(a: Array, /, write: object = None, align: object = None, uic: object = None) -> None:
    if align is not None and not align or uic:
        raise unsupported("any flag but `write`")
    if write is not None:
        set_writeable(a, write)


def conjugate(a: Array, /) -> Any:
    return np.conjugate(a) if a.dtype.kind in "cO" else a


def byteswap(a: Array, /, inplace: bool = False) -> Any:
    width = a.dtype.alignment
    swapped = np.ascontiguousarray(a).reshape(-1).view(np.uint8).reshape(-1, width)[:, ::-1].flatten()
    result = swapped.view(a.dtype).reshape(a.shape)
    if not inplace:
        return result if type(a) is np.ndarray else result[()]
    a[...] = result
    return a


def tofile(a: Array, fid: Any, /, sep: str = "", format: str = "%s") -> None:
    content = sep.join(format % (item,) for item in a.ravel().tolist()).encode() if sep else a.tobytes()
    if hasattr(fid, "write"):
        fid.write(content.decode() if hasattr(fid, "encoding") else content)
        return
    with open(fid, "wb") as file:
        file.write(content)


def parts_of_objects(a: Array, is_imaginary: bool) -> Array:
    parts = [getattr(item, "imag", 0) if is_imaginary else getattr(item, "real", item) for item in a.ravel()]
    result = np.fromiter(parts, object).reshape(a.shape)
    set_writeable(result, False)
    return result


def nested_objects(value: Any, ndim: int) -> Array:
    """An array of objects with `ndim` axes, whose items are what `value` has at that depth."""
    level, shape = [value], []
    for _ in range(ndim):
        shape.append(len(level[0]))
        level = [item for sequence in level for item in sequence]
    return np.fromiter(level, object).reshape(shape)


def flat_of(a: ArrayLike) -> flatiter:
    return flatiter(np.asarray(a))


class flatiter:
    """The items of an array as one sequence, in C's order."""

    def __init__(self, base: Array) -> None:
        self.base = base
        self.index = 0

    @property
    def coords(self) -> tuple[int, ...]:
        rest, coordinates = self.index, []
        for length in self.base.shape[:0:-1]:
            rest, coordinate = divmod(rest, length or 1)
            coordinates.append(coordinate)
        return (rest, *coordinates[::-1])[: self.base.ndim]

    def __len__(self) -> int:
        return int(self.base.size)

    def __iter__(self) -> flatiter:
        return self

    def __next__(self) -> Any:
        if self.index >= self.base.size:
            raise StopIteration
        item = self.base[self.coords]
        self.index += 1
        return item

    def __getitem__(self, key: Any) -> Any:
        if key is None or isinstance(key, bool):
            raise IndexError(
                "only integers, slices (`:`), ellipsis (`...`) and integer or boolean arrays are valid indices"
            )
        found = self.base.ravel()[key]
        return found.copy() if isinstance(key, slice) or key is ... else found

    def __setitem__(self, key: Any, value: ArrayLike) -> None:
        if not layout(self.base)[2]:
            raise ValueError("underlying array is read-only")
        items = self.base.ravel()
        if not isinstance(key, int | np.integer):
            # Too few values are used again from the start, and too many are cut off.
            value, shape = np.asarray(value, items.dtype).ravel(), np.shape(items[key])
            if value.size == 0:
                return
            value = np.resize(value, shape) if value.size > 1 else value.reshape(())
        items[key] = value
        if not layout(self.base)[0]:
            self.base[...] = items.reshape(self.base.shape)

    def copy(self) -> Array:
        return self.base.flatten()

    def __array__(self, dtype: DTypeLike = None, copy: bool | None = None) -> Array:
        return np.array(self.base.ravel(), dtype, copy=copy)

    def __eq__(self, other: object) -> Any:
        return self.base.ravel() == other

    def __ne__(self, other: object) -> Any:
        return self.base.ravel() != other

    def __lt__(self, other: ArrayLike) -> Any:
        return self.base.ravel() < other

    def __le__(self, other: ArrayLike) -> Any:
        return self.base.ravel() <= other

    def __gt__(self, other: ArrayLike) -> Any:
        return self.base.ravel() > other

    def __ge__(self, other: ArrayLike) -> Any:
        return self.base.ravel() >= other


_SHOWN_FLAGS = ("C_CONTIGUOUS", "F_CONTIGUOUS", "OWNDATA", "WRITEABLE", "ALIGNED", "WRITEBACKIFCOPY")
_SHORT_FLAGS = dict(zip("CFOWAX", _SHOWN_FLAGS, strict=True))


class flagsobj:
    """How an array lies in memory."""

    aligned = True
    writebackifcopy = False

    def __init__(self, array: Array) -> None:
        self._array = array

    @property
    def c_contiguous(self) -> bool:
        return layout(self._array)[0]

    @property
    def f_contiguous(self) -> bool:
        return layout(self._array)[1]

    contiguous, fortran = c_contiguous, f_contiguous

    @property
    def forc(self) -> bool:
        return self.c_contiguous or self.f_contiguous

    @property
    def fnc(self) -> bool:
        return self.f_contiguous and not self.c_contiguous

    @property
    def owndata(self) -> bool:
        return self._array.base is None

    @property
    def writeable(self) -> bool:
        return layout(self._array)[2] and type(self._array) is np.ndarray

    @writeable.setter
    def writeable(self, flag: object) -> None:
        set_writeable(self._array, flag)

    def __getitem__(self, name: str) -> Any:
        flag = getattr(self, _SHORT_FLAGS.get(name, name).lower(), None) if name.isupper() else None
        if flag is None:
            raise KeyError("Unknown flag")
        return flag

    def __setitem__(self, name: str, flag: object) -> None:
        if name not in ("W", "WRITEABLE"):
            raise KeyError("Unknown flag")
        set_writeable(self._array, flag)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, flagsobj) and repr(self) == repr(other)

    def __repr__(self) -> str:
        return "".join(f"  {name} : {self[name]}\n" for name in _SHOWN_FLAGS)
