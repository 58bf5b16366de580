"""`list[int]` and `int | None`. The engine calls this module, so it imports nothing until it has to."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

NoneType = type(None)

# Attributes that an alias answers for itself, or not at all, rather than taking them from its origin.
_NOT_FORWARDED = ("__origin__", "__args__", "__unpacked__", "__copy__", "__deepcopy__", "__reduce_ex__")


class TypeParameter:
    """The base of TypeVar, ParamSpec and TypeVarTuple."""

    __slots__ = ()


def type_repr(value: Any) -> str:
    """Show a value as it appears between the brackets of an alias."""
    if isinstance(value, (type, type(type_repr), type(len))):
        module = value.__module__
        return value.__qualname__ if module == "builtins" else f"{module}.{value.__qualname__}"
    if value is ...:
        return "..."
    if type(value) is list:
        return f"[{types_repr(value)}]"
    return repr(value)


def types_repr(values: Iterable[Any]) -> str:
    return ", ".join([type_repr(value) for value in values])


def parameters_in(arguments: Iterable[Any]) -> tuple[Any, ...]:
    """The type parameters that occur in the arguments, in order of first use."""
    found: list[Any] = []
    for argument in arguments:
        if isinstance(argument, type):
            continue
        if isinstance(argument, TypeParameter):
            inner: Any = (argument,)
        elif isinstance(argument, (tuple, list)):
            inner = parameters_in(argument)
        else:
            inner = getattr(argument, "__parameters__", ())
        if isinstance(inner, tuple):
            found += [parameter for parameter in inner if parameter not in found]
    return tuple(found)


def make_union(left: Any, right: Any) -> Any:
    """`left | right` for classes and built-in aliases."""
    for side in (left, right):
        if not (side is None or isinstance(side, (type, GenericAlias, Union)) or hasattr(type(side), "__value__")):
            return NotImplemented
    return union_of((left, right))


def union_of(members: Iterable[Any]) -> Any:
    """The flat union of members that are known to be types; the member itself if there is only one."""
    distinct: list[Any] = []
    for member in members:
        for option in member.__args__ if type(member) is Union else (NoneType if member is None else member,):
            if option not in distinct:
                distinct.append(option)
    if len(distinct) == 1:
        return distinct[0]
    union = object.__new__(Union)
    union.__args__ = tuple(distinct)
    return union


class Unitable:
    """Makes `|` give a union with anything that `Union[...]` accepts, strings included."""

    __slots__ = ()

    def __or__(self, other: Any) -> Any:
        return Union.__class_getitem__((self, other))

    def __ror__(self, other: Any) -> Any:
        return Union.__class_getitem__((other, self))


class GenericAlias:
    """A class with type arguments, such as `list[int]`."""

    __is_builtin__ = True
    __slots__ = ("__origin__", "__args__", "__unpacked__")
    __origin__: Any
    __args__: tuple[Any, ...]
    __unpacked__: bool

    def __new__(cls, origin: Any, args: Any, /) -> Any:
        alias = object.__new__(cls)
        alias.__origin__ = origin
        alias.__args__ = args if isinstance(args, tuple) else (args,)
        alias.__unpacked__ = False
        return alias

    @property
    def __parameters__(self) -> tuple[Any, ...]:
        return parameters_in(self.__args__)

    def __getattr__(self, name: str) -> Any:
        if name in _NOT_FORWARDED:
            raise AttributeError(f"'types.GenericAlias' object has no attribute {name!r}")
        return getattr(self.__origin__, name)

    def __repr__(self) -> str:
        star = "*" if self.__unpacked__ else ""
        return f"{star}{type_repr(self.__origin__)}[{types_repr(self.__args__) or '()'}]"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, GenericAlias):
            return NotImplemented
        same_shape = self.__unpacked__ == other.__unpacked__ and self.__origin__ == other.__origin__
        return same_shape and self.__args__ == other.__args__

    def __hash__(self) -> int:
        return hash(self.__origin__) ^ hash(self.__args__)

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return tag_instance(self.__origin__(*args, **kwargs), self)

    def __getitem__(self, given: Any) -> Any:
        from _type_substitution import substitute

        return (_starred if self.__unpacked__ else GenericAlias)(self.__origin__, substitute(self, given))

    def __iter__(self) -> Iterator[Any]:
        return iter((_starred(self.__origin__, self.__args__),))

    def __dir__(self) -> list[str]:
        return list({*dir(self.__origin__), *object.__dir__(self)})

    def __mro_entries__(self, bases: tuple[Any, ...]) -> tuple[Any, ...]:
        return (self.__origin__,)

    def __or__(self, other: Any) -> Any:
        return make_union(self, other)

    def __ror__(self, other: Any) -> Any:
        return make_union(other, self)

    def __instancecheck__(self, instance: object) -> bool:
        raise TypeError("isinstance() argument 2 cannot be a parameterized generic")

    def __subclasscheck__(self, subclass: type) -> bool:
        raise TypeError("issubclass() argument 2 cannot be a parameterized generic")

    def __reduce__(self) -> tuple[Any, ...]:
        return _starred if self.__unpacked__ else type(self), (self.__origin__, self.__args__)


def _starred(origin: Any, args: tuple[Any, ...]) -> Any:
    alias = GenericAlias(origin, args)
    alias.__unpacked__ = True
    return alias


def tag_instance(instance: Any, alias: Any) -> Any:
    """Record the alias that made an instance, if the instance lets us."""
    try:
        instance.__orig_class__ = alias
    except Exception:
        pass
    return instance


class Union(Unitable):
    """A choice of types, such as `int | None`."""

    __module__ = "typing"
    __is_builtin__ = True
    __slots__ = ("__args__",)
    __args__: tuple[Any, ...]

    def __new__(cls, *args: Any, **kwargs: Any) -> Any:
        raise TypeError("cannot create 'typing.Union' instances")

    def __init_subclass__(cls) -> None:
        raise TypeError("type 'typing.Union' is not an acceptable base type")

    def __class_getitem__(cls, members: Any) -> Any:
        from _typing_forms import as_type

        if type(members) is not tuple:
            members = (members,)
        if not members:
            raise TypeError("Cannot take a Union of no types.")
        return union_of([as_type(member, "Union[arg, ...]: each arg must be a type.") for member in members])

    @property
    def __origin__(self) -> type:
        return Union

    @property
    def __parameters__(self) -> tuple[Any, ...]:
        return parameters_in(self.__args__)

    def __getattr__(self, name: str) -> str:
        if name in ("__name__", "__qualname__"):
            return "Union"
        raise AttributeError(f"'typing.Union' object has no attribute {name!r}")

    def __repr__(self) -> str:
        return " | ".join(["None" if member is NoneType else type_repr(member) for member in self.__args__])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Union):
            return NotImplemented
        return len(self.__args__) == len(other.__args__) and all(member in other.__args__ for member in self.__args__)

    def __hash__(self) -> int:
        return hash(frozenset(self.__args__))

    def __getitem__(self, given: Any) -> Any:
        from _type_substitution import substitute

        return Union.__class_getitem__(substitute(self, given))

    def __mro_entries__(self, bases: tuple[Any, ...]) -> tuple[Any, ...]:
        raise TypeError(f"Cannot subclass {self!r}")

    def __instancecheck__(self, instance: object) -> bool:
        return isinstance(instance, self.__args__)

    def __subclasscheck__(self, subclass: type) -> bool:
        return issubclass(subclass, self.__args__)

    def __reduce__(self) -> tuple[Any, ...]:
        from operator import getitem

        return getitem, (Union, self.__args__)
