"""The special forms of `typing`, and the aliases that subscripting them gives."""

import _sandbox
from _aliases import NoneType, Union, Unitable, parameters_in, tag_instance, type_repr, types_repr, union_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any


def convert(value: Any) -> Any:
    """None stands for its class, and a string for a forward reference."""
    if value is None:
        return NoneType
    if isinstance(value, str):
        from _forward_references import ForwardRef

        return ForwardRef(value)
    return value


def as_type(value: Any, complaint: str, *, qualifiers_allowed: bool = False) -> Any:
    """Convert a type argument, and refuse what cannot be one."""
    if type(value) is type:
        return value
    if type(value) is tuple:
        raise TypeError(f"{complaint} Got {value!r:.100}.")
    if not qualifiers_allowed:
        if value is ClassVar or value is Final:
            raise TypeError(f"Plain {value} is not valid as type argument")
        if isinstance(value, Subscripted) and value.__origin__ in (ClassVar, Final):
            raise TypeError(f"{value} is not valid as type argument")
    return convert(value)


def as_tuple(subscript: Any) -> tuple[Any, ...]:
    return subscript if isinstance(subscript, tuple) else (subscript,)


class SpecialForm(Unitable):
    """A name such as `Optional`. `subscript` makes the result of `form[...]`."""

    __iter__ = None

    def __init_subclass__(cls, _root: bool = False) -> None:
        if not _root:
            raise TypeError("Cannot subclass special typing classes")

    def __init__(self, name: Any, subscript: Callable[[Any, Any], Any] | None = None) -> None:
        # Packages use the class as a decorator, as CPython's allows.
        if not isinstance(name, str):
            name, subscript = name.__name__, name
        self._name = self.__name__ = self.__qualname__ = name
        self._subscript = subscript

    def __repr__(self) -> str:
        return "typing." + self._name  # type: ignore[no-any-return]

    def __getitem__(self, arguments: Any) -> Any:
        if self._subscript is None:
            raise TypeError(f"{self} is not subscriptable")
        return self._subscript(self, arguments)

    def _is_class_variable(self) -> bool:
        """For `dataclasses`."""
        return self is ClassVar

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        raise TypeError(f"Cannot instantiate {self!r}")

    def __mro_entries__(self, bases: tuple[Any, ...]) -> tuple[Any, ...]:
        raise TypeError(f"Cannot subclass {self!r}")

    def __instancecheck__(self, instance: object) -> bool:
        raise TypeError(f"{self} cannot be used with isinstance()")

    def __subclasscheck__(self, subclass: type) -> bool:
        raise TypeError(f"{self} cannot be used with issubclass()")

    def __reduce__(self) -> str:
        return self._name  # type: ignore[no-any-return]


class Alias(Unitable):
    """What `List` and `List[int]` have in common: both stand in for their origin."""

    __origin__: Any
    _name: str | None

    def __init_subclass__(cls, _root: bool = False) -> None:
        """Packages give the keyword that CPython's asks for."""

    def __getattr__(self, name: str) -> Any:
        if name in ("__name__", "__qualname__"):
            return self._name or self.__origin__.__name__
        if name == "_name" or name.startswith("__") and name.endswith("__"):
            raise AttributeError(name)
        return getattr(self.__origin__, name)

    def __setattr__(self, name: str, value: Any) -> None:
        if name.startswith("__") and name.endswith("__"):
            object.__setattr__(self, name, value)
        else:
            setattr(self.__origin__, name, value)

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        origin = self.__origin__
        if self._name and origin in (list, dict, set, frozenset, tuple, type):
            raise TypeError(f"Type {self._name} cannot be instantiated; use {origin.__name__}() instead")
        return tag_instance(origin(*args, **kwargs), self)

    def __mro_entries__(self, bases: tuple[Any, ...]) -> tuple[Any, ...]:
        from _generic import entries_for

        return entries_for(self, bases)

    def __instancecheck__(self, instance: object) -> bool:
        return self.__subclasscheck__(type(instance))

    def __subclasscheck__(self, subclass: Any) -> bool:
        raise TypeError("Subscripted generics cannot be used with class and instance checks")


class BareAlias(Alias):
    """A name such as `List`. It takes `arity` arguments (None for any number), of which the last have `defaults`."""

    __iter__ = None
    _arity: int | None
    _defaults: tuple[Any, ...]

    def __init__(self, name: str, origin: Any, arity: int | None, defaults: tuple[Any, ...] = ()) -> None:
        state = {"__origin__": origin, "_name": name, "_arity": arity, "_defaults": defaults}
        _sandbox.set_instance_state(self, state)

    def __repr__(self) -> str:
        return f"typing.{self._name}"

    def __getitem__(self, subscript: Any) -> Any:
        complaint = "Parameters to generic types must be types."
        arguments = tuple([as_type(argument, complaint) for argument in as_tuple(subscript)])
        arity, count = self._arity, len(arguments)
        if arity is not None and count != arity:
            least = arity - len(self._defaults)
            if not arity:
                raise TypeError(f"{self} is not a generic class")
            if not least <= count < arity:
                expected = f"at least {least}" if self._defaults else arity
                amount = "many" if count > arity else "few"
                raise TypeError(f"Too {amount} arguments for {self}; actual {count}, expected {expected}")
            arguments += self._defaults[count - least :]
        return Subscripted(self.__origin__, arguments, self._name)

    def __subclasscheck__(self, subclass: Any) -> bool:
        return issubclass(subclass.__origin__ if isinstance(subclass, BareAlias) else subclass, self.__origin__)

    def __reduce__(self) -> str:
        return str(self._name)


class Subscripted(Alias):
    """A generic class or special form with arguments. `name` is that of the bare alias that made it."""

    __args__: tuple[Any, ...]

    def __init__(self, origin: Any, args: tuple[Any, ...], name: str | None = None) -> None:
        _sandbox.set_instance_state(self, {"__origin__": origin, "__args__": as_tuple(args), "_name": name})

    @property
    def __parameters__(self) -> tuple[Any, ...]:
        return parameters_in(self.__args__)

    def copy_with(self, args: tuple[Any, ...]) -> Any:
        return type(self)(self.__origin__, args, self._name)

    def _is_class_variable(self) -> bool:
        """For `dataclasses`."""
        return self.__origin__ is ClassVar

    def _key(self) -> Any:
        return self.__origin__, self.__args__

    def _subscript(self) -> Any:
        """What was written between the brackets."""
        return self.__args__[0] if len(self.__args__) == 1 else self.__args__

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Subscripted) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        name = f"typing.{self._name}" if self._name else type_repr(self.__origin__)
        shown = [list(argument) if type(argument) is tuple else argument for argument in self.__args__]
        return f"{name}[{types_repr(shown) or '()'}]"

    def __getitem__(self, given: Any) -> Any:
        from _type_substitution import substitute

        if self._name is None and getattr(self.__origin__, "__module__", None) == "typing":
            if self.__origin__.__name__ in ("Generic", "Protocol"):
                raise TypeError(f"Cannot subscript already-subscripted {self}")
        return self.copy_with(substitute(self, tuple([convert(argument) for argument in as_tuple(given)])))

    def __iter__(self) -> Iterator[Any]:
        return iter((Unpack[self],))

    def __reduce__(self) -> tuple[Any, ...]:
        import typing
        from operator import getitem

        return getitem, (getattr(typing, self._name) if self._name else self.__origin__, self._subscript())


def wrap_one(form: Any, argument: Any) -> Any:
    """The subscript of the forms that take a single type."""
    complaint = f"{form} accepts only single type."
    return Subscripted(form, (as_type(argument, complaint, qualifiers_allowed=form is ClassVar or form is Final),))


def _optional(form: Any, argument: Any) -> Any:
    return union_of((as_type(argument, "typing.Optional requires a single type."), NoneType))


def _concatenate(form: Any, subscript: Any) -> Any:
    from _typing_aliases import concatenate

    return concatenate(form, as_tuple(subscript))


def rebuild(alias: Any, args: tuple[Any, ...]) -> Any:
    """An alias or union like this one, with other arguments."""
    if hasattr(type(alias), "copy_with"):
        return alias.copy_with(args)
    if isinstance(alias, Union):
        return Union.__class_getitem__(args)
    rebuilt = type(alias)(alias.__origin__, args)
    return next(iter(rebuilt)) if alias.__unpacked__ else rebuilt


ClassVar = SpecialForm("ClassVar", wrap_one)
Concatenate = SpecialForm("Concatenate", _concatenate)
Final = SpecialForm("Final", wrap_one)
Optional = SpecialForm("Optional", _optional)
Unpack = SpecialForm("Unpack", wrap_one)
