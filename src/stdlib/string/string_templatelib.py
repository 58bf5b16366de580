"""What a template string literal evaluates to."""

from _structure import generic_alias

__all__ = ["Interpolation", "Template", "convert"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


class _Immutable:
    __slots__: tuple[str, ...] = ()
    __class_getitem__ = classmethod(generic_alias)

    def _initialise(self, *values: Any) -> None:
        for name, value in zip(self.__slots__, values, strict=True):
            object.__setattr__(self, name, value)

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError("readonly attribute")

    def __delattr__(self, name: str) -> None:
        raise AttributeError("readonly attribute")


class Interpolation(_Immutable):
    """One replacement field of a template."""

    __is_builtin__ = True
    __slots__ = __match_args__ = ("value", "expression", "conversion", "format_spec")
    value: Any
    expression: str
    conversion: str | None
    format_spec: str

    def __init__(self, value: Any, expression: Any = "", conversion: Any = None, format_spec: Any = "") -> None:
        texts = {"expression": expression, "conversion": conversion or "", "format_spec": format_spec}
        for name, text in texts.items():
            if not isinstance(text, str):
                raise TypeError(f"Interpolation() argument {name!r} must be str, not {type(text).__name__}")
        if conversion not in (None, "s", "a", "r"):
            raise ValueError("Interpolation() argument 'conversion' must be one of 's', 'a' or 'r'")
        self._initialise(value, expression, conversion, format_spec)

    def __reduce__(self) -> tuple[Any, ...]:
        return Interpolation, (self.value, self.expression, self.conversion, self.format_spec)

    def __repr__(self) -> str:
        return f"Interpolation{self.__reduce__()[1]!r}"


class Template(_Immutable):
    """The literal parts of a template and, between each two, an interpolation."""

    __is_builtin__ = True
    __slots__ = ("strings", "interpolations")
    strings: tuple[str, ...]
    interpolations: tuple[Interpolation, ...]

    def __init__(self, *args: Any) -> None:
        strings, interpolations = [""], []
        for part in args:
            if isinstance(part, str):
                strings[-1] += part
            elif isinstance(part, Interpolation):
                interpolations.append(part)
                strings.append("")
            else:
                kind = type(part).__name__
                raise TypeError(f"Template.__new__ *args need to be of type 'str' or 'Interpolation', got {kind}")
        self._initialise(tuple(strings), tuple(interpolations))

    @property
    def values(self) -> tuple[Any, ...]:
        return tuple([each.value for each in self.interpolations])

    def __iter__(self) -> Iterator[str | Interpolation]:
        parts: list[str | Interpolation] = []
        for position, text in enumerate(self.strings):
            if text:
                parts.append(text)
            parts += self.interpolations[position : position + 1]
        return iter(parts)

    def __add__(self, other: Any) -> Template:
        if not isinstance(other, Template):
            name = "string.templatelib.Template"
            raise TypeError(f'can only concatenate {name} (not "{type(other).__name__}") to {name}')
        return Template(*self, *other)

    def __reduce__(self) -> tuple[Any, ...]:
        return Template, tuple(self)

    def __repr__(self) -> str:
        return f"Template(strings={self.strings!r}, interpolations={self.interpolations!r})"


def convert(obj: Any, /, conversion: str | None) -> Any:
    """Apply the `!s`, `!r` or `!a` of a replacement field."""
    if conversion is None:
        return obj
    if conversion not in ("s", "r", "a"):
        raise ValueError(f"invalid conversion specifier: {conversion}")
    return {"s": str, "r": repr, "a": ascii}[conversion](obj)
