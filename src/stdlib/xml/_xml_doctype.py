"""What a DOCTYPE declares in the document itself. Nothing that it points to is read."""

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

NAME = r"[^\W\d][-.:\w\xb7\u0300-\u036f]*"

_LITERAL = r"""(?:"[^"]*"|'[^']*')"""
_PUBLIC = r"""(?:"[-\w \n'()+,./:=?;!*#@$%]*"|'[-\w \n()+,./:=?;!*#@$%]*')"""
_EXTERNAL = rf"(?:SYSTEM|PUBLIC\s+(?P<public>{_PUBLIC}))\s+(?P<system>{_LITERAL})"
_HEAD = re.compile(rf"(?s)\s*(?P<name>{NAME})(?:\s+{_EXTERNAL})?\s*(?:\[(?P<subset>.*)\]\s*)?")
_CHOICES = r"\(\s*[-.:\w]+(?:\s*\|\s*[-.:\w]+)*\s*\)"
_ATTRIBUTE = (
    rf"\s+({NAME})\s+(CDATA|ID(?:REFS?)?|ENTITY|ENTITIES|NMTOKENS?|(?:NOTATION\s+)?{_CHOICES})"
    rf"\s+(?:#REQUIRED|#IMPLIED|(?:#FIXED\s+)?({_LITERAL}))"
)
_DECLARATION = re.compile(
    rf"(?s)\s+|<!--(?P<comment>(?:[^-]|-[^-])*)-->|<\?(?P<instruction>.*?)\?>|%(?P<inclusion>{NAME});"
    rf"|<!ELEMENT\s+{NAME}\s+(?:EMPTY|ANY|\([-.:\w\s|,()*+?#]*\)[*+?]?)\s*>"
    rf"|<!NOTATION\s+{NAME}\s+(?:SYSTEM\s+{_LITERAL}|PUBLIC\s+{_PUBLIC}(?:\s+{_LITERAL})?)\s*>"
    rf"|<!ATTLIST\s+(?P<element>{NAME})(?P<attributes>(?:{_ATTRIBUTE})*)\s*>"
    rf"|<!ENTITY\s+(?P<parameter>%\s+)?(?P<entity>{NAME})\s+"
    rf"(?:(?P<value>{_LITERAL})|{_EXTERNAL}(?P<binary>\s+NDATA\s+{NAME})?)\s*>"
)


def _unquoted(literal: str | None) -> str | None:
    return literal and literal[1:-1]


def _replacement(parser: Any, value: str, at: int) -> str:
    """Characters are resolved where an entity is declared, and other entities where it is used."""
    if "%" in value:
        parser._fail("illegal parameter entity reference", at)
    parts = re.split(r"&([^;&]*;?)", value)
    for position in range(1, len(parts), 2):
        name = parts[position][:-1] if parts[position].endswith(";") else ""
        parts[position] = f"&{name};" if re.fullmatch(NAME, name) else parser._character(name, at)
    return "".join(parts)


def read_doctype(parser: Any, text: str, at: int, tell: Callable[[bool, int, str], None]) -> None:
    """`text` is what follows the keyword. `tell` is given each comment and each instruction."""
    if (head := _HEAD.fullmatch(text)) is None:
        parser._fail("syntax error", at)
        return
    if head["system"] and hasattr(parser.target, "doctype"):
        parser.target.doctype(head["name"], _unquoted(head["public"]), _unquoted(head["system"]))
    subset, position, is_heeded = head["subset"] or "", 0, True
    parser._is_partial = head["system"] is not None
    while position < len(subset):
        found: Any = _DECLARATION.match(subset, position) or parser._fail("syntax error", at)
        position = found.end()
        parser._declaration(found)
        if found["comment"] is not None or found["instruction"] is not None:
            tell(found["comment"] is not None, at, found["comment"] or found["instruction"] or "")
        elif found["inclusion"]:
            # What is not read might have declared the same things first.
            parser._is_partial, is_heeded = True, parser._is_standalone
        elif is_heeded and found["entity"]:
            value = _replacement(parser, found["value"][1:-1], at) if found["value"] else bool(found["binary"])
            if not found["parameter"]:
                parser._declared.setdefault(found["entity"], value)
        elif is_heeded and found["element"]:
            for name, kind, default in re.findall(_ATTRIBUTE, found["attributes"]):
                usual = parser._attribute_value(default[1:-1], at, ()) if default else None
                parser._attributes.setdefault(found["element"], {}).setdefault(name, (kind == "CDATA", usual))
