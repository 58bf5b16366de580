"""A parser for TOML 1.0: here its tables and arrays."""

from _tomllib_scanner import BARE_KEY, BLANK_LINES, BLANKS, Scanner, TOMLDecodeError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    type Key = tuple[str, ...]
    type Table = dict[str, Any]

__all__ = ["loads", "load", "TOMLDecodeError"]


def load(fp: Any, /, *, parse_float: Callable[[str], Any] = float) -> Table:
    data = fp.read()
    if not hasattr(data, "decode"):
        raise TypeError("File must be opened in binary mode, e.g. use `open('foo.toml', 'rb')`")
    return loads(data.decode(), parse_float=parse_float)


def loads(s: str, /, *, parse_float: Callable[[str], Any] = float) -> Table:
    if not isinstance(s, str):
        raise TypeError(f"Expected str object, not '{type(s).__qualname__}'")
    return _Document(s.replace("\r\n", "\n"), parse_float).read()


class _Document(Scanner):
    """Builds the tables, and enforces that each is defined once."""

    def __init__(self, text: str, parse_float: Callable[[str], Any]) -> None:
        super().__init__(text, parse_float)
        self.root: Table = {}
        self.section = self.root
        self.section_key: Key = ()
        # The ids of arrays and tables written as values, which nothing may extend.
        self.sealed: set[int] = set()
        # The ids of tables and arrays of tables that a header or an earlier section's dotted keys defined.
        self.defined: set[int] = set()
        self.dotted_in_section: set[int] = set()

    def read(self) -> Table:
        while self.scan(BLANK_LINES) and (first := self.peek()):
            if first == "[":
                self.header()
            elif first in "'\"" or BARE_KEY.match(first):
                self.assignment()
            elif first != "#":
                raise self.error("Invalid statement")
            self.scan(BLANKS)
            self.comment()
            if self.peek() not in "\n":
                raise self.error("Expected newline or end of document after a statement")
        return self.root

    def existing(self, table: Any, key: Key) -> list[Any]:
        """The values along the key, as far as they exist."""
        found = []
        for part in key:
            if isinstance(table, list) and id(table) not in self.sealed:
                table = table[-1]
            if not isinstance(table, dict) or part not in table:
                break
            table = table[part]
            found.append(table)
        return found

    def is_sealed(self, values: list[Any]) -> bool:
        return not self.sealed.isdisjoint(map(id, values))

    def descend(self, table: Table, key: Key) -> Table:
        for part in key:
            child = table.setdefault(part, {})
            table = child[-1] if isinstance(child, list) else child
            if not isinstance(table, dict):
                raise self.error("Cannot overwrite a value")
        return table

    def header(self) -> None:
        self.defined |= self.dotted_in_section
        self.dotted_in_section.clear()
        is_array = self.accept("[[")
        if not is_array:
            self.accept("[")
        key = self.section_key = self.key()
        path = self.existing(self.root, key)
        if is_array:
            if self.is_sealed(path):
                raise self.error(f"Cannot mutate immutable namespace {key}")
            tables = self.descend(self.root, key[:-1]).setdefault(key[-1], [])
            if not isinstance(tables, list):
                raise self.error("Cannot overwrite a value")
            self.section = {}
            tables.append(self.section)
            self.defined.add(id(tables))
            if not self.accept("]]"):
                raise self.error("Expected ']]' at the end of an array declaration")
            return
        if self.is_sealed(path) or (len(path) == len(key) and id(path[-1]) in self.defined):
            raise self.error(f"Cannot declare {key} twice")
        self.section = self.descend(self.root, key)
        self.defined.add(id(self.section))
        if not self.accept("]"):
            raise self.error("Expected ']' at the end of a table declaration")

    def assignment(self) -> None:
        key, value = self.pair()
        table, parent = self.section, key[:-1]
        if parent:
            path = self.existing(table, parent)
            for length, step in enumerate(path, 1):
                if id(step) in self.defined:
                    raise self.error(f"Cannot redefine namespace {self.section_key + key[:length]}")
            if self.is_sealed(path):
                raise self.error(f"Cannot mutate immutable namespace {self.section_key + parent}")
            table = self.descend(table, parent)
            self.dotted_in_section.update(map(id, self.existing(self.section, parent)))
        if key[-1] in table:
            raise self.error("Cannot overwrite a value")
        table[key[-1]] = value

    def pair(self) -> tuple[Key, Any]:
        key = self.key()
        if not self.accept("="):
            raise self.error("Expected '=' after a key in a key/value pair")
        self.scan(BLANKS)
        return key, self.value()

    def value(self) -> Any:
        first = self.peek()
        if first in ('"', "'"):
            return self.string(first)
        if first not in ("[", "{"):
            return self.scalar()
        self.at += 1
        container = self.array() if first == "[" else self.inline_table()
        self.sealed.add(id(container))
        return container

    def closes_array(self) -> bool:
        self.scan(BLANK_LINES)
        while self.comment():
            self.scan(BLANK_LINES)
        return bool(self.accept("]"))

    def array(self) -> list[Any]:
        items = []
        while not self.closes_array():
            items.append(self.value())
            if self.closes_array():
                break
            if not self.accept(","):
                raise self.error("Unclosed array")
        return items

    def inline_table(self) -> Table:
        table: Table = {}
        self.scan(BLANKS)
        while not self.accept("}"):
            if table and not self.accept(","):
                raise self.error("Unclosed inline table")
            key, value = self.pair()
            if self.is_sealed(self.existing(table, key)):
                raise self.error(f"Cannot mutate immutable namespace {key}")
            parent = self.descend(table, key[:-1])
            if key[-1] in parent:
                raise self.error(f"Duplicate inline table key {key[-1]!r}")
            parent[key[-1]] = value
            self.scan(BLANKS)
        return table
