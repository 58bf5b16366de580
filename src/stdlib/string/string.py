"""Character classes, `$` templates and a `str.format` that can be customised."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping, Sequence
    from re import Match, Pattern
    from typing import Any

    # Literal text, and the name, spec and conversion of the field after it, if there is one.
    type Piece = tuple[str, str | None, Any, str | None]

__all__ = [
    "ascii_letters", "ascii_lowercase", "ascii_uppercase", "capwords", "digits", "hexdigits", "octdigits",
    "printable", "punctuation", "whitespace", "Formatter", "Template",
]  # fmt: skip

ascii_lowercase = "abcdefghijklmnopqrstuvwxyz"
ascii_uppercase = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
ascii_letters = ascii_lowercase + ascii_uppercase
digits = "0123456789"
hexdigits = "0123456789abcdefABCDEF"
octdigits = "01234567"
punctuation = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"
whitespace = " \t\n\r\v\f"
printable = digits + ascii_letters + punctuation + whitespace


def capwords(s: str, sep: str | None = None) -> str:
    return (sep or " ").join([word.capitalize() for word in s.split(sep)])


class _CompiledOnFirstUse:
    """Stands in for `Template.pattern`, so that importing the constants does not import `re`."""

    def __get__(self, instance: object, owner: type[Template]) -> Pattern[str]:
        return _install_pattern(owner, None)


def _install_pattern(cls: Any, source: str | Pattern[str] | None) -> Pattern[str]:
    import re

    if cls.flags is None:
        cls.flags = re.IGNORECASE
    if source is None:
        mark = re.escape(cls.delimiter)
        braced = cls.braceidpattern or cls.idpattern
        source = rf"{mark}(?:(?P<escaped>{mark})|(?P<named>{cls.idpattern})|\{{(?P<braced>{braced})\}}|(?P<invalid>))"
    compiled = source if isinstance(source, re.Pattern) else re.compile(source, cls.flags | re.VERBOSE)
    cls.pattern = compiled
    return compiled


class Template:
    """Text with `$name` and `${name}` placeholders."""

    delimiter = "$"
    idpattern = "(?a:[_a-z][_a-z0-9]*)"
    braceidpattern: str | None = None
    flags: int | None = None
    pattern: Any = _CompiledOnFirstUse()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        _install_pattern(cls, cls.__dict__.get("pattern"))

    def __init__(self, template: str) -> None:
        self.template = template

    def substitute(self, mapping: Mapping[str, object] = {}, /, **kws: object) -> str:
        return self._fill(mapping, kws, strict=True)

    def safe_substitute(self, mapping: Mapping[str, object] = {}, /, **kws: object) -> str:
        return self._fill(mapping, kws, strict=False)

    def is_valid(self) -> bool:
        return all(
            self._name_in(found) is not None or found["invalid"] is None
            for found in self.pattern.finditer(self.template)
        )

    def get_identifiers(self) -> list[str]:
        names = dict.fromkeys(map(self._name_in, self.pattern.finditer(self.template)))
        return [name for name in names if name is not None]

    def _name_in(self, found: Match[str]) -> str | None:
        """The placeholder's name, or None for an escape or a stray delimiter."""
        name: str | None = found["named"] or found["braced"]
        if name is None and found["escaped"] is None and found["invalid"] is None:
            raise ValueError("Unrecognized named group in pattern", self.pattern)
        return name

    def _fill(self, mapping: Mapping[str, object], overrides: dict[str, object], strict: bool) -> str:
        def replacement(found: Match[str]) -> str:
            name = self._name_in(found)
            if name is not None:
                try:
                    return str(overrides[name] if name in overrides else mapping[name])
                except KeyError:
                    if strict:
                        raise
            elif found["escaped"] is not None:
                return self.delimiter
            elif strict:
                before = self.template[: found.start("invalid")].splitlines(keepends=True) or [" "]
                raise ValueError(f"Invalid placeholder in string: line {len(before)}, col {len(before[-1])}")
            return found[0]

        filled: str = self.pattern.sub(replacement, self.template)
        return filled


def _find_any(text: str, characters: str, start: int) -> int:
    """The index of the first of `characters` from `start` on, or the length of the text."""
    end = len(text)
    for character in characters:
        index = text.find(character, start, end)
        if index >= 0:
            end = index
    return end


def _read_field(text: str, start: int) -> tuple[str, str, str | None, int]:
    """Reads from just inside a `{`: the name, the spec, the conversion and the index after the `}`."""
    size = len(text)
    at = _find_any(text, "}:![{", start)
    while text.startswith("[", at):
        at = _find_any(text, "}:![{", _find_any(text, "]", at))
    if at == size:
        raise ValueError("expected '}' before end of string")
    if text[at] == "{":
        raise ValueError("unexpected '{' in field name")
    name = text[start:at]
    conversion = None
    if text[at] == "!":
        if at + 1 == size:
            raise ValueError("end of string while looking for conversion specifier")
        conversion = text[at + 1]
        at += 2
        if at < size and text[at] not in ":}":
            raise ValueError("expected ':' after conversion specifier")
    if text.startswith("}", at):
        return name, "", conversion, at + 1
    spec_start = at + 1
    depth = 1
    while depth:
        at = _find_any(text, "}{", at + 1)
        if at == size:
            raise ValueError("unmatched '{' in format spec")
        depth += 1 if text[at] == "{" else -1
    return name, text[spec_start:at], conversion, at + 1


def _read_piece(text: str, start: int) -> tuple[Piece, int]:
    """The piece of a format string that begins at `start`, and the index after it."""
    index = _find_any(text, "}{", start)
    brace = text[index : index + 1]
    if not brace or text.startswith(brace, index + 1):
        return (text[start : index + 1], None, None, None), index + 2
    if brace == "}" or index + 1 == len(text):
        raise ValueError(f"Single '{brace}' encountered in format string")
    name, spec, conversion, end = _read_field(text, index + 1)
    return (text[start:index], name, spec, conversion), end


def _as_key(text: str) -> int | str:
    return int(text) if text.isdecimal() else text


class Formatter:
    """`str.format` in steps that a subclass can replace."""

    def format(self, format_string: str, /, *args: Any, **kwargs: Any) -> str:
        return self.vformat(format_string, args, kwargs)

    def vformat(self, format_string: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> str:
        used: set[int | str] = set()
        automatic = 0
        manual = False

        def numbered(name: str) -> str:
            nonlocal automatic, manual
            argument = name[: _find_any(name, ".[", 0)]
            if not argument:
                if manual:
                    raise ValueError("cannot switch from manual field specification to automatic field numbering")
                automatic += 1
                return f"{automatic - 1}{name}"
            if argument.isdecimal():
                if automatic:
                    raise ValueError("cannot switch from automatic field numbering to manual field specification")
                manual = True
            return name

        def expand(text: str, nesting: int) -> str:
            if nesting > 2:
                raise ValueError("Max string recursion exceeded")
            pieces = []
            for literal, name, spec, conversion in self.parse(text):
                if literal:
                    pieces.append(literal)
                if name is not None:
                    value, key = self.get_field(numbered(name), args, kwargs)
                    used.add(key)
                    value = self.convert_field(value, conversion)
                    pieces.append(self.format_field(value, expand(spec, nesting + 1)))
            return "".join(pieces)

        result = expand(format_string, 0)
        self.check_unused_args(used, args, kwargs)
        return result

    def parse(self, format_string: str) -> Iterator[Piece]:
        if not isinstance(format_string, str):
            raise TypeError(f"expected str, got {type(format_string).__name__}")
        at = 0
        while at < len(format_string):
            piece, at = _read_piece(format_string, at)
            yield piece

    def get_field(self, field_name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> tuple[Any, int | str]:
        at = _find_any(field_name, ".[", 0)
        key = _as_key(field_name[:at])
        value = self.get_value(key, args, kwargs)
        while at < len(field_name):
            opener = field_name[at]
            if opener not in ".[":
                raise ValueError("Only '.' or '[' may follow ']' in format field specifier")
            end = _find_any(field_name, ".[" if opener == "." else "]", at + 1)
            if opener == "[" and end == len(field_name):
                raise ValueError("Missing ']' in format string")
            step = field_name[at + 1 : end]
            if not step:
                raise ValueError("Empty attribute in format string")
            # `getattr` applies the script's attribute policy to the name.
            value, at = (getattr(value, step), end) if opener == "." else (value[_as_key(step)], end + 1)
        return value, key

    def get_value(self, key: int | str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        return args[key] if isinstance(key, int) else kwargs[key]

    def check_unused_args(self, used_args: set[int | str], args: Sequence[Any], kwargs: Mapping[str, Any]) -> None:
        """A hook: unused arguments are allowed unless a subclass objects."""

    def convert_field(self, value: Any, conversion: str | None) -> Any:
        if conversion is None:
            return value
        if conversion not in ("s", "r", "a"):
            raise ValueError(f"Unknown conversion specifier {conversion!s}")
        return str(value) if conversion == "s" else repr(value) if conversion == "r" else ascii(value)

    def format_field(self, value: Any, format_spec: str) -> str:
        return format(value, format_spec)
