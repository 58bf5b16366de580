"""Fields, and how the annotations of a class declare them."""

import _sandbox
from _structure import generic_alias, repr_fields

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _Marker:
    """A value that means something by its identity alone."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __repr__(self) -> str:
        return f"<dataclasses.{self.name} object at {id(self):#x}>" if self is MISSING or self is KW_ONLY else self.name

    def __reduce__(self) -> str:
        return self.name


MISSING: Any = _Marker("_MISSING_TYPE")
KW_ONLY: Any = _Marker("_KW_ONLY_TYPE")
# The default, in `__init__`, of a field that has a factory.
FROM_FACTORY = _Marker("<factory>")
# The roles that a field can have.
STORED = _Marker("_FIELD")
CLASS_VARIABLE = _Marker("_FIELD_CLASSVAR")
INIT_ONLY = _Marker("_FIELD_INITVAR")

_MappingProxy = _sandbox.TYPES["MappingProxyType"]
_NO_METADATA = _MappingProxy({})


class InitVar:
    """Annotates a parameter of `__init__` that goes to `__post_init__` and is not stored."""

    __slots__ = ("type",)

    def __init__(self, type: Any) -> None:
        self.type = type

    def __class_getitem__(cls, type: Any) -> InitVar:
        return InitVar(type)

    def __repr__(self) -> str:
        return f"dataclasses.InitVar[{self.type.__name__ if isinstance(self.type, type) else repr(self.type)}]"


class Field:
    """One field of a dataclass."""

    def __init__(
        self,
        default: Any,
        default_factory: Any,
        init: bool,
        repr: bool,
        hash: bool | None,
        compare: bool,
        metadata: Any,
        kw_only: Any,
        doc: str | None,
    ) -> None:
        self.name: Any = None
        self.type: Any = None
        self.default = default
        self.default_factory = default_factory
        self.init = init
        self.repr = repr
        self.hash = hash
        self.compare = compare
        self.metadata = _NO_METADATA if metadata is None else _MappingProxy(metadata)
        self.kw_only = kw_only
        self.doc = doc
        self._field_type: _Marker | None = None

    def __repr__(self) -> str:
        return describe(self)

    def __set_name__(self, owner: Any, name: str) -> None:
        if hook := getattr(type(self.default), "__set_name__", None):
            hook(self.default, owner, name)

    __class_getitem__ = classmethod(generic_alias)


def describe(record: Any) -> str:
    # What is private comes last, though loading a checkpoint sets it first.
    names = sorted(_sandbox.instance_state(record), key=lambda name: name.startswith("_"))
    return repr_fields(record, type(record).__name__, names, ",")


def field(
    *,
    default: Any = MISSING,
    default_factory: Any = MISSING,
    init: bool = True,
    repr: bool = True,
    hash: bool | None = None,
    compare: bool = True,
    metadata: Any = None,
    kw_only: Any = MISSING,
    doc: str | None = None,
) -> Any:
    """Describe a field that needs more than a type and a default."""
    if default is not MISSING and default_factory is not MISSING:
        raise ValueError("cannot specify both default and default_factory")
    return Field(default, default_factory, init, repr, hash, compare, metadata, kw_only, doc)


def _role_of(hint: Any) -> Any:
    """What an annotation makes of its name: a stored field, a class variable, an InitVar or the KW_ONLY divider."""
    if isinstance(hint, str):
        first, _, rest = hint.partition("[")[0].replace(" ", "").partition(".")
        named = _sandbox.caller_global(first)
        if named is None or rest:
            # The name may have been imported inside a function, where we cannot look.
            is_plausible = not rest or getattr(named, "__name__", first) in ("typing", "dataclasses")
            roles = {"ClassVar": CLASS_VARIABLE, "InitVar": INIT_ONLY, "KW_ONLY": KW_ONLY}
            return roles.get(rest or first, STORED) if is_plausible else STORED
        hint = named
    if hint is InitVar or type(hint) is InitVar:
        return INIT_ONLY
    if hint is KW_ONLY:
        return KW_ONLY
    # Asking the hint saves importing `typing`.
    return CLASS_VARIABLE if hasattr(type(hint), "_is_class_variable") and hint._is_class_variable() else STORED


def _declare(cls: Any, name: str, hint: Any, role: _Marker, kw_only: bool) -> Field:
    """Make the field that a class declares, and leave only its default as the class attribute."""
    # The name goes into generated source.
    if not isinstance(name, str) or not str.isidentifier(name):
        raise TypeError(f"Field names must be valid identifiers: {name!r}")
    declared = default = getattr(cls, name, MISSING)
    if isinstance(declared, Field):
        default = declared.default
        if default is not MISSING:
            setattr(cls, name, default)
        elif name in cls.__dict__:
            delattr(cls, name)
    else:
        if default is not MISSING and type(default).__name__ == "member_descriptor":
            default = MISSING
        # As `field(default=default)`, which is slower.
        declared = Field(default, MISSING, True, True, None, True, None, MISSING, None)
    declared.name = str.__str__(name)
    declared.type = hint
    declared._field_type = role
    if role is not STORED and declared.default_factory is not MISSING:
        raise TypeError(f"field {name} cannot have a default factory")
    if role is CLASS_VARIABLE:
        if declared.kw_only is not MISSING:
            raise TypeError(f"field {name} is a ClassVar but specifies kw_only")
    elif declared.kw_only is MISSING:
        declared.kw_only = kw_only
    if role is STORED and default is not MISSING and type(default).__hash__ is None:
        raise ValueError(f"mutable default {type(default)} for field {name} is not allowed: use default_factory")
    return declared


def collect_fields(cls: Any, kw_only: bool, frozen: bool) -> dict[str, Field]:
    """The fields that a class inherits, and then those that it declares."""
    collected: dict[str, Field] = {}
    frozen_bases = []
    for base in cls.__mro__[-2:0:-1]:
        if (inherited := getattr(base, "__dataclass_fields__", None)) is not None:
            collected |= inherited
            frozen_bases.append(base.__dataclass_params__.frozen)
    hints = _sandbox.class_annotations(cls)
    is_divided = False
    for name, hint in hints.items():
        role = STORED if type(hint) is type and hint is not InitVar else _role_of(hint)
        if role is not KW_ONLY:
            collected[name] = _declare(cls, name, hint, role, kw_only or is_divided)
        elif is_divided:
            raise TypeError(f"{name!r} is KW_ONLY, but KW_ONLY has already been specified")
        else:
            is_divided = True
    namespace = cls.__dict__
    # An annotation with a name that is not bound yet came as its text.
    for name, text, thunk in namespace.get("__annotation_thunks__", ()):
        if thunk is not None and hints.get(name) is text and name in collected:
            from _early_annotations import evaluate_partly

            collected[name].type = evaluate_partly(text, cls)
    for name, value in namespace.items():
        if isinstance(value, Field) and name not in hints:
            raise TypeError(f"{name!r} is a field but has no type annotation")
    if any(frozen_bases) and not frozen:
        raise TypeError("cannot inherit non-frozen dataclass from a frozen one")
    if frozen and not all(frozen_bases):
        raise TypeError("cannot inherit frozen dataclass from a non-frozen one")
    return collected
