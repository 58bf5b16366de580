"""What stands for the methods of a host's class: the answer that the host gave when the value entered, or an error.

A class that stands for one of the host's has a dict `__host__`. An instance that came from the host may have a tuple
`__host_entry__` of its answers, a snapshot of it, and more for a record. schema.txt describes both.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

_SCALARS = frozenset({type(None), bool, int, float, str})


def snapshot(value: Any) -> object:
    """Equal for one value at two times, unless the value or something in it has changed."""
    if type(value) in _SCALARS:
        return value
    if isinstance(value, dict):
        return dict, [(key, snapshot(item)) for key, item in dict.items(value)]
    for sequence in (list, tuple):
        if isinstance(value, sequence):
            return sequence, [snapshot(item) for item in sequence.__iter__(value)]  # type: ignore[arg-type]
    if isinstance(value, set):
        return set.copy(value)
    if isinstance(value, bytearray):
        return bytearray(memoryview(value))
    if hasattr(type(value), "__dataclass_fields__"):
        return type(value), snapshot_of_fields(value)
    if type(value).__name__ == "deque":
        return list, [snapshot(item) for item in value]
    return value


def snapshot_of_fields(record: Any) -> tuple[object, ...]:
    return tuple([snapshot(item) for item in fields_of(record).values()])


def fields_of(record: Any) -> dict[str, Any]:
    """Those that have been set."""
    from _sandbox import instance_state

    state = instance_state(record)
    state.pop("__host_entry__", None)
    return state


def entry_of(value: Any) -> Any:
    return getattr(value, "__host_entry__", None)


def is_unchanged(value: Any) -> bool:
    """Whether it came from the host, and is as it was then."""
    if (entry := entry_of(value)) is None:
        return False
    if entry[1] is None:
        return True
    is_record = hasattr(type(value), "__dataclass_fields__")
    return bool((snapshot_of_fields(value) if is_record else snapshot(value)) == entry[1])


def refuse(value: object, what: str, why: str = "") -> NoReturn:
    raise TypeError(f"the host's class '{type(value).__name__}' has its own {what}, which a script cannot use{why}")


def _answer(value: Any, method: str, what: str) -> Any:
    if not is_unchanged(value):
        refuse(value, what, " on a value that it has made or changed")
    answers = value.__host_entry__[0]
    if not answers or method not in answers:
        refuse(value, what)
    return answers[method]


class Answers:
    """Its functions are put into other classes, in place of the host's own methods."""

    def truth(self) -> Any:
        return _answer(self, "__bool__", "truth")

    def length(self) -> Any:
        return _answer(self, "__len__", "length")

    def text(self) -> Any:
        return _answer(self, "__str__", "text")

    def representation(self) -> Any:
        return _answer(self, "__repr__", "text")

    def formatted(self, spec: str, /) -> Any:
        return refuse(self, "format") if spec else _answer(self, "__format__", "format")

    def equals(self, other: object, /) -> bool:
        if other is self or other is None:
            return other is self
        # Two members of one enumeration are taken to differ.
        if type(other) is type(self) and hasattr(type(self), "__members__"):
            return False
        refuse(self, "equality")

    def differs(self, other: object, /) -> bool:
        return not Answers.equals(self, other)

    def hashed(self) -> NoReturn:
        refuse(self, "equality")

    def ordered(self, other: object, /) -> NoReturn:
        refuse(self, "order")

    def looked_up(self, /, *arguments: object) -> NoReturn:
        refuse(self, "way to give its items")

    def frozen(self, name: str, /, *value: object) -> None:
        from dataclasses import FrozenInstanceError

        raise FrozenInstanceError(f"cannot {'assign to' if value else 'delete'} field {name!r}")


def install(cls: Any, own: tuple[str, ...]) -> None:
    """Takes over the methods that the host's class has its own way with."""
    substitutes = {
        "__bool__": Answers.truth,
        "__len__": Answers.length,
        "__str__": Answers.text,
        "__repr__": Answers.representation,
        "__format__": Answers.formatted,
        "__eq__": Answers.equals,
        "__ne__": Answers.differs,
        "__hash__": Answers.hashed,
        **dict.fromkeys(["__lt__", "__le__", "__gt__", "__ge__"], Answers.ordered),
        **dict.fromkeys(["__getitem__", "__contains__", "__iter__", "__reversed__"], Answers.looked_up),
        **dict.fromkeys(["__setattr__", "__delattr__"], Answers.frozen),
    }
    for name in own:
        setattr(cls, name, substitutes[name])


def _loosely(key: object) -> str:
    return "".join(filter(str.isalnum, str(key).casefold()))


class Lookup(dict["Any", "Any"]):
    """A mapping whose class has its own way to find a key. A key that it holds is found as it is.

    The answer "lookup" says what the host's mapping does with another key: "caseless" finds it in any case, "open" has
    a value for it, and "unknown" is taken to lack it unless it resembles a key that is there.
    """

    def __host_key__(self, key: Any) -> Any:
        if dict.__contains__(self, key):
            return key
        entry = entry_of(self)
        manner = entry[0]["lookup"] if entry else "unknown"
        near = [known for known in dict.keys(self) if _loosely(known) == _loosely(key)] if manner != "open" else []
        if manner == "caseless" and isinstance(key, str):
            for known in near:
                if isinstance(known, str) and known.lower() == key.lower():
                    return known
        if near or manner == "open":
            advice = f"did you mean {near[0]!r}?" if near else "test for it in its keys()"
            refuse(self, "lookup", f" for {key!r}: {advice}")
        return key

    def __getitem__(self, key: Any) -> Any:
        return dict.__getitem__(self, self.__host_key__(key))

    def __setitem__(self, key: Any, value: Any) -> None:
        is_open = (entry := entry_of(self)) and entry[0]["lookup"] == "open"
        dict.__setitem__(self, key if is_open else self.__host_key__(key), value)

    def __delitem__(self, key: Any) -> None:
        dict.__delitem__(self, self.__host_key__(key))

    def __contains__(self, key: Any) -> bool:
        return dict.__contains__(self, self.__host_key__(key))

    def get(self, key: Any, default: Any = None) -> Any:
        return dict.get(self, self.__host_key__(key), default)

    def pop(self, key: Any, *default: Any) -> Any:
        return dict.pop(self, self.__host_key__(key), *default)

    def setdefault(self, key: Any, default: Any = None) -> Any:
        return dict.setdefault(self, self.__host_key__(key), default)

    def update(self, /, *other: Any, **more: Any) -> None:
        for key, value in dict(*other, **more).items():
            self[key] = value

    def copy(self) -> Any:
        twin: Any = type(self)(dict.items(self))
        twin.__host_entry__ = entry_of(self)
        return twin


class Secret:
    """A secret of the host. Only its mask has entered."""

    def get_secret_value(self) -> NoReturn:
        raise TypeError(f"the value of a {type(self).__name__} stays with the host")
