"""A document, which is fed in two pieces that are cut where the first line says. What is read must round-trip."""

import xml.etree.ElementTree as ET


def check(first: bytes, rest: bytes) -> None:
    cut = sum(first)
    try:
        root = ET.fromstringlist([rest[:cut], rest[cut:]])
    except (ET.ParseError, LookupError, UnicodeError):
        return
    text = ET.tostring(root)
    # A carriage return in text is written as it is, and so is read back as a line feed.
    assert b"\r" in text or ET.tostring(ET.XML(text)) == text
    try:
        root.findall(first.decode(errors="replace"))
    except SyntaxError:
        pass
