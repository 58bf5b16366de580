"""Aliases whose arguments are more than a row of types: Callable, Concatenate, Literal and Annotated."""

from _aliases import GenericAlias, TypeParameter, type_repr, types_repr
from _typing_forms import BareAlias, Concatenate, SpecialForm, Subscripted, as_tuple, as_type, convert

__all__ = ["Annotated", "Literal"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_CALLABLE_USAGE = "Callable must be used as Callable[[arg, ...], result]."


def _stands_for_signature(value: Any) -> bool:
    """Whether it is `...`, a ParamSpec or a Concatenate."""
    if isinstance(value, TypeParameter):
        return hasattr(value, "kwargs")
    return value is ... or isinstance(value, _ConcatenateAlias)


def _splice(args: tuple[Any, ...]) -> tuple[Any, ...]:
    """The flat arguments of a Callable, given that the first may be a list of types."""
    return (*args[0], *args[1:]) if isinstance(args[0], (tuple, list)) else args


def callable_arguments(args: tuple[Any, ...]) -> tuple[Any, Any]:
    """The flat arguments of a Callable as they were written."""
    if len(args) == 2 and _stands_for_signature(args[0]):
        return args[0], args[1]
    return list(args[:-1]), args[-1]


class CallableAlias(Subscripted):
    """`typing.Callable[[int], str]`."""

    def copy_with(self, args: tuple[Any, ...]) -> Any:
        return super().copy_with(_splice(args))

    def _subscript(self) -> Any:
        return callable_arguments(self.__args__)

    def __repr__(self) -> str:
        return f"typing.Callable[{types_repr(self._subscript())}]"


class BareCallable(BareAlias):
    """`typing.Callable`."""

    def __getitem__(self, subscript: Any) -> Any:
        if not isinstance(subscript, tuple) or len(subscript) != 2:
            raise TypeError(_CALLABLE_USAGE)
        result = as_type(subscript[1], "Callable[args, result]: result must be a type.")
        arguments = [convert(argument) for argument in _splice(subscript[:1])]
        return CallableAlias(self.__origin__, (*arguments, result), self._name)


class AbstractCallableAlias(GenericAlias):
    """`collections.abc.Callable[[int], str]`."""

    __module__ = "collections.abc"
    __slots__ = ()

    def __new__(cls, origin: Any, subscript: Any, /) -> Any:
        if not isinstance(subscript, tuple) or len(subscript) != 2:
            raise TypeError(_CALLABLE_USAGE)
        first = subscript[0]
        if not isinstance(first, (tuple, list)) and not _stands_for_signature(first):
            raise TypeError(f"Expected a list of types, an ellipsis, ParamSpec, or Concatenate. Got {first}")
        return super().__new__(cls, origin, _splice(subscript))

    def copy_with(self, args: tuple[Any, ...]) -> Any:
        return AbstractCallableAlias(self.__origin__, callable_arguments(_splice(args)))

    def __getitem__(self, given: Any) -> Any:
        return self.copy_with(super().__getitem__(given).__args__)

    def __repr__(self) -> str:
        return f"collections.abc.Callable[{types_repr(callable_arguments(self.__args__))}]"

    def __reduce__(self) -> tuple[Any, ...]:
        from operator import getitem

        return getitem, (self.__origin__, callable_arguments(self.__args__))


class _ConcatenateAlias(Subscripted):
    def copy_with(self, args: tuple[Any, ...]) -> Any:
        *leading, last = args
        if isinstance(last, (tuple, list)):
            return (*leading, *last)
        return super().copy_with((*leading, *last.__args__) if isinstance(last, _ConcatenateAlias) else args)


def concatenate(form: Any, arguments: tuple[Any, ...]) -> Any:
    if not arguments:
        raise TypeError("Cannot take a Concatenate of no types.")
    *leading, last = arguments
    if not _stands_for_signature(last) or isinstance(last, _ConcatenateAlias):
        raise TypeError("The last parameter to Concatenate should be a ParamSpec variable or ellipsis.")
    complaint = "Concatenate[arg, ...]: each arg must be a type."
    return _ConcatenateAlias(Concatenate, (*[as_type(argument, complaint) for argument in leading], last))


class LiteralAlias(Subscripted):
    """`Literal[1, "a"]`. Order does not matter, and 1 is not True."""

    def _key(self) -> Any:
        return frozenset([(value, type(value)) for value in self.__args__])

    def __repr__(self) -> str:
        return f"typing.Literal[{types_repr(self.__args__) or '()'}]"


def _literal(form: Any, subscript: Any) -> Any:
    typed: list[tuple[type, Any]] = []
    for argument in as_tuple(subscript):
        for value in argument.__args__ if isinstance(argument, LiteralAlias) else (argument,):
            if (type(value), value) not in typed:
                typed.append((type(value), value))
    return LiteralAlias(form, tuple([value for _, value in typed]))


class AnnotatedAlias(Subscripted):
    """`Annotated[int, "note"]`. Its origin is the annotated type."""

    def __init__(self, origin: Any, metadata: tuple[Any, ...]) -> None:
        if isinstance(origin, AnnotatedAlias):
            origin, metadata = origin.__origin__, origin.__metadata__ + metadata
        super().__init__(origin, (origin,))
        self.__metadata__: tuple[Any, ...] = metadata
        self.__name__ = self.__qualname__ = "Annotated"

    def copy_with(self, args: tuple[Any, ...]) -> Any:
        return AnnotatedAlias(args[0], self.__metadata__)

    def _key(self) -> Any:
        return Annotated, self.__origin__, self.__metadata__

    def __repr__(self) -> str:
        return f"typing.Annotated[{type_repr(self.__origin__)}, {', '.join(map(repr, self.__metadata__))}]"

    def __mro_entries__(self, bases: tuple[Any, ...]) -> tuple[Any, ...]:
        return (self.__origin__,)

    def __reduce__(self) -> tuple[Any, ...]:
        from operator import getitem

        return getitem, (Annotated, (self.__origin__, *self.__metadata__))


def _annotated(form: Any, subscript: Any) -> Any:
    if not isinstance(subscript, tuple) or len(subscript) < 2:
        raise TypeError("Annotated[...] should be used with at least two arguments (a type and an annotation).")
    annotated = as_type(subscript[0], "Annotated[t, ...]: t must be a type.", qualifiers_allowed=True)
    return AnnotatedAlias(annotated, subscript[1:])


Annotated = SpecialForm("Annotated", _annotated)
Literal = SpecialForm("Literal", _literal)
