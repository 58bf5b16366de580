"""Classes whose methods follow from their annotated fields.

Defining one compiles only `__init__`. The comparisons and the hash are compiled when they are first called.
"""

import _sandbox  # type: ignore[import-not-found]
from _structure import export, generic_alias, repr_fields

# ruff: noqa: F822
__all__ = [
    "KW_ONLY", "MISSING", "Field", "FrozenInstanceError", "InitVar", "asdict", "astuple", "dataclass", "field",
    "fields", "is_dataclass", "make_dataclass", "replace",
]  # fmt: skip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class FrozenInstanceError(AttributeError):
    """An attempt to change a frozen instance."""


class _Marker:
    """A value that means something by its identity alone."""

    def __init__(self, shown: str, class_name: str = "") -> None:
        self._shown = shown
        self._class_name = class_name

    def __repr__(self) -> str:
        return self._shown or f"<dataclasses.{self._class_name} object at {id(self):#x}>"

    def __reduce__(self) -> str:
        return self._shown or self._class_name


MISSING: Any = _Marker("", "_MISSING_TYPE")
KW_ONLY: Any = _Marker("", "_KW_ONLY_TYPE")
_FROM_FACTORY = _Marker("<factory>")
_STORED = _Marker("_FIELD")
_CLASS_VARIABLE = _Marker("_FIELD_CLASSVAR")
_INIT_ONLY = _Marker("_FIELD_INITVAR")
_MappingProxy = _sandbox.TYPES["MappingProxyType"]
_NO_METADATA = _MappingProxy({})
_ORDERINGS = {"__lt__": "<", "__le__": "<=", "__gt__": ">", "__ge__": ">="}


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
        return _describe(self)

    def __set_name__(self, owner: Any, name: str) -> None:
        if hook := getattr(type(self.default), "__set_name__", None):
            hook(self.default, owner, name)

    __class_getitem__ = classmethod(generic_alias)


class _DataclassParams:
    def __repr__(self) -> str:
        return _describe(self)


def _describe(record: Any) -> str:
    return repr_fields(record, type(record).__name__, _sandbox.instance_state(record), ",")


class _SignatureDoc:
    """The docstring of a dataclass that has none, worked out when it is read."""

    def __get__(self, instance: Any, owner: Any) -> str:
        from _dataclass_tools import signature_text

        return signature_text(owner)


_SIGNATURE_DOC = _SignatureDoc()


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
        named = _sandbox.main_namespace().get(first)
        if named is None or rest:
            # The name may have been imported inside a function, where we cannot look.
            is_plausible = not rest or getattr(named, "__name__", first) in ("typing", "dataclasses")
            roles = {"ClassVar": _CLASS_VARIABLE, "InitVar": _INIT_ONLY, "KW_ONLY": KW_ONLY}
            return roles.get(rest or first, _STORED) if is_plausible else _STORED
        hint = named
    if hint is InitVar or type(hint) is InitVar:
        return _INIT_ONLY
    if hint is KW_ONLY:
        return KW_ONLY
    return _CLASS_VARIABLE if hasattr(type(hint), "__dataclass_role__") else _STORED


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
        declared = Field(default, MISSING, True, True, None, True, None, MISSING, None)
    declared.name = str.__str__(name)
    declared.type = hint
    declared._field_type = role
    if role is not _STORED and declared.default_factory is not MISSING:
        raise TypeError(f"field {name} cannot have a default factory")
    if role is _CLASS_VARIABLE:
        if declared.kw_only is not MISSING:
            raise TypeError(f"field {name} is a ClassVar but specifies kw_only")
    elif declared.kw_only is MISSING:
        declared.kw_only = kw_only
    if role is _STORED and default is not MISSING and type(default).__hash__ is None:
        raise ValueError(f"mutable default {type(default)} for field {name} is not allowed: use default_factory")
    return declared


def _collect_fields(cls: Any, kw_only: bool, frozen: bool) -> dict[str, Field]:
    collected: dict[str, Field] = {}
    frozen_bases = []
    for base in cls.__mro__[-2:0:-1]:
        if (inherited := getattr(base, "__dataclass_fields__", None)) is not None:
            collected |= inherited
            frozen_bases.append(base.__dataclass_params__.frozen)
    hints = _sandbox.class_annotations(cls)
    is_divided = False
    for name, hint in hints.items():
        role = _STORED if type(hint) is type and hint is not InitVar else _role_of(hint)
        if role is not KW_ONLY:
            collected[name] = _declare(cls, name, hint, role, kw_only or is_divided)
        elif is_divided:
            raise TypeError(f"{name!r} is KW_ONLY, but KW_ONLY has already been specified")
        else:
            is_divided = True
    for name, text, thunk in cls.__dict__.get("__annotation_thunks__", ()):
        if thunk is not None and hints.get(name) is text and name in collected:
            from _early_annotations import evaluate_partly

            collected[name].type = evaluate_partly(text, cls)
    for name, value in cls.__dict__.items():
        if isinstance(value, Field) and name not in hints:
            raise TypeError(f"{name!r} is a field but has no type annotation")
    if any(frozen_bases) and not frozen:
        raise TypeError("cannot inherit non-frozen dataclass from a frozen one")
    if frozen and not all(frozen_bases):
        raise TypeError("cannot inherit frozen dataclass from a non-frozen one")
    return collected


def _compile(cls: Any, source: str, scope: dict[str, Any]) -> Any:
    scope["__name__"] = cls.__module__
    function = _sandbox.define_function(source, scope)
    function.__qualname__ = f"{cls.__qualname__}.{function.__name__}"
    return function


def _make_init(cls: Any, declared: dict[str, Field], frozen: bool, slots: bool) -> Any:
    this = "__dataclass_self__" if "self" in declared else "self"
    scope: dict[str, Any] = {"__dataclass_factory__": _FROM_FACTORY, "__dataclass_set__": object.__setattr__}
    positional, body, init_only = [this], [], []
    keyword_only: list[str] = []
    hints = {}
    last_optional = None
    for each in declared.values():
        if each._field_type is _CLASS_VARIABLE:
            continue
        name = parameter = value = each.name
        if each.default_factory is not MISSING:
            supplier = f"__dataclass_default_{name}__"
            scope[supplier] = each.default_factory
            parameter = f"{name}=__dataclass_factory__"
            value = f"{supplier}() if {name} is __dataclass_factory__ else {name}" if each.init else f"{supplier}()"
        elif each.default is not MISSING:
            supplier = f"__dataclass_default_{name}__"
            scope[supplier] = each.default
            parameter = f"{name}={supplier}"
            if not each.init:
                value = supplier if slots else None
        elif not each.init:
            value = None
        elif last_optional and not each.kw_only:
            raise TypeError(f"non-default argument {name!r} follows default argument {last_optional!r}")
        if each.init:
            hints[name] = each.type
            (keyword_only if each.kw_only else positional).append(parameter)
            if parameter != name and not each.kw_only:
                last_optional = name
        if each._field_type is _INIT_ONLY:
            init_only.append(name)
        elif value is not None:
            body.append(f"__dataclass_set__({this},'{name}',{value})" if frozen else f"{this}.{name}={value}")
    if hasattr(cls, "__post_init__"):
        body.append(f"{this}.__post_init__({','.join(init_only)})")
    if keyword_only:
        positional += ["*", *keyword_only]
    init = _compile(cls, f"def __init__({','.join(positional)}):\n {'\n '.join(body) or 'pass'}", scope)
    hints["return"] = None
    init.__annotations__ = hints
    return init


def _comparison_source(method: str, stored: list[Field]) -> str:
    if method == "__hash__":
        hashed = [f"self.{each.name}," for each in stored if (each.compare if each.hash is None else each.hash)]
        return f"def __hash__(self):\n return hash(({''.join(hashed)}))"
    names = [each.name for each in stored if each.compare]
    if method == "__eq__":
        shortcut = "if self is other: return True\n "
        result = " and ".join([f"self.{name}==other.{name}" for name in names]) or "True"
    else:
        shortcut = ""
        mine, theirs = ["".join([f"{side}.{name}," for name in names]) for side in ("self", "other")]
        result = f"({mine}){_ORDERINGS[method]}({theirs})"
    same_class = "type(other) is type(self)"
    return f"def {method}(self,other):\n {shortcut}if {same_class}: return {result}\n return NotImplemented"


def _install_comparison(cls: Any, method: str, stored: list[Field]) -> None:
    compiled = None

    def compile_and_call(*args: Any) -> Any:
        nonlocal compiled
        if compiled is None:
            compiled = _compile(cls, _comparison_source(method, stored), {})
            if cls.__dict__.get(method) is compile_and_call:
                type.__setattr__(cls, method, compiled)
        return compiled(*args)

    compile_and_call.__name__, compile_and_call.__qualname__ = method, f"{cls.__qualname__}.{method}"
    setattr(cls, method, compile_and_call)


def _make_repr(stored: list[Field]) -> Callable[[Any], str]:
    def __repr__(self: Any) -> str:
        return repr_fields(self, type(self).__qualname__, names, ", ")

    names = [each.name for each in stored if each.repr]
    # This is how pprint tells a generated `__repr__` from the author's own.
    __repr__.__wrapped__ = repr_fields  # type: ignore[attr-defined]
    return __repr__


def _freeze(cls: Any, stored: list[Field]) -> None:
    names = [each.name for each in stored]

    def __setattr__(self: Any, name: str, value: Any) -> None:
        if type(self) is cls or name in names:
            raise FrozenInstanceError(f"cannot assign to field {name!r}")
        super(cls, self).__setattr__(name, value)

    def __delattr__(self: Any, name: str) -> None:
        if type(self) is cls or name in names:
            raise FrozenInstanceError(f"cannot delete field {name!r}")
        super(cls, self).__delattr__(name)

    for guard in (__setattr__, __delattr__):
        if guard.__name__ in cls.__dict__:
            raise TypeError(f"Cannot overwrite attribute {guard.__name__} in class {cls.__name__}")
        setattr(cls, guard.__name__, guard)


def _install_comparisons(cls: Any, stored: list[Field], options: Any, own: dict[str, Any]) -> None:
    if options.eq and "__eq__" not in own:
        _install_comparison(cls, "__eq__", stored)
    for method in _ORDERINGS if options.order else ():
        if method in own:
            advice = "Consider using functools.total_ordering"
            raise TypeError(f"Cannot overwrite attribute {method} in class {cls.__name__}. {advice}")
        _install_comparison(cls, method, stored)
    # Defining `__eq__` sets `__hash__` to None, which is not the author's choice of a hash.
    has_own_hash = "__hash__" in own and (own["__hash__"] is not None or "__eq__" not in own)
    if has_own_hash:
        if options.unsafe_hash:
            raise TypeError(f"Cannot overwrite attribute __hash__ in class {cls.__name__}")
    elif options.unsafe_hash or options.eq and options.frozen:
        _install_comparison(cls, "__hash__", stored)
    elif options.eq:
        cls.__hash__ = None


def _process(cls: Any, options: Any) -> Any:
    cls.__dataclass_params__ = options
    declared = cls.__dataclass_fields__ = _collect_fields(cls, options.kw_only, options.frozen)
    if options.order and not options.eq:
        raise ValueError("eq must be true if order is true")
    stored = [each for each in declared.values() if each._field_type is _STORED]
    if options.slots:
        from _dataclass_tools import with_slots

        cls = with_slots(cls, [each.name for each in stored], options.weakref_slot)
    elif options.weakref_slot:
        raise TypeError("weakref_slot is True but slots is False")
    own = dict(cls.__dict__)
    if options.init:
        init = _make_init(cls, declared, options.frozen, options.slots)
        if "__init__" not in own:
            cls.__init__ = init
    if options.repr and "__repr__" not in own:
        cls.__repr__ = _make_repr(stored)
    if "__replace__" not in own:
        cls.__replace__ = replace
    _install_comparisons(cls, stored, options, own)
    if options.frozen:
        _freeze(cls, stored)
    if options.match_args and "__match_args__" not in own:
        parameters = [each for each in declared.values() if each.init and each._field_type is not _CLASS_VARIABLE]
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
    return (lambda cls: _process(cls, options)) if cls is None else _process(cls, options)


def fields(class_or_instance: Any) -> tuple[Field, ...]:
    """The stored fields of a dataclass, in order."""
    declared = getattr(class_or_instance, "__dataclass_fields__", None)
    if declared is None:
        raise TypeError("must be called with a dataclass type or instance")
    return tuple([each for each in declared.values() if each._field_type is _STORED])


def is_dataclass(obj: Any) -> bool:
    """Whether it is a dataclass or an instance of one."""
    return hasattr(obj if isinstance(obj, type) else type(obj), "__dataclass_fields__")


def replace(obj: Any, /, **changes: Any) -> Any:
    """A new instance like `obj`, but for the changes."""
    if not hasattr(type(obj), "__dataclass_fields__"):
        raise TypeError("replace() should be called on dataclass instances")
    for name, each in obj.__dataclass_fields__.items():
        if each._field_type is _CLASS_VARIABLE:
            continue
        if name in changes:
            if not each.init:
                raise TypeError(f"field {name} is declared with init=False, it cannot be specified with replace()")
        elif each.init:
            if each._field_type is _INIT_ONLY and each.default is MISSING:
                raise TypeError(f"InitVar {name!r} must be specified with replace()")
            changes[name] = getattr(obj, name)
    return type(obj)(**changes)


def _load(name: str) -> Any:
    import _dataclass_tools

    return getattr(_dataclass_tools, name)


def __getattr__(name: str) -> object:
    return export(__name__, name, _load)
