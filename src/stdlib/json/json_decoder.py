"""The class that reads JSON, and its error."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    type Hook = Callable[[Any], Any] | None

    def _read_value(text: str, index: int, /, *options: Any) -> tuple[Any, int]: ...
    def _skip_space(text: str, index: int, /) -> int: ...
    def scanstring(string: str, end: int, strict: bool = True, /) -> tuple[str, int]: ...


__all__ = ["JSONDecoder", "JSONDecodeError", "scanstring"]


class JSONDecodeError(ValueError):
    """A document is not valid JSON."""

    def __init__(self, msg: str, doc: str, pos: int) -> None:
        self.msg, self.doc, self.pos = msg, doc, pos
        self.lineno = 1 + doc.count("\n", 0, pos)
        self.colno = pos - doc.rfind("\n", 0, pos)
        super().__init__(f"{msg}: line {self.lineno} column {self.colno} (char {pos})")

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.msg, self.doc, self.pos)


class JSONDecoder:
    """Reads JSON, with hooks that choose what objects and numbers become."""

    def __init__(
        self,
        *,
        object_hook: Hook = None,
        parse_float: Hook = None,
        parse_int: Hook = None,
        parse_constant: Hook = None,
        strict: bool = True,
        object_pairs_hook: Hook = None,
    ) -> None:
        self.strict, self.object_hook, self.object_pairs_hook = strict, object_hook, object_pairs_hook
        self.parse_float, self.parse_int = parse_float or float, parse_int or int
        self.parse_constant = parse_constant or float
        # As in CPython, later changes to the attributes have no effect.
        self._options = (strict, object_hook, object_pairs_hook, self.parse_float, self.parse_int, self.parse_constant)

    def decode(self, s: str) -> Any:
        """The value of a whole document."""
        value, end = self.raw_decode(s, idx=_skip_space(s, 0))
        if (end := _skip_space(s, end)) < len(s):
            raise JSONDecodeError("Extra data", s, end)
        return value

    def raw_decode(self, s: str, idx: int = 0) -> tuple[Any, int]:
        """The value that begins at `idx`, and the index after it."""
        return _read_value(s, idx, *self._options)
