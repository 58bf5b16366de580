"""The bases of the classes that stand for the host's dataclasses and pydantic models."""

from _host_answers import entry_of, fields_of, is_unchanged, refuse
from _structure import guarded_repr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container, Iterator
    from typing import Any

_EMPTY = {"list": list, "dict": dict, "set": set}


def _having(record: Any, trait: str) -> list[str]:
    return [name for name, (traits, _, _) in record.__host__["fields"].items() if trait in traits]


def _is_hiding(record: Any) -> bool:
    """Whether the host's object had more in it than has entered."""
    entry = entry_of(record)
    return entry is not None and entry[2][0] != "whole"


def _compared(record: Any) -> tuple[object, ...]:
    return tuple([getattr(record, name) for name in record.__host__["compared"]])


def _listed(record: Any, comma: str) -> str:
    declared = record.__host__["fields"]
    texts = []
    for name in _shown_names(record):
        if name not in declared or "repr" in declared[name][0]:
            texts.append(f"{name}={getattr(record, name)!r}" if hasattr(record, name) else f"{name}=...")
    return comma.join(texts)


def _shown_names(record: Any) -> list[str]:
    """What its dump had, for a model that the host gave. Otherwise what its class declares."""
    if isinstance(record, Model) and entry_of(record) is not None:
        return list(fields_of(record))
    return [name for name, (traits, _, _) in record.__host__["fields"].items() if "hidden" not in traits]


def _show(record: Any) -> str:
    name = type(record).__name__
    return f"<{name} object>" if "opaque" in record.__host__["traits"] else f"{name}({_listed(record, ', ')})"


class Record:
    """A script that makes one sets only the fields that it gives. The host's class fills in the rest, in a tool."""

    __slots__ = ("__host_entry__",)
    __host__: dict[str, Any]

    def __init__(self, /, *positional: object, **given: object) -> None:
        label, declared = f"{type(self).__name__}()", self.__host__["fields"]
        parameters = _having(self, "init")
        by_position = [name for name in parameters if "keyword" not in declared[name][0]]
        if len(positional) > len(by_position):
            raise TypeError(f"{label} takes {len(by_position)} positional arguments but {len(positional)} were given")
        values = dict(zip(by_position, positional, strict=False))
        aliases = {declared[name][2]: name for name in parameters}
        for keyword, value in given.items():
            name = keyword if keyword in parameters else aliases.get(keyword, keyword)
            if name in values:
                raise TypeError(f"{label} got multiple values for argument {name!r}")
            if name not in parameters and "open" not in self.__host__["traits"]:
                raise TypeError(f"{label} got an unexpected keyword argument {name!r}")
            values[name] = value
        for name in parameters:
            if name not in values and "optional" not in declared[name][0]:
                raise TypeError(f"{label} missing required argument {name!r}")
        for name, value in values.items():
            object.__setattr__(self, name, value)

    def __getattr__(self, name: str) -> Any:
        traits, default, _ = self.__host__["fields"].get(name, ((), None, None))
        if not traits or "hidden" in traits or (isinstance(self, Model) and entry_of(self) is not None):
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}", name=name, obj=self)
        if "default" in traits:
            return default
        if "empty" not in traits:
            raise AttributeError(f"{type(self).__name__}.{name} was not given, and only the host can work it out")
        object.__setattr__(self, name, empty := _EMPTY[default]())
        return empty

    def __repr__(self) -> str:
        return guarded_repr(self, _show, "...")

    def __eq__(self, other: object) -> Any:
        if other is self:
            return True
        if type(other) is not type(self) and type(other) is not self.__host__["predecessor"]:
            return NotImplemented
        if isinstance(self, Model) and isinstance(other, Model):
            is_equal = values_of(self) == values_of(other)
        else:
            is_equal = _compared(self) == _compared(other)
        if is_equal and ("identity" in self.__host__["traits"] or _is_hiding(self) or _is_hiding(other)):
            raise TypeError(f"only the host can tell whether these two {type(self).__name__} objects are equal")
        return is_equal

    def __hash__(self) -> int:
        return hash(tuple([getattr(self, name, None) for name in self.__host__["compared"]]))

    def __lt__(self, other: object) -> Any:
        return _compared(self) < _compared(other) if _are_ordered(self, other) else NotImplemented

    def __le__(self, other: object) -> Any:
        return _compared(self) <= _compared(other) if _are_ordered(self, other) else NotImplemented

    def __gt__(self, other: object) -> Any:
        return _compared(self) > _compared(other) if _are_ordered(self, other) else NotImplemented

    def __ge__(self, other: object) -> Any:
        return _compared(self) >= _compared(other) if _are_ordered(self, other) else NotImplemented


def _are_ordered(record: Record, other: object) -> bool:
    return type(other) is type(record) and "order" in record.__host__["traits"]


class Computed:
    """A field that the host has worked out from the others. It holds only as long as they do."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __get__(self, record: Any, owner: object = None) -> Any:
        if record is None:
            return self
        if self.name not in (values := fields_of(record)):
            raise AttributeError(self.name)
        if not is_unchanged(record):
            refuse(record, f"way to work out {self.name!r}", " on a value that it has changed")
        return values[self.name]

    def __set__(self, record: Any, value: object) -> None:
        raise AttributeError(f"property {self.name!r} of {type(record).__name__!r} object has no setter")


class Model(Record):
    """What scripts expect of a pydantic model. The dumps are those that pydantic made when it entered."""

    __slots__ = ()

    def __str__(self) -> str:
        return _listed(self, " ")

    def __setattr__(self, name: str, value: object) -> None:
        object.__setattr__(self, name, value)
        _mark_as_set(self, (name,))

    def __iter__(self) -> Iterator[tuple[str, Any]]:
        computed = _having(self, "computed")
        return iter([(name, value) for name, value in values_of(self).items() if name not in computed])

    def model_copy(self, *, update: dict[str, Any] | None = None, deep: bool = False) -> Any:
        from copy import copy, deepcopy

        from _sandbox import set_instance_state

        twin = deepcopy(self) if deep else copy(self)
        set_instance_state(twin, dict(update or {}))
        _mark_as_set(twin, update or ())
        return twin

    def model_dump(self, *, mode: str = "python", **options: Any) -> Any:
        from _host_dumps import dump

        return dump(self, mode, **options)

    def model_dump_json(self, *, indent: int | None = None, **options: Any) -> str:
        from _host_dumps import dump_as_text

        return dump_as_text(self, indent, options)


def _mark_as_set(model: Any, names: Container[str]) -> None:
    """pydantic counts a field as set once it is assigned, even to the value that it had."""
    if (entry := entry_of(model)) is None:
        return
    facts = entry[2]
    if len(unset := tuple([name for name in facts[3] if name not in names])) < len(facts[3]):
        object.__setattr__(model, "__host_entry__", (*entry[:2], (*facts[:3], unset, *facts[4:]), *entry[3:]))


def values_of(record: Any) -> dict[str, Any]:
    """With the defaults of those that a script has left out."""
    given = fields_of(record)
    if entry_of(record) is not None:
        return given
    declared = record.__host__["fields"]
    values = {name: getattr(record, name) for name in _shown_names(record)}
    return values | {name: value for name, value in given.items() if name not in declared}
