"""Breaks the repr of a value over lines, to fit the width of a `PrettyPrinter`."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

SCALARS = frozenset({str, bytes, bytearray, float, complex, bool, type(None)})


class _AnyOrder:
    """A sort key that falls back on the names of the types when values cannot be compared."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def __lt__(self, other: _AnyOrder) -> Any:
        try:
            return self.value < other.value
        except TypeError:
            return (str(type(self.value)), id(self.value)) < (str(type(other.value)), id(other.value))


def in_order(values: Iterable[Any]) -> list[Any]:
    try:
        return sorted(values)
    except TypeError:
        return sorted(values, key=_AnyOrder)


def recursion_marker(value: object) -> str:
    return f"<Recursion on {type(value).__name__} with id={id(value)}>"


class Layout:
    """One call's state. Each method takes the column it starts at and the room to reserve after its last line."""

    def __init__(self, printer: Any) -> None:
        self.printer = printer
        self.width: int = printer._width
        self.indent: int = printer._indent
        self.ancestors: dict[int, int] = {}
        self.level = 0

    def flat(self, value: Any) -> str:
        text: str = self.printer.format(value, self.ancestors.copy(), self.printer._depth, self.level)[0]
        return text

    def render(self, value: Any, column: int, reserve: int) -> str:
        if id(value) in self.ancestors:
            return recursion_marker(value)
        text = self.flat(value)
        if len(text) <= self.width - column - reserve:
            return text
        self.ancestors[id(value)] = 1
        self.level += 1
        text = self.built_in(value, column, reserve) or self.library(value, column, reserve) or text
        self.level -= 1
        del self.ancestors[id(value)]
        return text

    def built_in(self, value: Any, column: int, reserve: int) -> str | None:
        method: Any = type(value).__repr__
        if method is dict.__repr__:
            return "{" + self.entries(self.printer._entries(value), column, reserve + 1) + "}"
        if method is list.__repr__:
            return f"[{self.items(value, column, reserve + 1)}]"
        if method is tuple.__repr__:
            closer = ",)" if len(value) == 1 else ")"
            return "(" + self.items(value, column, reserve + len(closer)) + closer
        if method is set.__repr__ or method is frozenset.__repr__:
            if not value:
                return repr(value)
            opener, closer = ("{", "}") if type(value) is set else (type(value).__name__ + "({", "})")
            return opener + self.items(in_order(value), column + len(opener) - 1, reserve + len(closer)) + closer
        if method is str.__repr__ or method is bytes.__repr__:
            return self.literal(value, column, reserve, is_outermost=self.level == 1)
        if method is bytearray.__repr__:
            inside = column + len("bytearray(")
            return f"bytearray({self.literal(bytes(value), inside, reserve + 1, is_outermost=False)})"
        return None

    def library(self, value: Any, column: int, reserve: int) -> str | None:
        """A dataclass, or a container of `collections` or `types`. None for anything else."""
        kind: Any = type(value)
        if kind in SCALARS or kind is int:
            return None
        import collections
        import types

        method = kind.__repr__
        name = "namespace" if kind is types.SimpleNamespace else kind.__name__
        inside = column + len(name) + 1
        new_line = ",\n" + " " * inside
        if method in (collections.UserDict.__repr__, collections.UserList.__repr__, collections.UserString.__repr__):
            self.level -= 1
            text = self.render(value.data, column, reserve)
            self.level += 1
            return text
        if method is types.SimpleNamespace.__repr__:
            body = self.fields(list(value.__dict__.items()), inside, reserve)
        elif _has_generated_repr(kind):
            import dataclasses

            shown = [(field.name, getattr(value, field.name)) for field in dataclasses.fields(value) if field.repr]
            body = self.fields(shown, inside, reserve)
        elif kind is types.MappingProxyType:
            body = self.render(value.copy(), inside, reserve + 1)
        elif method is collections.ChainMap.__repr__:
            body = new_line.join(self.each(value.maps, inside, reserve + 1))
        elif not isinstance(value, (dict, collections.deque)) or not value:
            return None
        elif method is collections.OrderedDict.__repr__:
            body = self.render(list(value.items()), inside, reserve + 1)  # type: ignore[union-attr]
        else:
            return self.collection(value, inside, reserve)
        return f"{name}({body})"

    def collection(self, value: Any, inside: int, reserve: int) -> str | None:
        """A `defaultdict`, `Counter` or `deque` that is not empty."""
        import collections

        method: Any = type(value).__repr__
        new_line = ",\n" + " " * inside
        if method is collections.defaultdict.__repr__:
            entries = self.entries(self.printer._entries(value), inside, reserve + 2)
            body = f"{self.flat(value.default_factory)}{new_line}{{{entries}}}"
        elif method is collections.Counter.__repr__:
            body = "{" + self.entries(value.most_common(), inside, reserve + 2) + "}"
        elif method is not collections.deque.__repr__:
            return None
        elif value.maxlen is None:
            body = f"[{self.items(value, inside, reserve + 2)}]"
        else:
            body = f"[{self.items(value, inside, 2)}]{new_line}maxlen={self.flat(value.maxlen)}"
        return f"{type(value).__name__}({body})"

    def each(self, values: list[Any], column: int, reserve: int) -> list[str]:
        return [self.render(value, column, reserve if n == len(values) else 1) for n, value in enumerate(values, 1)]

    def labelled(self, pairs: list[tuple[str, Any]], column: int, reserve: int, recursion: str | None = None) -> str:
        """Each value after its label, on a line of its own. `recursion` replaces the usual marker."""
        lines = []
        for n, (label, value) in enumerate(pairs, 1):
            if recursion and id(value) in self.ancestors:
                lines.append(label + recursion)
            else:
                lines.append(label + self.render(value, column + len(label), reserve if n == len(pairs) else 1))
        return (",\n" + " " * column).join(lines)

    def entries(self, pairs: Iterable[tuple[Any, Any]], column: int, reserve: int) -> str:
        labelled = [(self.flat(key) + ": ", value) for key, value in pairs]
        return " " * (self.indent - 1) + self.labelled(labelled, column + self.indent, reserve)

    def fields(self, pairs: list[tuple[str, Any]], column: int, reserve: int) -> str:
        return self.labelled([(f"{name}=", value) for name, value in pairs], column, reserve, "...")

    def items(self, iterable: Iterable[Any], column: int, reserve: int) -> str:
        values = list(iterable)
        column += self.indent
        lines = self.packed(values, column, reserve) if self.printer._compact else self.each(values, column, reserve)
        return " " * (self.indent - 1) + (",\n" + " " * column).join(lines)

    def packed(self, values: list[Any], column: int, reserve: int) -> list[str]:
        """As many items on each line as fit."""
        lines: list[str] = []
        room = self.width - column + 1
        used = 0
        for n, value in enumerate(values, 1):
            if n == len(values):
                room -= reserve
            text = self.flat(value)
            needed = len(text) + 2
            if needed > room:
                lines.append(self.render(value, column, reserve if n == len(values) else 1))
                used = 0
            elif used and used + needed <= room:
                lines[-1] += ", " + text
                used += needed
            else:
                lines.append(text)
                used = needed
        return lines

    def literal(self, value: Any, column: int, reserve: int, is_outermost: bool) -> str:
        """A str or bytes as adjacent literals, in parentheses when nothing else encloses them."""
        is_text = isinstance(value, str)
        if len(value) <= (0 if is_text else 4):
            return repr(value)
        column += is_outermost
        reserve += is_outermost
        room = self.width - column
        if is_text:
            import re

            literals = []
            lines = value.splitlines(True)
            for n, line in enumerate(lines, 1):
                last_room = room - reserve if n == len(lines) else room
                words = [line] if len(repr(line)) <= last_room else re.findall(r"\S*\s*", line)[:-1]
                literals += _fill_literals(words, room, last_room)
            if len(literals) == 1:
                return literals[0]
        else:
            quads = [value[at : at + 4] for at in range(0, len(value), 4)]
            literals = _fill_literals(quads, room, room - reserve if len(value) % 4 else room)
        text = ("\n" + " " * column).join(literals)
        return f"({text})" if is_outermost else text


def _fill_literals(pieces: list[Any], room: int, last_room: int) -> list[str]:
    runs = pieces[:1]
    for n, piece in enumerate(pieces[1:], 2):
        if len(repr(runs[-1] + piece)) <= (last_room if n == len(pieces) else room):
            runs[-1] += piece
        else:
            runs.append(piece)
    return list(map(repr, runs))


def _has_generated_repr(kind: Any) -> bool:
    """Whether the class is a dataclass whose `__repr__` the decorator wrote."""
    return (
        hasattr(kind, "__dataclass_fields__")
        and kind.__dataclass_params__.repr
        and getattr(kind.__repr__, "__module__", None) == "dataclasses"
    )
