"""Escaping and unescaping of HTML text."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from re import Match

__all__ = ["escape", "unescape"]

_REFERENCE = r"&(?:#([0-9]+);?|#[xX]([0-9a-fA-F]+);?|([^\t\n\f <&#;]{1,32};?))"
# Enough for most pages, which then never load the full table.
_COMMON = {"amp;": "&", "lt;": "<", "gt;": ">", "quot;": '"', "apos;": "'", "nbsp;": "\xa0"}
# HTML reads the numbers from 0x80 to 0x9F as Windows-1252.
_WINDOWS_1252 = (
    "\u20ac\u0081\u201a\u0192\u201e\u2026\u2020\u2021\u02c6\u2030\u0160\u2039\u0152\u008d\u017d\u008f"
    "\u0090\u2018\u2019\u201c\u201d\u2022\u2013\u2014\u02dc\u2122\u0161\u203a\u0153\u009d\u017e\u0178"
)


def escape(s: str, quote: bool = True) -> str:
    s = s.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return s.replace('"', "&quot;").replace("'", "&#x27;") if quote else s


def unescape(s: str) -> str:
    if "&" not in s:
        return s
    import re

    return re.sub(_REFERENCE, _resolve, s)


def _resolve(found: Match[str]) -> str:
    decimal, hexadecimal, name = found.groups()
    if name is None:
        return _numbered(int(decimal) if decimal else int(hexadecimal, 16))
    if name in _COMMON:
        return _COMMON[name]
    from html.entities import html5

    for length in range(len(name), 1, -1):
        if name[:length] in html5:
            return html5[name[:length]] + name[length:]
    return found[0]


def _numbered(code: int) -> str:
    if code == 0 or code > 0x10FFFF or 0xD800 <= code <= 0xDFFF:
        return "\ufffd"
    if 0x80 <= code <= 0x9F:
        return _WINDOWS_1252[code - 0x80]
    is_control = code == 0x7F or (code < 0x20 and code not in (9, 10, 12, 13))
    is_noncharacter = 0xFDD0 <= code <= 0xFDEF or code & 0xFFFE == 0xFFFE
    return "" if is_control or is_noncharacter else chr(code)
