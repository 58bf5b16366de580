"""The methods that `dataclass` writes.

Defining a class compiles only `__init__`. The comparisons and the hash are compiled when they are first called.
"""

import _sandbox
from _dataclass_fields import CLASS_VARIABLE, FROM_FACTORY, INIT_ONLY, MISSING, Field
from _structure import repr_fields

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


_ORDERINGS = {"__lt__": "<", "__le__": "<=", "__gt__": ">", "__ge__": ">="}


class FrozenInstanceError(AttributeError):
    """An attempt to change a frozen instance."""


def _compile(cls: Any, source: str, scope: dict[str, Any]) -> Any:
    scope["__name__"] = cls.__module__
    function = _sandbox.define_function(source, scope)
    function.__qualname__ = f"{cls.__qualname__}.{function.__name__}"
    return function


def make_init(cls: Any, declared: dict[str, Field], options: Any) -> Any:
    """Write and compile `__init__`. Its source reaches defaults and factories through the names in `scope`."""
    this = "__dataclass_self__" if "self" in declared else "self"
    scope: dict[str, Any] = {"__dataclass_factory__": FROM_FACTORY, "__dataclass_set__": object.__setattr__}
    positional, body, init_only = [this], [], []
    keyword_only: list[str] = []
    hints = {}
    last_optional = None
    for each in declared.values():
        if each._field_type is CLASS_VARIABLE:
            continue
        # `value` is the expression that the field is set to, or None if `__init__` leaves it unset.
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
                value = supplier if options.slots else None
        elif not each.init:
            value = None
        elif last_optional and not each.kw_only:
            raise TypeError(f"non-default argument {name!r} follows default argument {last_optional!r}")
        if each.init:
            hints[name] = each.type
            (keyword_only if each.kw_only else positional).append(parameter)
            if parameter != name and not each.kw_only:
                last_optional = name
        if each._field_type is INIT_ONLY:
            init_only.append(name)
        elif value is not None:
            body.append(f"__dataclass_set__({this},'{name}',{value})" if options.frozen else f"{this}.{name}={value}")
    if hasattr(cls, "__post_init__"):
        body.append(f"{this}.__post_init__({','.join(init_only)})")
    if keyword_only:
        positional += ["*", *keyword_only]
    init = _compile(cls, f"def __init__({','.join(positional)}):\n {'\n '.join(body) or 'pass'}", scope)
    hints["return"] = None
    init.__annotations__ = hints
    return init


def make_repr(cls: Any, field_names: list[str]) -> Any:
    def __repr__(self: Any) -> str:
        return repr_fields(self, type(self).__qualname__, field_names, ", ")

    __repr__.__qualname__ = f"{cls.__qualname__}.__repr__"
    return __repr__


def _comparison_source(method: str, field_names: list[str]) -> str:
    mine, theirs = ["".join([f"{side}.{name}," for name in field_names]) for side in ("self", "other")]
    if method == "__hash__":
        return f"def __hash__(self):\n return hash(({mine}))"
    if method == "__eq__":
        shortcut = "if self is other: return True\n "
        result = " and ".join([f"self.{name}==other.{name}" for name in field_names]) or "True"
    else:
        shortcut = ""
        result = f"({mine}){_ORDERINGS[method]}({theirs})"
    same_class = "type(other) is type(self)"
    return f"def {method}(self,other):\n {shortcut}if {same_class}: return {result}\n return NotImplemented"


def _install_comparison(cls: Any, method: str, field_names: list[str]) -> None:
    """Give the class a stand-in for the method, which compiles the real one and puts it in its own place."""
    compiled = None

    def stand_in(*args: Any, **kwargs: Any) -> Any:
        nonlocal compiled
        if compiled is None:
            compiled = _compile(cls, _comparison_source(method, field_names), {})
            if cls.__dict__.get(method) is stand_in:
                type.__setattr__(cls, method, compiled)
        return compiled(*args, **kwargs)

    stand_in.__name__, stand_in.__qualname__ = method, f"{cls.__qualname__}.{method}"
    setattr(cls, method, stand_in)


def install_comparisons(cls: Any, stored: list[Field], options: Any, own: dict[str, Any]) -> None:
    """Set `__eq__`, the orderings and `__hash__`. `own` is what the body of the class defined."""
    compared = [each.name for each in stored if each.compare]
    if options.eq and "__eq__" not in own:
        _install_comparison(cls, "__eq__", compared)
    for method in _ORDERINGS if options.order else ():
        if method in own:
            advice = "Consider using functools.total_ordering"
            raise TypeError(f"Cannot overwrite attribute {method} in class {cls.__name__}. {advice}")
        _install_comparison(cls, method, compared)
    # Defining `__eq__` sets `__hash__` to None, which is not the author's choice of a hash.
    has_own_hash = "__hash__" in own and (own["__hash__"] is not None or "__eq__" not in own)
    if has_own_hash:
        if options.unsafe_hash:
            raise TypeError(f"Cannot overwrite attribute __hash__ in class {cls.__name__}")
    elif options.unsafe_hash or options.eq and options.frozen:
        hashed = [each.name for each in stored if (each.compare if each.hash is None else each.hash)]
        _install_comparison(cls, "__hash__", hashed)
    elif options.eq:
        cls.__hash__ = None


def freeze(cls: Any, field_names: list[str], own: dict[str, Any]) -> None:
    """Refuse any change to an instance of the class itself, and changes to the fields in a subclass."""

    def __setattr__(self: Any, name: str, value: Any) -> None:
        if type(self) is cls or name in field_names:
            raise FrozenInstanceError(f"cannot assign to field {name!r}")
        super(cls, self).__setattr__(name, value)

    def __delattr__(self: Any, name: str) -> None:
        if type(self) is cls or name in field_names:
            raise FrozenInstanceError(f"cannot delete field {name!r}")
        super(cls, self).__delattr__(name)

    for guard in (__setattr__, __delattr__):
        name = guard.__name__
        if name in own:
            raise TypeError(f"Cannot overwrite attribute {name} in class {cls.__name__}")
        guard.__qualname__ = f"{cls.__qualname__}.{name}"
        setattr(cls, name, guard)
