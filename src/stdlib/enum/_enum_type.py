"""The metaclass of enumerations: it turns the values in a class body into members."""

import _sandbox
from _enum_body import EnumDict
from _enum_members import BUILDER, MemberBuilder, find_member

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_ABSENT: Any = object()


def _enum_base(name: str, bases: tuple[Any, ...]) -> Any:
    """The last base, which must be an enumeration without members; None for Enum itself."""
    for base in bases:
        for ancestor in base.__mro__:
            if isinstance(ancestor, EnumType) and ancestor._member_names_:
                raise TypeError(f"<enum {name!r}> cannot extend {ancestor!r}")
    if bases and not isinstance(bases[-1], EnumType):
        raise TypeError("new enumerations should be created as `EnumName([mixin_type, ...] [data_type,] enum_type)`")
    return bases[-1] if bases else None


def _data_type_of(base: Any) -> Any:
    """The class that gives members their data, if this base brings one; a mixin of methods alone does not."""
    plain = None
    for ancestor in base.__mro__[:-1]:
        if isinstance(ancestor, EnumType):
            if ancestor._member_type_ is not object:
                return ancestor._member_type_
            continue
        plain = plain or ancestor
        if "__new__" in ancestor.__dict__ or "__dataclass_fields__" in ancestor.__dict__:
            return plain
    return None


def _data_type(name: str, bases: tuple[Any, ...]) -> Any:
    if len(bases) == 1:
        return bases[0]._member_type_
    found = {_data_type_of(base) for base in bases} - {None}
    if len(found) > 1:
        raise TypeError(f"too many data types for {name!r}: {found!r}")
    return found.pop() if found else object


def _dataclass_value_repr(value: Any) -> str:
    shown = [name for name, field in value.__dataclass_fields__.items() if field.repr]
    return ", ".join([f"{name}={getattr(value, name)!r}" for name in shown])


def _value_repr(bases: tuple[Any, ...]) -> Any:
    for base in bases:
        for ancestor in base.__mro__[:-1]:
            if isinstance(ancestor, EnumType):
                return ancestor._value_repr_
            if "__repr__" in ancestor.__dict__:
                is_generated = "__dataclass_fields__" in ancestor.__dict__ and ancestor.__dataclass_params__.repr
                return _dataclass_value_repr if is_generated else ancestor.__repr__
    return None


def _member_constructor(body: dict[str, Any], data_type: Any, base: Any) -> Any:
    """The `__new__` that makes members. An enumeration's own `__new__` only looks them up."""
    if "__new__" in body:
        return getattr(body["__new__"], "__func__", body["__new__"])
    return getattr(base, "__new_member__", None) or data_type.__new__


def _choose_methods(cls: Any, body: dict[str, Any], base: Any) -> None:
    """Members show themselves as members, not as their data, unless the class derives directly from ReprEnum."""
    data_type = cls._member_type_
    chosen = {}
    if any(each.__name__ == "ReprEnum" and each.__module__ == "enum" for each in cls.__bases__):
        if data_type is object:
            raise TypeError("ReprEnum subclasses must be mixed with a data type (i.e. int, str, float, etc.)")
        chosen["__format__"] = data_type.__format__
        chosen["__str__"] = data_type.__repr__ if data_type.__str__ is object.__str__ else data_type.__str__
    if data_type is not object:
        for name in ("__repr__", "__str__", "__format__", "__reduce_ex__", *getattr(base, "__own_operators__", ())):
            found = getattr(cls, name)
            if name not in chosen and found in (getattr(data_type, name, None), getattr(object, name, None)):
                chosen[name] = getattr(base, name)
    for name, method in chosen.items():
        if name not in body:
            type.__setattr__(cls, name, method)


def _check_order(cls: Any, order: Any) -> None:
    names = order.replace(",", " ").split() if isinstance(order, str) else order
    expected = [name for name in names if name in cls._member_names_ or name not in cls._member_map_]
    if expected != cls._member_names_:
        raise TypeError(f"member order does not match _order_:\n  {cls._member_names_!r}\n  {expected!r}")


class EnumType(type):
    """The metaclass of enumerations."""

    _member_names_: list[str]
    _member_map_: dict[str, Any]
    _value2member_map_: dict[Any, Any]
    _member_type_: Any
    _value_repr_: Any

    @classmethod
    def __prepare__(mcs, name: str, bases: tuple[type, ...], /, **kwargs: Any) -> EnumDict:
        body = EnumDict(name)
        body._next_value = getattr(_enum_base(name, bases), "_generate_next_value_", None)
        return body

    def __new__(mcs, name: str, bases: tuple[Any, ...], body: Any, *, boundary: Any = None, **kwargs: Any) -> Any:
        values = body._members
        if invalid := [each for each in ("mro", "") if each in values]:
            raise ValueError(f"invalid enum member name(s) {','.join(map(repr, invalid))}")
        base = _enum_base(name, bases)
        data_type = _data_type(name, bases)
        omitted = {*values, *body._ignored, "_ignore_", "_order_"}
        namespace = {key: value for key, value in body.items() if key not in omitted}
        construct = object.__new__ if base is None else _member_constructor(namespace, data_type, base)
        if base is not None:
            if "__new__" in namespace:
                namespace["__new_member__"] = staticmethod(construct)
            namespace["__new__"] = base.__new__
        if body._next_value is not None:
            namespace["_generate_next_value_"] = staticmethod(body._next_value)
        if boundary is not None:
            namespace["_boundary_"] = boundary
        builder = MemberBuilder(values, may_redefine_naming=len(bases) != 1 or "name" in body or "value" in body)
        namespace |= {
            "_member_names_": [],
            "_member_map_": {},
            "_value2member_map_": {},
            "_unhashable_values_": [],
            "_member_type_": data_type,
            "_value_repr_": _value_repr(bases),
            "_new_member_": staticmethod(construct),
            BUILDER: builder,
        }
        cls = super().__new__(mcs, name, bases, namespace, **kwargs)
        if builder.error is not None:
            raise builder.error
        _choose_methods(cls, body, base)
        if "_order_" in body:
            _check_order(cls, body["_order_"])
        return cls

    def __call__(cls: Any, value: Any, names: Any = _ABSENT, *values: Any, **options: Any) -> Any:
        """Look a member up by its value or, if the class has no members, make an enumeration that derives from it."""
        if names is _ABSENT:
            try:
                return cls._value2member_map_[value]
            except KeyError, TypeError:
                pass
        if cls._member_map_:
            return cls.__new__(cls, value if names is _ABSENT else (value, names, *values))
        if names is _ABSENT and options.get("type") is None:
            raise TypeError(f"{cls} has no members; specify `names=()` if you meant to create a new, empty, enum")
        return _derive(cls, value, None if names is _ABSENT else names, **options)

    def __bool__(cls) -> bool:
        return True

    def __len__(cls) -> int:
        return len(cls._member_names_)

    def __iter__(cls) -> Iterator[Any]:
        return iter([cls._member_map_[name] for name in cls._member_names_])

    def __reversed__(cls) -> Iterator[Any]:
        return iter([cls._member_map_[name] for name in reversed(cls._member_names_)])

    def __contains__(cls: Any, value: Any) -> bool:
        return isinstance(value, cls) or find_member(cls, value) is not None or cls.__is_combination__(value)

    def __getitem__(cls, name: str) -> Any:
        return cls._member_map_[name]

    @property
    def __members__(cls) -> Any:
        """Every member by name, aliases included."""
        return _sandbox.TYPES["MappingProxyType"](cls._member_map_)

    def __repr__(cls) -> str:
        return f"<{'flag' if hasattr(cls, '__own_operators__') else 'enum'} {cls.__name__!r}>"

    def __dir__(cls) -> list[str]:
        names = {*cls._member_names_, "__class__", "__contains__", "__doc__", "__getitem__", "__init_subclass__"}
        names |= {"__iter__", "__len__", "__members__", "__module__", "__name__", "__qualname__"}
        return sorted(names if cls._member_type_ is object else names | set(dir(cls._member_type_)))

    def __setattr__(cls, name: str, value: Any) -> None:
        if name in cls._member_map_:
            raise AttributeError(f"cannot reassign member {name!r}")
        super().__setattr__(name, value)

    def __delattr__(cls, name: str) -> None:
        if name in cls._member_map_:
            raise AttributeError(f"{cls.__name__!r} cannot delete member {name!r}.")
        super().__delattr__(name)


def _derive(
    base: Any,
    name: str,
    names: Any,
    *,
    module: str | None = None,
    qualname: str | None = None,
    type: Any = None,
    start: int = 1,
    boundary: Any = None,
) -> Any:
    """The functional form: `Enum("Color", "RED GREEN")`."""
    metaclass = base.__class__
    bases = (base,) if type is None else (type, base)
    body = metaclass.__prepare__(name, bases)
    body["__module__"] = module or _sandbox.caller_module()
    if qualname is not None:
        body["__qualname__"] = qualname
    if isinstance(names, str):
        names = names.replace(",", " ").split()
    if isinstance(names, (tuple, list)) and names and isinstance(names[0], str):
        history: list[Any] = []
        for count, key in enumerate(names):
            history.append(base._generate_next_value_(key, start, count, history[:]))
            body[key] = history[-1]
    else:
        for item in () if names is None else names:
            key, value = (item, names[item]) if isinstance(item, str) else item
            body[key] = value
    return metaclass.__new__(metaclass, name, bases, body, boundary=boundary)
