"""Classes whose methods follow from their annotated fields."""

from _dataclass_fields import (
    CLASS_VARIABLE,
    INIT_ONLY,
    KW_ONLY,
    MISSING,
    STORED,
    Field,
    InitVar,
    collect_fields,
    describe,
    field,
)
from _dataclass_methods import FrozenInstanceError, freeze, install_comparisons, make_init, make_repr
from _structure import export

# ruff: noqa: F822
__all__ = [
    "KW_ONLY", "MISSING", "Field", "FrozenInstanceError", "InitVar", "asdict", "astuple", "dataclass", "field",
    "fields", "is_dataclass", "make_dataclass", "replace",
]  # fmt: skip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _DataclassParams:
    """The options that `dataclass` was given, as attributes."""

    def __repr__(self) -> str:
        return describe(self)


class _SignatureDoc:
    """The docstring of a dataclass that has none, worked out when it is read."""

    def __get__(self, instance: Any, owner: Any) -> str:
        from _dataclass_tools import signature_text

        return signature_text(owner)


_SIGNATURE_DOC = _SignatureDoc()


def _process(cls: Any, options: Any) -> Any:
    cls.__dataclass_params__ = options
    declared = cls.__dataclass_fields__ = collect_fields(cls, options.kw_only, options.frozen)
    if options.order and not options.eq:
        raise ValueError("eq must be true if order is true")
    stored = [each for each in declared.values() if each._field_type is STORED]
    if options.slots:
        from _dataclass_tools import with_slots

        cls = with_slots(cls, stored, options.weakref_slot)
    elif options.weakref_slot:
        raise TypeError("weakref_slot is True but slots is False")
    # It is a copy, and so stays what the author wrote.
    own = cls.__dict__
    if options.init:
        init = make_init(cls, declared, options)
        if "__init__" not in own:
            cls.__init__ = init
    if options.repr and "__repr__" not in own:
        cls.__repr__ = make_repr(cls, [each.name for each in stored if each.repr])
    if "__replace__" not in own:
        cls.__replace__ = replace
    install_comparisons(cls, stored, options, own)
    if options.frozen:
        freeze(cls, [each.name for each in stored], own)
    if options.match_args and "__match_args__" not in own:
        parameters = [each for each in declared.values() if each.init and each._field_type is not CLASS_VARIABLE]
        cls.__match_args__ = tuple([each.name for each in parameters if not each.kw_only])  # type: ignore[misc]
    if not own.get("__doc__"):
        cls.__doc__ = _SIGNATURE_DOC
    if own.get("__abstractmethods__"):
        from abc import update_abstractmethods

        update_abstractmethods(cls)
    return cls


def dataclass(
    cls: Any = None,
    /,
    *,
    init: bool = True,
    repr: bool = True,
    eq: bool = True,
    order: bool = False,
    unsafe_hash: bool = False,
    frozen: bool = False,
    match_args: bool = True,
    kw_only: bool = False,
    slots: bool = False,
    weakref_slot: bool = False,
) -> Any:
    """Give a class the methods that its annotated fields imply."""
    options: Any = _DataclassParams()
    options.init, options.repr, options.eq, options.order = init, repr, eq, order
    options.unsafe_hash, options.frozen, options.match_args = unsafe_hash, frozen, match_args
    options.kw_only, options.slots, options.weakref_slot = kw_only, slots, weakref_slot
    if cls is not None:
        return _process(cls, options)

    def decorate(cls: Any) -> Any:
        return _process(cls, options)

    return decorate


def fields(class_or_instance: Any) -> tuple[Field, ...]:
    """The stored fields of a dataclass, in order."""
    declared = getattr(class_or_instance, "__dataclass_fields__", None)
    if declared is None:
        raise TypeError("must be called with a dataclass type or instance")
    return tuple([each for each in declared.values() if each._field_type is STORED])


def is_dataclass(obj: Any) -> bool:
    """Whether it is a dataclass or an instance of one."""
    return hasattr(obj if isinstance(obj, type) else type(obj), "__dataclass_fields__")


def replace(obj: Any, /, **changes: Any) -> Any:
    """A new instance like `obj`, but for the changes."""
    if not hasattr(type(obj), "__dataclass_fields__"):
        raise TypeError("replace() should be called on dataclass instances")
    for name, each in obj.__dataclass_fields__.items():
        if each._field_type is CLASS_VARIABLE:
            continue
        if name in changes:
            if not each.init:
                raise TypeError(f"field {name} is declared with init=False, it cannot be specified with replace()")
        elif each.init:
            if each._field_type is INIT_ONLY and each.default is MISSING:
                raise TypeError(f"InitVar {name!r} must be specified with replace()")
            changes[name] = getattr(obj, name)
    return type(obj)(**changes)


def _load(name: str) -> Any:
    import _dataclass_tools

    return getattr(_dataclass_tools, name)


def __getattr__(name: str) -> object:
    return export(__name__, name, _load)
