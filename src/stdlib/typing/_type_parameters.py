"""TypeVar and its kin, `type` statements and NewType."""

import _sandbox
from _aliases import GenericAlias, TypeParameter, Unitable, make_union
from _typing_forms import Unpack, as_tuple, as_type

__all__ = [
    "AnyStr", "NewType", "NoDefault", "ParamSpec", "ParamSpecArgs", "ParamSpecKwargs", "TypeAliasType", "TypeVar",
    "TypeVarTuple",
]  # fmt: skip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any


class NoDefaultType:
    """The class of the `__default__` of a type parameter that has none."""

    __module__ = "builtins"
    __slots__ = ()

    def __new__(cls) -> Any:
        return NoDefault

    def __repr__(self) -> str:
        return "typing.NoDefault"

    def __reduce__(self) -> str:
        return "NoDefault"


NoDefault: Any = object.__new__(NoDefaultType)


class _Deferred:
    """A read-only attribute that the script's `[T: bound]` syntax leaves to be computed on first use."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        if instance is None:
            return self
        if thunk := instance._thunks.get(self._name):
            instance._values[self._name] = thunk()
            instance._thunks.pop(self._name, None)
        return instance._values[self._name]

    def __set__(self, instance: Any, value: Any) -> None:
        raise AttributeError(f"attribute {self._name!r} of 'typing.{type(instance).__name__}' objects is not writable")


class _Named:
    """Something that a script declares under a name, and that is equal only to itself."""

    def __init__(self, name: str, values: dict[str, Any]) -> None:
        if not isinstance(name, str):
            declarer = type(self).__name__.lower().removesuffix("type")
            raise TypeError(f"{declarer}() argument 'name' must be str, not {type(name).__name__}")
        self.__name__ = name
        self.__module__ = _sandbox.caller_module()
        self._values = values
        self._thunks: dict[str, Callable[[], Any]] = {}

    def __init_subclass__(cls) -> None:
        if cls.__module__ != "typing":
            base = next(base for base in cls.__bases__ if issubclass(base, _Named))
            raise TypeError(f"type 'typing.{base.__name__}' is not an acceptable base type")

    def __repr__(self) -> str:
        return self.__name__

    def __reduce__(self) -> str:
        return self.__name__


class _Parameter(_Named, TypeParameter):
    __default__ = _Deferred()

    def has_default(self) -> bool:
        return "__default__" in self._thunks or self.__default__ is not NoDefault

    def __mro_entries__(self, bases: tuple[Any, ...]) -> tuple[Any, ...]:
        raise TypeError(f"Cannot subclass an instance of {type(self).__name__}")


class _Variant(_Parameter, Unitable):
    """A parameter that has a bound and a variance."""

    __bound__ = _Deferred()

    def __init__(
        self,
        name: str,
        *,
        bound: Any = None,
        default: Any = NoDefault,
        covariant: bool = False,
        contravariant: bool = False,
        infer_variance: bool = False,
    ) -> None:
        if covariant and contravariant:
            raise ValueError("Bivariant types are not supported.")
        if infer_variance and (covariant or contravariant):
            raise ValueError("Variance cannot be specified with infer_variance.")
        bound = None if bound is None else as_type(bound, "Bound must be a type.")
        super().__init__(name, {"__bound__": bound, "__default__": default})
        self.__covariant__ = bool(covariant)
        self.__contravariant__ = bool(contravariant)
        self.__infer_variance__ = bool(infer_variance)

    def __repr__(self) -> str:
        if self.__infer_variance__:
            return self.__name__
        return ("+" if self.__covariant__ else "-" if self.__contravariant__ else "~") + self.__name__


class TypeVar(_Variant):
    """A parameter that stands for one type."""

    __is_builtin__ = True
    __constraints__ = _Deferred()

    def __init__(self, name: str, *constraints: Any, **options: Any) -> None:
        super().__init__(name, **options)
        if len(constraints) == 1:
            raise TypeError("A single constraint is not allowed")
        if constraints and self.__bound__ is not None:
            raise TypeError("Constraints cannot be combined with bound=...")
        self._values["__constraints__"] = constraints


class ParamSpec(_Variant):
    """A parameter that stands for the parameters of a callable."""

    @property
    def args(self) -> ParamSpecArgs:
        return ParamSpecArgs(self)

    @property
    def kwargs(self) -> ParamSpecKwargs:
        return ParamSpecKwargs(self)


class ParamSpecPart:
    """The base of `P.args` and `P.kwargs`."""

    def __init__(self, origin: Any) -> None:
        self.__origin__ = origin

    def __repr__(self) -> str:
        origin = self.__origin__
        part = type(self).__name__.removeprefix("ParamSpec").lower()
        return f"{origin.__name__ if isinstance(origin, ParamSpec) else repr(origin)}.{part}"

    def __eq__(self, other: Any) -> Any:
        return self.__origin__ == other.__origin__ if type(other) is type(self) else NotImplemented

    def __mro_entries__(self, bases: tuple[Any, ...]) -> tuple[Any, ...]:
        raise TypeError(f"Cannot subclass an instance of {type(self).__name__}")


class ParamSpecArgs(ParamSpecPart):
    """`P.args`."""


class ParamSpecKwargs(ParamSpecPart):
    """`P.kwargs`."""


class TypeVarTuple(_Parameter):
    """A parameter that stands for any number of types."""

    def __init__(self, name: str, *, default: Any = NoDefault) -> None:
        super().__init__(name, {"__default__": default})

    def __iter__(self) -> Iterator[Any]:
        return iter((Unpack[self],))


def as_arguments(parameters: tuple[Any, ...]) -> tuple[Any, ...]:
    """The parameters as they are written in a subscript, where a TypeVarTuple is starred."""
    return tuple([Unpack[each] if isinstance(each, TypeVarTuple) else each for each in parameters])


def declare_parameter(kind: int, name: str, bound: Any, constraints: Any, default: Any) -> Any:
    """One of `[T, **P, *Ts]`, whose kinds are 0, 1 and 2. The other arguments are None, or functions that give them."""
    parameter = TypeVarTuple(name) if kind == 2 else (TypeVar, ParamSpec)[kind](name, infer_variance=True)
    parameter.__module__ = "typing"
    given = {"__bound__": bound, "__constraints__": constraints, "__default__": default}
    parameter._thunks = {attribute: thunk for attribute, thunk in given.items() if thunk is not None}
    return parameter


class TypeAliasType(_Named):
    """What a `type` statement makes."""

    __is_builtin__ = True
    __value__ = _Deferred()

    def __init__(self, name: str, value: Any, *, type_params: tuple[Any, ...] = ()) -> None:
        super().__init__(name, {"__value__": value})
        if not isinstance(type_params, tuple):
            raise TypeError("type_params must be a tuple")
        for parameter in type_params:
            if not isinstance(parameter, TypeParameter):
                raise TypeError(f"Expected a type param, got {parameter!r}")
        self.__type_params__ = type_params
        self.__parameters__ = as_arguments(type_params)

    def __getitem__(self, arguments: Any) -> Any:
        if not self.__type_params__:
            raise TypeError("Only generic type aliases are subscriptable")
        return GenericAlias(self, as_tuple(arguments))

    def __iter__(self) -> Iterator[Any]:
        return iter((Unpack[self],))

    def __or__(self, other: Any) -> Any:
        return make_union(self, other)

    def __ror__(self, other: Any) -> Any:
        return make_union(other, self)


def declare_alias(name: str, parameters: tuple[Any, ...], value: Callable[[], Any]) -> TypeAliasType:
    alias = TypeAliasType(name, None, type_params=parameters)
    alias._thunks["__value__"] = value
    return alias


class NewType(Unitable):
    """A distinct type for checkers. Calling it returns its argument."""

    def __init__(self, name: str, tp: Any) -> None:
        self.__qualname__ = name
        self.__name__ = name.rpartition(".")[2]
        self.__module__ = _sandbox.caller_module()
        self.__supertype__ = tp

    def __call__(self, value: Any, /) -> Any:
        return value

    def __repr__(self) -> str:
        return f"{self.__module__}.{self.__qualname__}"

    def __mro_entries__(self, bases: tuple[Any, ...]) -> tuple[Any, ...]:
        # The message names the subclass, which is known only once it is made.
        supertype = self.__name__

        class Refusal:
            def __init_subclass__(cls) -> None:
                hint = f"`{cls.__name__} = NewType({cls.__name__!r}, {supertype})`"
                raise TypeError(f"Cannot subclass an instance of NewType. Perhaps you were looking for: {hint}")

        return (Refusal,)

    def __reduce__(self) -> str:
        return self.__qualname__


AnyStr = TypeVar("AnyStr", bytes, str)
