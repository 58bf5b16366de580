"""Makes the classes that stand for the host's, and their instances.

The parameters of the public functions are in the journals of paused runs: see docs/checkpoint-format.md.
"""

from _boundary import CLASSES, parts_of
from _host_answers import Lookup, Secret, install, snapshot, snapshot_of_fields
from _sandbox import set_instance_state

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    _Names = tuple[str, ...]


def _key(*description: object) -> tuple[str, str]:
    return "class", repr(description)


def record_class(origin: str, name: str, bases: tuple[Any, ...], fields: Any, traits: _Names, own: _Names) -> Any:
    """`fields` has each one's traits, default and alias, by its name."""
    if (key := _key(origin, name, bases, fields, traits, own)) in CLASSES:
        return CLASSES[key]
    from dataclasses import field, make_dataclass
    from keyword import iskeyword

    from _host_records import Computed, Model, Record

    shown = {each: kinds for each, (kinds, _, _) in fields.items() if "hidden" not in kinds}
    declared = [
        (each, object, field(init="init" in kinds, repr="repr" in kinds, kw_only="keyword" in kinds))
        for each, kinds in shown.items()
        if each.isidentifier() and not iskeyword(each)
    ]
    root = Model if "model" in traits else Record
    bases += (root,) * (not any(issubclass(base, root) for base in bases))
    cls: Any = make_dataclass(name, declared, bases=bases, init=False, repr=False, eq=False, module=__name__)
    cls.__host__ = {
        "origin": origin,
        "fields": fields,
        "traits": traits,
        "compared": tuple([each for each, kinds in shown.items() if "compare" in kinds]),
        "predecessor": CLASSES.get(("record", name, "model" in traits, tuple(shown))),
    }
    for each, kinds in shown.items():
        if "computed" in kinds:
            setattr(cls, each, Computed(each))
    install(cls, own)
    return CLASSES.setdefault(key, cls)


def record(cls: Any, names: _Names, facts: Any, text: str | None, answers: Any, *values: object) -> object:
    made = object.__new__(cls)
    set_instance_state(made, dict(zip(names, values, strict=True)))
    if facts is not None:
        is_flat = facts[4]
        object.__setattr__(
            made, "__host_entry__", (answers, values if is_flat else snapshot_of_fields(made), facts, text)
        )
    return made


def enum_class(origin: str, name: str, base: str, mixin: str | None, members: Any, own: _Names, answers: Any) -> Any:
    """`answers` has those of each member, by its name."""
    if (key := _key(origin, name, base, mixin, members, own, answers)) in CLASSES:
        return CLASSES[key]
    from _boundary import new_enum

    # Members that the first release has stored stay equal to those that enter now.
    cls = CLASSES.pop(("member", name, base, mixin, repr(members)), None) or new_enum(name, base, mixin, members)
    cls.__host__ = {"origin": origin}
    for each, given in answers.items():
        cls[each].__host_entry__ = given, None
    install(cls, own)
    return CLASSES.setdefault(key, cls)


def member(cls: Any, chosen: str | int, answers: Any) -> object:
    """A member of an enumeration, chosen by name, or a combination of flags, chosen by value."""
    found = cls[chosen] if isinstance(chosen, str) else cls(chosen)
    if answers:
        found.__host_entry__ = answers, None
    return found


def tuple_class(origin: str, name: str, fields: _Names, defaults: tuple[object, ...], own: _Names) -> Any:
    if (key := _key(origin, name, fields, defaults, own)) in CLASSES:
        return CLASSES[key]
    from collections import namedtuple

    cls: Any = None if own or defaults else CLASSES.pop(("named_tuple", name, fields), None)
    cls = cls or namedtuple(name, fields, rename=True, defaults=defaults, module=__name__)
    if own:
        cls = type(name, (cls,), {"__module__": __name__})
    cls.__host__ = {"origin": origin}
    install(cls, own)
    return CLASSES.setdefault(key, cls)


def typed_dict_class(origin: str, name: str, keys: _Names) -> Any:
    if (key := _key(origin, name, keys)) not in CLASSES:
        import typing

        make: Any = typing.TypedDict
        CLASSES[key] = make(name, dict.fromkeys(keys, typing.Any))
    return CLASSES[key]


def instance(cls: Any, answers: Any, *items: object) -> object:
    """A named tuple."""
    made: Any = tuple.__new__(cls, items)
    if answers is not None:
        made.__host_entry__ = answers, snapshot(made)
    return made


def subclassed(origin: str, name: str, own: _Names, answers: Any, value: Any) -> object:
    """An instance of a subclass of the class of `value`, which is None for a secret."""
    base: Any = Secret if value is None else Lookup if "lookup" in answers else type(value)
    if (key := _key(origin, name, base, own)) not in CLASSES:
        CLASSES[key] = type(name, (base,), {"__module__": __name__})
        install(CLASSES[key], own)
    parts = () if value is None else parts_of(value) or (value,)
    is_clock = hasattr(value, "fold")
    made = CLASSES[key](*parts[:-1], fold=parts[-1]) if is_clock else CLASSES[key](*parts)
    made.__host_entry__ = answers, snapshot(made) if isinstance(value, dict | list | tuple | set | bytearray) else None
    return made
