"""Signatures, their parameters, and arguments that are bound to them."""

from enum import IntEnum
from types import MappingProxyType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any


class _empty:
    """Stands for no default and for no annotation."""


class _ParameterKind(IntEnum):
    POSITIONAL_ONLY, POSITIONAL_OR_KEYWORD, VAR_POSITIONAL, KEYWORD_ONLY, VAR_KEYWORD = range(5)

    def __str__(self) -> str:
        return self.name

    @property
    def description(self) -> str:
        return ("positional-only", "positional or keyword", "variadic positional", "keyword-only", "variadic keyword")[
            self
        ]


ONLY, EITHER, REST, KEYWORD, MORE = _ParameterKind


def formatannotation(annotation: Any, base_module: str | None = None) -> str:
    if getattr(annotation, "__module__", None) == "typing":
        return repr(annotation).replace("typing.", "")
    if isinstance(annotation, type):
        is_plain = annotation.__module__ in ("builtins", base_module)
        return f"{annotation.__module__}." * (not is_plain) + annotation.__qualname__
    return repr(annotation)


def _is_fixed(owner: object, name: str) -> bool:
    return name in Parameter.__slots__ + Signature.__slots__ and hasattr(owner, name)


def _set_once(self: object, name: str, value: object) -> None:
    """Parameters and signatures are changed only with `replace`."""
    if _is_fixed(self, name):
        raise AttributeError(f"property {name!r} of {type(self).__name__!r} object has no setter")
    object.__setattr__(self, name, value)


def _delete(self: object, name: str) -> None:
    if _is_fixed(self, name):
        raise AttributeError(f"property {name!r} of {type(self).__name__!r} object has no deleter")
    object.__delattr__(self, name)


class Parameter:
    __slots__ = ("name", "kind", "default", "annotation")
    __setattr__ = _set_once
    __delattr__ = _delete

    POSITIONAL_ONLY, POSITIONAL_OR_KEYWORD, VAR_POSITIONAL, KEYWORD_ONLY, VAR_KEYWORD = _ParameterKind
    empty = _empty

    def __init__(self, name: str, kind: Any, *, default: Any = _empty, annotation: Any = _empty) -> None:
        kind = _ParameterKind(kind)
        if default is not _empty and kind in (REST, MORE):
            raise ValueError(f"{kind.description} parameters cannot have default values")
        if not isinstance(name, str):
            raise TypeError(f"name must be a str, not a {type(name).__name__}")
        if not name.isidentifier():
            raise ValueError(f"{name!r} is not a valid parameter name")
        self.name, self.kind, self.default, self.annotation = name, kind, default, annotation

    def replace(self, **changes: Any) -> Any:
        return type(self)(**dict(zip(Parameter.__slots__, _parts(self), strict=True)) | changes)

    __replace__ = replace

    def __str__(self) -> str:
        text = {REST: "*", MORE: "**"}.get(self.kind, "") + self.name
        if self.annotation is not _empty:
            text += f": {formatannotation(self.annotation)}"
        if self.default is not _empty:
            text += f"{'=' if self.annotation is _empty else ' = '}{self.default!r}"
        return text

    def __repr__(self) -> str:
        return f'<{type(self).__name__} "{self}">'

    def __eq__(self, other: object) -> Any:
        return _parts(self) == _parts(other) if isinstance(other, Parameter) else NotImplemented

    def __hash__(self) -> int:
        return hash(_parts(self))


def _parts(parameter: Parameter) -> tuple[Any, ...]:
    return parameter.name, parameter.kind, parameter.default, parameter.annotation


class BoundArguments:
    def __init__(self, signature: Signature, arguments: dict[str, Any]) -> None:
        self.signature, self.arguments = signature, arguments

    def _split(self) -> tuple[list[Any], dict[str, Any]]:
        args: list[Any] = []
        kwargs: dict[str, Any] = {}
        is_positional = True
        for name, parameter in self.signature.parameters.items():
            is_positional = is_positional and name in self.arguments and parameter.kind <= REST
            if is_positional:
                args += self.arguments[name] if parameter.kind is REST else [self.arguments[name]]
            elif name in self.arguments:
                kwargs |= self.arguments[name] if parameter.kind is MORE else {name: self.arguments[name]}
        return args, kwargs

    @property
    def args(self) -> tuple[Any, ...]:
        return tuple(self._split()[0])

    @property
    def kwargs(self) -> dict[str, Any]:
        return self._split()[1]

    def apply_defaults(self) -> None:
        complete = {}
        for name, parameter in self.signature.parameters.items():
            default = () if parameter.kind is REST else {} if parameter.kind is MORE else parameter.default
            if name in self.arguments or default is not _empty:
                complete[name] = self.arguments.get(name, default)
        self.arguments = complete

    def __eq__(self, other: object) -> Any:
        if not isinstance(other, BoundArguments):
            return NotImplemented
        return (self.signature, self.arguments) == (other.signature, other.arguments)

    def __repr__(self) -> str:
        return f"<BoundArguments ({', '.join([f'{name}={value!r}' for name, value in self.arguments.items()])})>"


def _checked(parameters: Iterable[Parameter]) -> dict[str, Parameter]:
    by_name: dict[str, Parameter] = {}
    latest, has_default = ONLY, False
    for parameter in parameters:
        kind = parameter.kind
        if kind < latest:
            raise ValueError(
                f"wrong parameter order: {latest.description} parameter before {kind.description} parameter"
            )
        if kind <= EITHER and has_default and parameter.default is _empty:
            raise ValueError("non-default argument follows default argument")
        if parameter.name in by_name:
            raise ValueError(f"duplicate parameter name: {parameter.name!r}")
        latest, has_default, by_name[parameter.name] = kind, has_default or parameter.default is not _empty, parameter
    return by_name


class Signature:
    __slots__ = ("parameters", "return_annotation")
    __setattr__ = _set_once
    __delattr__ = _delete

    empty = _empty

    def __init__(
        self, parameters: Any = None, *, return_annotation: Any = _empty, __validate_parameters__: bool = True
    ) -> None:
        given = parameters or ()
        by_name = _checked(given) if __validate_parameters__ else {each.name: each for each in given}
        self.parameters, self.return_annotation = MappingProxyType(by_name), return_annotation

    @classmethod
    def from_callable(cls, obj: Any, **options: Any) -> Any:
        from inspect import signature

        found = signature(obj, **options)
        return cls(found.parameters.values(), return_annotation=found.return_annotation)

    def replace(self, **changes: Any) -> Any:
        own = {"parameters": self.parameters.values(), "return_annotation": self.return_annotation}
        return type(self)(**own | changes)

    __replace__ = replace

    def _bind(self, args: tuple[Any, ...], kwargs: dict[str, Any], is_partial: bool) -> BoundArguments:
        bound: dict[str, Any] = {}
        left, more, missing = list(args), None, None
        for name, parameter in self.parameters.items():
            kind = parameter.kind
            if kind is MORE:
                more = name
            elif kind is REST:
                bound |= {name: tuple(left)} if left else {}
                left.clear()
            elif left and kind <= EITHER:
                if kind is EITHER and name in kwargs:
                    raise TypeError(f"multiple values for argument {name!r}")
                bound[name] = left.pop(0)
            elif kind is not ONLY and name in kwargs:
                bound[name] = kwargs.pop(name)
            elif parameter.default is _empty and not is_partial:
                missing = missing or parameter
        if left:
            raise TypeError("too many positional arguments")
        if missing is not None:
            sort = "keyword-only " if missing.kind is KEYWORD else "positional-only " * (missing.name in kwargs)
            raise TypeError(f"missing a required {sort}argument: {missing.name!r}")
        if kwargs and more is None:
            if misplaced := [name for name in self.parameters if name in kwargs]:
                raise TypeError(
                    f"got some positional-only arguments passed as keyword arguments: {', '.join(misplaced)!r}"
                )
            raise TypeError(f"got an unexpected keyword argument {next(iter(kwargs))!r}")
        return BoundArguments(self, bound | ({more: kwargs} if kwargs and more else {}))

    def bind(self, /, *args: Any, **kwargs: Any) -> BoundArguments:
        return self._bind(args, kwargs, False)

    def bind_partial(self, /, *args: Any, **kwargs: Any) -> BoundArguments:
        return self._bind(args, kwargs, True)

    def _essence(self) -> tuple[Any, ...]:
        """The order of keyword-only parameters does not count."""
        ordered = [each for each in self.parameters.values() if each.kind is not KEYWORD]
        by_name = [self.parameters[name] for name in sorted(self.parameters) if self.parameters[name].kind is KEYWORD]
        return *ordered, *by_name, self.return_annotation

    def __eq__(self, other: object) -> Any:
        return self._essence() == other._essence() if isinstance(other, Signature) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._essence())

    def __reduce__(self) -> Any:
        return type(self), (list(self.parameters.values()),), (None, {"return_annotation": self.return_annotation})

    def format(self, *, max_width: int | None = None) -> str:
        parts, previous = [], EITHER
        for parameter in self.parameters.values():
            parts += ["/"] * (previous is ONLY and parameter.kind is not ONLY)
            parts += ["*"] * (parameter.kind is KEYWORD and previous < REST) + [str(parameter)]
            previous = parameter.kind
        parts += ["/"] * (previous is ONLY)
        text = f"({', '.join(parts)})"
        if max_width is not None and len(text) > max_width:
            text = "(\n    " + ",\n    ".join(parts) + "\n)"
        return text if self.return_annotation is _empty else f"{text} -> {formatannotation(self.return_annotation)}"

    def __str__(self) -> str:
        return self.format()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self}>"
