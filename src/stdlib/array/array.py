"""Arrays of numbers of one C type. The items are held as a list's are, and take as much memory."""

import struct
from operator import eq, ge, gt, index, le, lt

import _sandbox
from _structure import generic_alias

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

__all__ = ["ArrayType", "array", "typecodes"]

typecodes = "bBuwhHiIlLqQfd"

_NAMES = {"b": "signed char", "B": "unsigned byte integer", "h": "signed short integer", "H": "unsigned short"}
_NAMES |= {"i": "signed integer", "I": "unsigned int", "l": "long", "L": "unsigned long"}
_NAMES |= {"q": "long long", "Q": "unsigned long long"}
_SIZES = dict(zip(typecodes, (1, 1, 4, 4, 2, 2, 4, 4, 8, 8, 8, 8, 4, 8), strict=True))
_RANGES = {code: range(256**size) for code, size in _SIZES.items() if code.isupper()}
_RANGES |= {code.lower(): range(-whole.stop // 2, whole.stop // 2) for code, whole in _RANGES.items()}
_SINGLE = struct.Struct("f")
_WRITABLE = 1


def _item(code: str, value: Any) -> Any:
    if code in _RANGES:
        if (number := index(value) + 0) not in _RANGES[code]:
            raise OverflowError(f"{_NAMES[code]} is {'less than minimum' if number < 0 else 'greater than maximum'}")
        return number
    if code in "uw":
        if not isinstance(value, str) or len(value) != 1:
            given = f"a string of length {len(value)}" if isinstance(value, str) else type(value).__name__
            raise TypeError(f"array item must be a unicode character, not {given}")
        return value
    if not hasattr(value, "__float__") and not hasattr(value, "__index__"):
        raise TypeError(f"must be real number, not {type(value).__name__}")
    try:
        return float(value) if code == "d" else _SINGLE.unpack(_SINGLE.pack(float(value)))[0]
    except OverflowError:
        return float(value) * float("inf")


def _can_be_found(value: object) -> bool:
    """A list would find a NaN by its identity, which the items of an array do not have."""
    return not isinstance(value, float) or value == value


class array:
    __slots__ = ("typecode", "_items", "__weakref__")
    __is_builtin__ = True
    __match_kind__ = 1
    typecode: str
    _items: list[Any]

    def __new__(cls, typecode: str, initializer: Any = (), /, **kwargs: Any) -> Any:
        if not isinstance(typecode, str) or len(typecode) != 1:
            raise TypeError(f"array() argument 1 must be a unicode character, not {type(typecode).__name__}")
        if typecode not in typecodes:
            raise ValueError("bad typecode (must be b, B, u, w, h, H, i, I, l, L, q, Q, f or d)")
        if isinstance(initializer, str) and typecode not in "uw":
            raise TypeError(f"cannot use a str to initialize an array with typecode {typecode!r}")
        if isinstance(initializer, array) and initializer.typecode in "uw" and typecode not in "uw":
            raise TypeError(f"cannot use a unicode array to initialize an array with typecode {typecode!r}")
        if kwargs and cls.__init__ is array.__init__:
            raise TypeError("array.array() takes no keyword arguments")
        self = object.__new__(cls)
        _sandbox.set_instance_state(self, {"typecode": typecode, "_items": []})
        if isinstance(initializer, (bytes, bytearray)):
            self.frombytes(initializer)
        else:
            self._items = self._converted(initializer)
        return self

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        pass

    def __setattr__(self, name: str, value: object) -> None:
        if name == "typecode":
            raise AttributeError("attribute 'typecode' of 'array.array' objects is not writable")
        object.__setattr__(self, name, value)

    def _needs_no_conversion(self, items: Any) -> bool:
        kinds, code = set(map(type, items)), self.typecode
        if kinds == {int} and code in _RANGES:
            return min(items) in _RANGES[code] and max(items) in _RANGES[code]
        return code == "d" and kinds == {float}

    def _converted(self, values: Iterable[Any]) -> list[Any]:
        items = list(values)
        return items if self._needs_no_conversion(items) else [_item(self.typecode, item) for item in items]

    def _with(self, items: list[Any]) -> array:
        made = array(self.typecode)
        made._items = items
        return made

    def _of_same_kind(self, other: Any, message: str) -> list[Any]:
        if other.typecode != self.typecode:
            raise TypeError(message)
        return list(other._items)

    @property
    def itemsize(self) -> int:
        return _SIZES[self.typecode]

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._items)

    def __contains__(self, value: object) -> bool:
        return _can_be_found(value) and value in self._items

    def __getitem__(self, key: Any) -> Any:
        try:
            item = self._items[key]
        except IndexError:
            raise IndexError("array index out of range") from None
        except TypeError:
            if type(key) is slice:
                raise
            raise TypeError("array indices must be integers") from None
        return self._with(item) if type(key) is slice else item

    def __setitem__(self, key: Any, value: Any) -> None:
        if type(key) is not slice:
            value = _item(self.typecode, value)
        elif isinstance(value, array):
            value = self._of_same_kind(value, "bad argument type for built-in operation")
            if not value:
                del self._items[key]
                return
        else:
            raise TypeError(f'can only assign array (not "{type(value).__name__}") to array slice')
        try:
            self._items[key] = value
        except IndexError:
            raise IndexError("array assignment index out of range") from None

    def __delitem__(self, key: Any) -> None:
        try:
            del self._items[key]
        except IndexError:
            raise IndexError("array assignment index out of range") from None

    def __add__(self, other: Any) -> array:
        if not isinstance(other, array):
            raise TypeError(f'can only append array (not "{type(other).__name__}") to array')
        return self._with(self._items + self._of_same_kind(other, "bad argument type for built-in operation"))

    def __iadd__(self, other: Any) -> array:
        if not isinstance(other, array):
            raise TypeError(f'can only extend array with array (not "{type(other).__name__}")')
        self.extend(other)
        return self

    def __mul__(self, count: int) -> array:
        return self._with(self._items * count)

    __rmul__ = __mul__

    def __imul__(self, count: int) -> array:
        self._items *= count
        return self

    def _compare(self, other: object, test: Any) -> Any:
        if not isinstance(other, array):
            return NotImplemented
        if self.typecode in "fd":
            # Lists would take two NaNs for the same item.
            for own, theirs in zip(self._items, other._items, strict=False):
                if own != theirs:
                    return test(own, theirs)
        return test(self._items, other._items)

    def __eq__(self, other: object) -> Any:
        return self._compare(other, eq)

    def __lt__(self, other: object) -> Any:
        return self._compare(other, lt)

    def __gt__(self, other: object) -> Any:
        return self._compare(other, gt)

    def __ge__(self, other: object) -> Any:
        return self._compare(other, ge)

    def __le__(self, other: object) -> Any:
        return self._compare(other, le)

    def __repr__(self) -> str:
        content = "".join(self._items) if self.typecode in "uw" else self._items
        return f"{type(self).__name__}({self.typecode!r}{f', {content!r}' if content else ''})"

    def __copy__(self) -> array:
        return self._with(self._items[:])

    def __deepcopy__(self, memo: object) -> array:
        return self.__copy__()

    def __reduce__(self) -> Any:
        return type(self), (self.typecode, self._items[:])

    def __class_getitem__(cls, item: object) -> Any:
        return generic_alias(cls, item)

    def append(self, v: Any, /) -> None:
        self._items.append(_item(self.typecode, v))

    def insert(self, i: int, v: Any, /) -> None:
        self._items.insert(i, _item(self.typecode, v))

    def extend(self, bb: Any, /) -> None:
        if isinstance(bb, array):
            self._items.extend(self._of_same_kind(bb, "can only extend with array of same kind"))
        elif type(bb) in (list, tuple, range) and self._needs_no_conversion(bb):
            self._items.extend(bb)
        else:
            # The iterable may look at the array, and the items before a bad one stay.
            for value in bb:
                self._items.append(_item(self.typecode, value))

    def fromlist(self, list: Any, /) -> None:
        if not isinstance(list, type(self._items)):
            raise TypeError("arg must be list")
        self._items.extend(self._converted(list))

    def pop(self, i: int = -1, /) -> Any:
        if not self._items:
            raise IndexError("pop from empty array")
        return self._items.pop(i)

    def remove(self, v: Any, /) -> None:
        if v not in self:
            raise ValueError("array.remove(x): x not in array")
        self._items.remove(v)

    def index(self, v: Any, start: int = 0, stop: int = 1 << 62, /) -> int:
        if not _can_be_found(v) or v not in self._items[start:stop]:
            raise ValueError("array.index(x): x not in array")
        return self._items.index(v, start, stop)

    def count(self, v: Any, /) -> int:
        return self._items.count(v) if _can_be_found(v) else 0

    def reverse(self) -> None:
        self._items.reverse()

    def clear(self) -> None:
        self._items.clear()

    def tolist(self) -> Any:
        return self._items[:]

    def tobytes(self) -> bytes:
        if self.typecode in "uw":
            return self.tounicode().encode("utf-32-le", "surrogatepass")
        return struct.pack(f"{len(self._items)}{self.typecode}", *self._items)

    __bytes__ = tobytes

    def __buffer__(self, flags: int, /) -> memoryview:
        """A copy, which serves wherever bytes are read."""
        if flags & _WRITABLE or flags and self.typecode != "B":
            _sandbox.unsupported("memoryview", "an array has no view that knows its format or can be written to")
        return memoryview(self.tobytes())

    def _decoded(self, data: bytes, order: str) -> Any:
        if self.typecode in "uw":
            return data.decode("utf-32-le" if order == "<" else "utf-32-be", "surrogatepass")
        return struct.unpack(
            f"{order}{len(data) // self.itemsize}{self.typecode.replace('l', 'q').replace('L', 'Q')}", data
        )

    def frombytes(self, buffer: Any, /) -> None:
        if not isinstance(buffer, (bytes, bytearray, memoryview, array)):
            raise TypeError(f"a bytes-like object is required, not {type(buffer).__name__!r}")
        if len(data := bytes(buffer)) % self.itemsize:
            raise ValueError("bytes length not a multiple of item size")
        self._items += self._decoded(data, "<")

    def byteswap(self) -> None:
        self._items[:] = self._decoded(self.tobytes(), ">")

    def tofile(self, f: Any, /) -> None:
        f.write(self.tobytes())

    def fromfile(self, f: Any, n: int, /) -> None:
        if n < 0:
            raise ValueError("negative count")
        data = f.read(n * self.itemsize)
        self.frombytes(data)
        if len(data) < n * self.itemsize:
            raise EOFError("read() didn't return enough bytes")

    def _check_text(self, method: str) -> None:
        if self.typecode not in "uw":
            raise ValueError(f"{method}() may only be called on unicode type arrays ('u' or 'w')")

    def tounicode(self) -> str:
        self._check_text("tounicode")
        return "".join(self._items)

    def fromunicode(self, ustr: str, /) -> None:
        if not isinstance(ustr, str):
            raise TypeError(f"fromunicode() argument must be str, not {type(ustr).__name__}")
        self._check_text("fromunicode")
        self.extend(ustr)

    def buffer_info(self) -> tuple[int, int]:
        return id(self._items) if self._items else 0, len(self._items)


ArrayType = array


def _register() -> None:
    from collections.abc import MutableSequence

    MutableSequence.register(array)


_register()
