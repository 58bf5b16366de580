"""Turns an annotation into a check. No conversion changes what a value means, and what is not understood passes."""

import collections
import collections.abc as abc
import enum
import functools
import sys
import types
import typing
from typing import Any

from . import class_checks, scalar_checks
from .annotations import QUALIFIERS, resolved
from .arrays import listed
from .checking import Check, Mismatch, Walk, anything, at, brief, built, expected, step_to
from .classes import is_model, is_named_tuple, is_record, is_typed_dict, origin_of
from .leaving import Tagged

_COLLECTIONS = (list, tuple, set, frozenset, range)


def compile_check(annotation: Any, known: dict[Any, Check] | None = None) -> Check:
    """`known` has the checks of the classes and aliases that have been met, since they may mention themselves."""
    known = {} if known is None else known
    inner = functools.partial(compile_check, known=known)
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if origin is typing.Annotated:
        return _annotated(annotation, inner)
    if origin in (typing.Union, types.UnionType):
        return _union(annotation, [inner(each) for each in arguments])
    if getattr(origin, "_name", None) == "Literal":
        return _literal(arguments)
    if getattr(origin, "_name", None) in QUALIFIERS:
        return inner(arguments[0])
    if hasattr(annotation, "__supertype__"):
        return inner(annotation.__supertype__)
    if isinstance(annotation, typing.TypeVar):
        return inner(annotation.__bound__ or Any)
    cls: Any = type(None) if annotation is None else origin or annotation
    if type(cls).__name__ == "TypeAliasType":
        module = vars(sys.modules[cls.__module__]) if cls.__module__ in sys.modules else {}
        return _lazily(cls, known, lambda: inner(resolved(cls.__value__, module, {cls.__name__: cls})))
    if cls in (Any, object) or not isinstance(cls, type) or getattr(cls, "_is_protocol", False):
        return anything
    if issubclass(cls, enum.Enum) or is_record(cls) or is_model(cls) or is_typed_dict(cls) or is_named_tuple(cls):
        return _lazily(cls, known, lambda: class_checks.check_of(cls, inner))
    if (scalar := scalar_checks.check_of(cls)) is not None:
        return scalar
    if issubclass(cls, abc.Mapping):
        parts = (*arguments, int) if cls is collections.Counter and arguments else arguments
        return _mapping(cls, *map(inner, parts if len(parts) == 2 else (Any, Any)))
    if issubclass(cls, tuple) and arguments and arguments[-1] is not ...:
        return _fixed_tuple([inner(each) for each in arguments])
    if issubclass(cls, (*_COLLECTIONS[:4], collections.deque)) or cls.__module__ == "collections.abc":
        return _collection(cls, inner(arguments[0]) if arguments and issubclass(cls, abc.Iterable) else anything)
    return _instance(cls)


def _lazily(key: object, known: dict[Any, Check], compile_now: abc.Callable[[], Check]) -> Check:
    if key not in known:
        compiled = functools.cache(compile_now)
        known[key] = lambda value, walk: compiled()(value, walk)
    return known[key]


def _annotated(annotation: Any, inner: abc.Callable[[Any], Check]) -> Check:
    """pydantic applies its own constraints and validators, where the host has it."""
    check, notes = inner(annotation.__origin__), annotation.__metadata__
    if not any(type(note).__module__.startswith(("pydantic", "annotated_types")) for note in notes):
        return check
    if class_checks.reads_raw_input(notes):
        check = anything
    if (validate := class_checks.pydantic_validator(annotation)) is None:
        return check
    name = getattr(annotation.__origin__, "__name__", "value")

    def check_annotated(value: Any, walk: Walk) -> Any:
        converted = check(value, walk)
        return built(name, lambda: validate(converted))

    return check_annotated


def _name(annotation: Any) -> str:
    from .._signatures import annotation_text

    return "None" if annotation is type(None) else annotation_text(annotation)


def _union(annotation: Any, checks: list[Check]) -> Check:
    options = typing.get_args(annotation)
    classes = [each.__origin__ if typing.get_origin(each) is typing.Annotated else each for each in options]
    by_origin = {origin_of(cls): check for cls, check in zip(classes, checks, strict=True) if isinstance(cls, type)}

    def choose(value: Any, walk: Walk) -> Any:
        if isinstance(value, Tagged) and value.origin in by_origin:
            return by_origin[value.origin](value, walk)
        fits, failures = [], []
        for check in checks:
            try:
                fit = check(value, walk)
            except Mismatch as mismatch:
                failures.append(mismatch)
                continue
            if fit is value:
                return value
            fits.append(fit)
        return _only(fits, value) if fits else _no_fit(annotation, value, failures)

    def check_union(value: Any, walk: Walk) -> Any:
        if type(value) not in (dict, list, tuple, Tagged):
            return choose(value, walk)
        if (key := (id(checks), id(value))) not in walk.choices:
            try:
                walk.choices[key] = value, choose(value, walk)
            except Mismatch as mismatch:
                walk.choices[key] = value, mismatch
        if isinstance(outcome := walk.choices[key][1], Mismatch):
            raise outcome.within("")
        return outcome

    return check_union


def _only(fits: list[Any], value: Any) -> Any:
    """Several options take the value once it is converted. Which class it is must not be a guess."""
    own = [fit for fit in fits if isinstance(fit, enum.Enum) or is_record(type(fit)) or is_named_tuple(type(fit))]
    if isinstance(value, Tagged):
        return (own or fits)[0]
    if len(names := {type(fit) for fit in own}) > 1:
        choices = " or ".join(sorted(cls.__name__ for cls in names))
        raise Mismatch(f"{brief(value)} could be {choices}: use the class that is meant")
    return fits[0]


def _no_fit(annotation: Any, value: Any, failures: list[Mismatch]) -> typing.NoReturn:
    """Where only one option is of the value's kind, its complaint is the more useful."""
    deeper = [failure for failure in failures if failure.path or not str(failure).startswith("expected ")]
    if len(deeper) == 1:
        raise deeper[0]
    others = [each for each in typing.get_args(annotation) if each is not type(None)]
    if len(others) == 1:
        raise failures[typing.get_args(annotation).index(others[0])]
    raise expected(" | ".join(map(_name, typing.get_args(annotation))), value)


def _literal(allowed: tuple[Any, ...]) -> Check:
    def check_literal(value: Any, walk: Walk) -> Any:
        plain = value.plain if isinstance(value, Tagged) else value
        for each in allowed:
            is_member = isinstance(each, enum.Enum)
            wanted = each.value if is_member else each
            is_foreign = is_member and isinstance(value, Tagged) and value.origin != origin_of(type(each))
            if type(plain) is type(wanted) and plain == wanted and not is_foreign:
                return each if is_member else plain
        raise expected("one of " + ", ".join(map(repr, allowed)), value)

    return check_literal


def _items(value: Any, check: Check, walk: Walk) -> list[Any]:
    items = []
    try:
        for item in value:
            items.append(check(item, walk))
    except Mismatch as mismatch:
        raise mismatch.within(f"[{len(items)}]") from None
    return items


def _are_same(old: abc.Iterable[Any], new: abc.Iterable[Any]) -> bool:
    return all(before is after for before, after in zip(old, new, strict=True))


def _collection(cls: type, check: Check) -> Check:
    is_abstract = cls.__module__ == "collections.abc"
    usual = [each for each in (list, set) if issubclass(each, cls)]

    def check_collection(given: Any, walk: Walk) -> Any:
        value: Any = given.plain if isinstance(given, Tagged) and type(given.plain) is tuple else listed(given)
        is_iterator = cls in (abc.Iterator, abc.Generator)
        if type(value) not in _COLLECTIONS or (is_abstract and not (usual or is_iterator)):
            # A text, a dict or the object of a handle may be one as it is.
            parts = list(value) if type(value) in (str, bytes, bytearray, dict) and check is not anything else []
            if isinstance(value, cls) and _are_same(parts, _items(parts, check, walk)):
                return walk.plain(value)
            raise expected(cls.__name__, given)
        if type(value) is range and len(value[:_LONGEST_RANGE]) == _LONGEST_RANGE:
            raise Mismatch("this range is too long to be checked: make it a list")
        items = _items(value, check, walk)
        if _are_same(value, items) and isinstance(value, cls):
            return value
        if is_iterator:
            return (item for item in items)
        target: Any = cls if not is_abstract else type(value) if isinstance(value, cls) else usual[0]
        return built(cls.__name__, lambda: (list if target is range else target)(items))

    return check_collection


# A range leaves the sandbox as three numbers, so its items have not been paid for.
_LONGEST_RANGE = 10_001


def _fixed_tuple(checks: list[Check]) -> Check:
    def check_tuple(given: Any, walk: Walk) -> Any:
        value = given.plain if isinstance(given, Tagged) else listed(given)
        if type(value) not in (tuple, list):
            raise expected("tuple", given)
        if len(value) != len(checks):
            raise Mismatch(f"the tuple must have {len(checks)} items, and this has {len(value)}")
        items = [at(f"[{index}]".__str__, checks[index], item, walk) for index, item in enumerate(value)]
        return value if type(value) is tuple and _are_same(value, items) else tuple(items)

    return check_tuple


def _mapping(cls: Any, check_key: Check, check_value: Check) -> Check:
    def check_mapping(given: Any, walk: Walk) -> Any:
        value = given.plain if isinstance(given, Tagged) else given
        if type(value) is not dict:
            if isinstance(value, cls):
                return value
            raise expected("dict", given)
        items = {}
        for key, item in value.items():
            new_key = at(".keys()".__str__, check_key, key, walk)
            items[new_key] = at(functools.partial(step_to, key), check_value, item, walk)
        if len(items) != len(value):
            raise Mismatch("two keys would become equal")
        if isinstance(value, cls):
            return value if _are_same(value, items) and _are_same(value.values(), items.values()) else items
        return built(cls.__name__, lambda: cls(None, items) if cls is collections.defaultdict else cls(items))

    return check_mapping


def _instance(cls: type) -> Check:
    """Any other class takes the object of a handle, and what pydantic or numpy know how to make into one."""
    validate = class_checks.pydantic_validator(cls) if hasattr(cls, "__get_pydantic_core_schema__") else None
    if (cls.__module__, cls.__name__) == ("numpy", "ndarray"):
        validate = sys.modules["numpy"].asarray

    def check_instance(value: Any, walk: Walk) -> Any:
        if isinstance(value, cls):
            return value
        if validate is None:
            raise expected(cls.__name__, value)
        return built(cls.__name__, lambda: validate(walk.plain(value)))

    return check_instance
