"""`Generic`, and what happens when an alias is used as a base class."""

from _aliases import GenericAlias, TypeParameter, parameters_in
from _type_parameters import TypeVarTuple, as_arguments
from _type_substitution import bind, flatten, unpacked_variadic
from _typing_forms import Alias, SpecialForm, Subscripted, as_tuple, convert

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _declares_parameters(cls: Any) -> bool:
    """Whether it is Generic or Protocol itself."""
    return cls is Generic or getattr(cls, "__name__", None) == "Protocol" and cls.__module__ == "typing"


def _check_declaration(name: str, arguments: tuple[Any, ...]) -> None:
    if not arguments:
        raise TypeError(f"Parameter list to {name}[...] cannot be empty")
    for argument in arguments:
        is_plain = isinstance(argument, TypeParameter) and not isinstance(argument, TypeVarTuple)
        if not is_plain and not unpacked_variadic(argument):
            raise TypeError(
                f"Parameters to {name}[...] must all be type variables or parameter specification variables."
            )
    if len(set(arguments)) != len(arguments):
        raise TypeError(f"Parameters to {name}[...] must all be unique")
    previous = None
    for parameter in parameters_in(arguments):
        if previous is not None:
            if isinstance(previous, TypeVarTuple) and parameter.has_default():
                raise TypeError("Type parameter with a default follows TypeVarTuple")
            if previous.has_default() and not parameter.has_default():
                raise TypeError(f"Type parameter {parameter!r} without a default follows type parameter with a default")
        previous = parameter


def _class_parameters(bases: tuple[Any, ...]) -> tuple[Any, ...]:
    used = parameters_in(bases)
    declarations = [base for base in bases if isinstance(base, Subscripted) and _declares_parameters(base.__origin__)]
    explicit = [base for base in declarations if base.__origin__ is Generic]
    if len(explicit) > 1:
        raise TypeError("Cannot inherit from Generic[...] multiple times.")
    if not declarations:
        return used
    declaration = (explicit or declarations)[0]
    declared = declaration.__parameters__
    if undeclared := [str(parameter) for parameter in used if parameter not in declared]:
        if not explicit:
            return used
        listed = ", ".join(map(str, declared))
        raise TypeError(f"Some type variables ({', '.join(undeclared)}) are not listed in Generic[{listed}]")
    return declared


class Generic:
    """The base of classes that take type parameters."""

    __slots__ = ()
    __parameters__: tuple[Any, ...]
    _is_protocol = False

    def __class_getitem__(cls, subscript: Any) -> Any:
        arguments = tuple([convert(argument) for argument in as_tuple(subscript)])
        if _declares_parameters(cls):
            _check_declaration(cls.__name__, arguments)
            return Subscripted(cls, arguments)
        parameters = cls.__parameters__
        values = dict(zip(parameters, bind(cls, parameters, arguments), strict=True))
        return Subscripted(cls, flatten(parameters, values))

    def __init_subclass__(cls, *args: Any, **kwargs: Any) -> None:
        super().__init_subclass__(*args, **kwargs)
        written = cls.__dict__.get("__orig_bases__")
        if Generic in (written or cls.__bases__) and not _declares_parameters(cls):
            raise TypeError("Cannot inherit from plain Generic")
        cls.__parameters__ = _class_parameters(written or ())


def generic_base(parameters: tuple[Any, ...]) -> Any:
    return Subscripted(Generic, as_arguments(parameters))


def _brings_generic(base: Any) -> bool:
    if isinstance(base, Alias):
        return True
    origin = base.__origin__ if isinstance(base, GenericAlias) else base
    return isinstance(origin, type) and issubclass(origin, Generic)


def entries_for(alias: Any, bases: tuple[Any, ...]) -> tuple[Any, ...]:
    """The classes that stand for `alias` among `bases`. Generic must come once, after everything that needs it."""
    origin = alias.__origin__
    if isinstance(origin, SpecialForm):
        raise TypeError(f"Cannot subclass {alias!r}")
    later = bases[bases.index(alias) + 1 :]
    if alias._name:
        own = () if origin in bases else (origin,)
        return own if any(map(_brings_generic, later)) else (*own, Generic)
    if origin is Generic:
        has_protocol = any(base is not Generic and _declares_parameters(base) for base in bases)
        if has_protocol or any(isinstance(base, Alias) and base is not alias for base in later):
            return ()
    return (origin,)
