"""The class that writes JSON."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    def _write(*value_and_options: Any) -> Any: ...
    def _quote(text: str, ensure_ascii: bool, /) -> str: ...


__all__ = ["JSONEncoder", "encode_basestring", "encode_basestring_ascii"]


def encode_basestring(string: str, /) -> str:
    """A string as JSON."""
    return _quote(string, False)


def encode_basestring_ascii(string: str, /) -> str:
    """A string as JSON, in ASCII."""
    return _quote(string, True)


class JSONEncoder:
    """Writes JSON. A subclass overrides `default` to write further types."""

    item_separator = ", "
    key_separator = ": "

    def __init__(
        self,
        *,
        skipkeys: bool = False,
        ensure_ascii: bool = True,
        check_circular: bool = True,
        allow_nan: bool = True,
        sort_keys: bool = False,
        indent: int | str | None = None,
        separators: tuple[str, str] | None = None,
        default: Callable[[Any], Any] | None = None,
    ) -> None:
        self.skipkeys, self.ensure_ascii, self.check_circular = skipkeys, ensure_ascii, check_circular
        self.allow_nan, self.sort_keys, self.indent = allow_nan, sort_keys, indent
        if default is not None:
            self.default = default  # type: ignore[method-assign, assignment]
        if separators is not None:
            self.item_separator, self.key_separator = separators
        elif indent is not None:
            self.item_separator = ","

    def default(self, o: Any) -> Any:
        """What to write in place of a value that JSON has no form for."""
        raise TypeError(f"Object of type {type(o).__name__} is not JSON serializable")

    def encode(self, o: Any) -> str:
        """The JSON text of a value."""
        if isinstance(o, str):
            return _quote(o, self.ensure_ascii)
        return "".join(self.iterencode(o, _one_shot=True))

    def iterencode(self, o: Any, _one_shot: bool = False) -> Iterator[str]:
        """The JSON text of a value, in pieces."""
        checks = (self.skipkeys, self.ensure_ascii, self.check_circular, self.allow_nan)
        layout = (self.sort_keys, self.indent, self.item_separator, self.key_separator)
        written = _write(o, *checks, *layout, self.default, not _one_shot)
        yield from [written] if _one_shot else written
