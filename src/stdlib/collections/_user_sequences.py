"""Sequences around a built-in one, for subclassing: `UserList` and `UserString`."""

from _abc_sequences import MutableSequence, Sequence
from _user_mappings import shallow_clone

__all__ = ["UserList", "UserString"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def _plain(value: Any) -> Any:
    return value.data if isinstance(value, _Wrapper) else value


class _Wrapper:
    """What both have in common."""

    data: Any

    def __repr__(self) -> str:
        return repr(self.data)

    def __len__(self) -> int:
        return len(self.data)

    def __eq__(self, other: Any) -> Any:
        return self.data == _plain(other)

    def __lt__(self, other: Any) -> Any:
        return self.data < _plain(other)

    def __le__(self, other: Any) -> Any:
        return self.data <= _plain(other)

    def __gt__(self, other: Any) -> Any:
        return self.data > _plain(other)

    def __ge__(self, other: Any) -> Any:
        return self.data >= _plain(other)

    def _operand(self, other: Any) -> Any:
        other = _plain(other)
        return other if isinstance(other, type(self.data)) else type(self.data)(other)

    def __add__(self: Any, other: Any) -> Any:
        return type(self)(self.data + self._operand(other))

    def __radd__(self: Any, other: Any) -> Any:
        return type(self)(self._operand(other) + self.data)

    def __mul__(self: Any, n: Any) -> Any:
        return type(self)(self.data * n)

    __rmul__ = __mul__


class UserList(_Wrapper, MutableSequence):
    """A sequence around the list `data`."""

    def __init__(self, initlist: Any = None) -> None:
        self.data = [] if initlist is None else list(_plain(initlist))

    def __getitem__(self, i: Any) -> Any:
        return type(self)(self.data[i]) if isinstance(i, slice) else self.data[i]

    def __setitem__(self, i: Any, item: Any) -> None:
        self.data[i] = item

    def __delitem__(self, i: Any) -> None:
        del self.data[i]

    def __iadd__(self, other: Any) -> Any:
        self.data += self._operand(other)
        return self

    def __imul__(self, n: Any) -> Any:
        self.data *= n
        return self

    def __copy__(self) -> Any:
        return shallow_clone(self, self.data[:])

    def copy(self) -> Any:
        return type(self)(self)

    def __contains__(self, item: Any) -> bool:
        return item in self.data

    def append(self, item: Any) -> None:
        self.data.append(item)

    def remove(self, item: Any) -> None:
        self.data.remove(item)

    def count(self, item: Any) -> Any:
        return self.data.count(item)

    def index(self, item: Any, *args: Any) -> Any:
        return self.data.index(item, *args)

    def clear(self) -> None:
        self.data.clear()

    def reverse(self) -> None:
        self.data.reverse()

    def sort(self, /, *args: Any, **kwds: Any) -> None:
        self.data.sort(*args, **kwds)

    def insert(self, i: Any, item: Any) -> None:
        self.data.insert(i, item)

    def pop(self, i: Any = -1) -> Any:
        return self.data.pop(i)

    def extend(self, other: Any) -> None:
        self.data.extend(_plain(other))


class UserString(_Wrapper, Sequence):
    """A sequence around the string `data`."""

    maketrans = str.maketrans

    def __init__(self, seq: Any) -> None:
        self.data = seq if isinstance(seq, str) else str(_plain(seq))

    def __getitem__(self, index: Any) -> Any:
        return type(self)(self.data[index])

    def __str__(self) -> str:
        return str(self.data)

    def __int__(self) -> int:
        return int(self.data)

    def __float__(self) -> float:
        return float(self.data)

    def __complex__(self) -> complex:
        return complex(self.data)

    def __hash__(self) -> int:
        return hash(self.data)

    def __getnewargs__(self) -> tuple[Any]:
        return (self.data,)

    def __rmod__(self, template: Any) -> Any:
        return type(self)(str(template) % self)

    def __mod__(self, args: Any) -> Any:
        return type(self)(self.data % args)

    def replace(self, old: Any, new: Any, maxsplit: int = -1) -> Any:
        return type(self)(self.data.replace(_plain(old), _plain(new), maxsplit))

    def expandtabs(self, tabsize: int = 8) -> Any:
        return type(self)(self.data.expandtabs(tabsize))

    def encode(self, encoding: str | None = "utf-8", errors: str | None = "strict") -> Any:
        return self.data.encode(encoding or "utf-8", errors or "strict")


def _plain_method(name: str) -> Any:
    def method(self: Any, /, *args: Any, **kwargs: Any) -> Any:
        return getattr(self.data, name)(*map(_plain, args), **kwargs)

    return method


def _wrapping_method(name: str) -> Any:
    def method(self: Any, /, *args: Any) -> Any:
        return type(self)(getattr(self.data, name)(*map(_plain, args)))

    return method


# The next three take by keyword what the methods of `str` take only by position.
def _searching_method(name: str) -> Any:
    def method(self: Any, sub: Any, start: Any = 0, end: Any = None) -> Any:
        return getattr(self.data, name)(_plain(sub), start, end)

    return method


def _stripping_method(name: str) -> Any:
    def method(self: Any, chars: Any = None) -> Any:
        return type(self)(getattr(self.data, name)(chars))

    return method


def _padding_method(name: str) -> Any:
    def method(self: Any, width: Any, *args: Any) -> Any:
        return type(self)(getattr(self.data, name)(width, *args))

    return method


def _forward(make: Callable[[str], Any], names: str) -> None:
    """Give UserString these methods of `str`."""
    for name in names.split():
        method = make(name)
        method.__name__, method.__qualname__ = name, f"UserString.{name}"
        setattr(UserString, name, method)


_forward(
    _plain_method,
    """__contains__ format format_map isalnum isalpha isascii isdecimal isdigit isidentifier islower isnumeric
    isprintable isspace istitle isupper join partition rpartition rsplit split splitlines""",
)
_forward(_wrapping_method, "capitalize casefold lower removeprefix removesuffix swapcase title translate upper")
_forward(_searching_method, "count endswith find index rfind rindex startswith")
_forward(_stripping_method, "lstrip rstrip strip")
_forward(_padding_method, "center ljust rjust zfill")
