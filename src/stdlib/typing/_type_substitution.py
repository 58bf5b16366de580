"""Gives the type parameters of a generic class or alias their arguments."""

from _aliases import GenericAlias, TypeParameter
from _type_parameters import ParamSpec, TypeVarTuple
from _typing_forms import Concatenate, Subscripted, Unpack, as_type

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any


def _unpacked_target(argument: Any) -> Any:
    """The `X` of `*X` or `Unpack[X]`, else None."""
    if isinstance(argument, GenericAlias):
        return argument if argument.__unpacked__ else None
    if isinstance(argument, Subscripted) and argument.__origin__ is Unpack:
        return argument.__args__[0]
    return None


def unpacked_variadic(argument: Any) -> Any:
    """The `Ts` of `*Ts`, else None."""
    target = _unpacked_target(argument)
    return target if isinstance(target, TypeVarTuple) else None


def _unpacked_items(argument: Any) -> Any:
    """The arguments of `*tuple[...]`, else None."""
    target = _unpacked_target(argument)
    return target.__args__ if getattr(target, "__origin__", None) is tuple else None


def _spread(arguments: Iterable[Any]) -> list[Any]:
    """Replace each unpacked tuple of a fixed length by its items."""
    spread: list[Any] = []
    for argument in arguments:
        items = _unpacked_items(argument)
        spread += (argument,) if items is None or items[-1:] == (...,) else items
    return spread


def is_signature(value: Any) -> bool:
    """Whether the value can stand for a ParamSpec."""
    if value is ... or isinstance(value, (tuple, list, ParamSpec)):
        return True
    return isinstance(value, Subscripted) and value.__origin__ is Concatenate


def _gather_variadic(owner: Any, parameters: tuple[Any, ...], given: list[Any]) -> list[Any]:
    """Fold the arguments that belong to the TypeVarTuple, if there is one, into a tuple."""
    positions = [at for at, parameter in enumerate(parameters) if isinstance(parameter, TypeVarTuple)]
    if not positions:
        return given
    if len(positions) > 1:
        raise TypeError(f"More than one TypeVarTuple parameter in {owner}")
    before = positions[0]
    after = len(parameters) - before - 1
    endless = [at for at, argument in enumerate(given) if _unpacked_items(argument) is not None]
    if len(endless) > 1:
        raise TypeError("More than one unpacked arbitrary-length tuple argument")
    if endless:
        # `*tuple[int, ...]` also supplies the plain parameters on either side of it.
        at = endless[0]
        item = [_unpacked_items(given[at])[0]]
        left, right = given[:at], given[at + 1 :]
        given = left + item * (before - len(left)) + [given[at]] + item * (after - len(right)) + right
    given = given + [parameter.__default__ for parameter in parameters[len(given) : before] if parameter.has_default()]
    if len(given) < before + after:
        raise TypeError(f"Too few arguments for {owner}; actual {len(given)}, expected at least {before + after}")
    end = len(given) - after
    middle = given[before:end]
    if not middle and parameters[before].has_default():
        middle = _spread([parameters[before].__default__])
    return [*given[:before], tuple(middle), *given[end:]]


def _checked(parameter: Any, value: Any) -> Any:
    if isinstance(parameter, TypeVarTuple):
        return value
    if isinstance(parameter, ParamSpec):
        if not is_signature(value):
            raise TypeError(f"Expected a list of types, an ellipsis, ParamSpec, or Concatenate. Got {value}")
        return tuple(value) if isinstance(value, list) else value
    if _unpacked_target(value) is not None:
        raise TypeError(f"{value} is not valid as type argument")
    return as_type(value, "Parameters to generic types must be types.")


def bind(owner: Any, parameters: tuple[Any, ...], arguments: Iterable[Any]) -> list[Any]:
    """One value for each parameter. That of a TypeVarTuple is a tuple."""
    if not parameters:
        raise TypeError(f"{owner!r} is not a generic class")
    given = _spread(arguments)
    if len(parameters) == 1 and isinstance(parameters[0], ParamSpec) and given and not is_signature(given[0]):
        given = [tuple(given)]
    given = _gather_variadic(owner, parameters, given)
    missing = parameters[len(given) :]
    if len(given) > len(parameters):
        raise TypeError(f"Too many arguments for {owner!r}; actual {len(given)}, expected {len(parameters)}")
    if not all(parameter.has_default() for parameter in missing):
        least = sum(not parameter.has_default() for parameter in parameters)
        raise TypeError(f"Too few arguments for {owner!r}; actual {len(given)}, expected at least {least}")
    given += [parameter.__default__ for parameter in missing]
    return [_checked(parameter, value) for parameter, value in zip(parameters, given, strict=True)]


def flatten(parameters: Iterable[Any], values: dict[Any, Any]) -> tuple[Any, ...]:
    """The subscript that gives these parameters their values."""
    flat: list[Any] = []
    for parameter in parameters:
        flat += values[parameter] if isinstance(parameter, TypeVarTuple) else (values[parameter],)
    return tuple(flat)


def _replace(arguments: Iterable[Any], values: dict[Any, Any]) -> tuple[Any, ...]:
    replaced: list[Any] = []
    for argument in arguments:
        if isinstance(argument, type):
            replaced.append(argument)
        elif isinstance(argument, TypeVarTuple):
            raise TypeError("Substitution of bare TypeVarTuple is not supported")
        elif isinstance(argument, TypeParameter):
            replaced.append(values[argument])
        elif isinstance(argument, (tuple, list)):
            replaced.append(type(argument)(_replace(argument, values)))
        elif variadic := unpacked_variadic(argument):
            replaced += values[variadic]
        elif inner := getattr(argument, "__parameters__", ()):
            replaced.append(argument[flatten(inner, values)])
        else:
            replaced.append(argument)
    return tuple(replaced)


def substitute(alias: Any, given: Any) -> tuple[Any, ...]:
    """The `__args__` of `alias[given]`."""
    parameters = alias.__parameters__
    values = bind(alias, parameters, given if isinstance(given, tuple) else (given,))
    return _replace(alias.__args__, dict(zip(parameters, values, strict=True)))
