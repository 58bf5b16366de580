"""The part of XPath that `find` knows."""

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_NAME = r"(?:\{[^}]*\})?[^/\[\]()@!=\s]+"
_STEP = re.compile(rf"""(//|/|)({_NAME})|\[((?:[^]'"]|'[^']*'|"[^"]*")*)\]""")
_TEST = re.compile(rf"""\s*(@?)({_NAME})\s*(?:(!?=)\s*(?:'([^']*)'|"([^"]*)"))?\s*""")
_POSITION = re.compile(r"\s*(?:(-?\d+)|last\(\)\s*([-+]\s*\d+)?)\s*")


def _qualified(name: str, namespaces: Any, is_attribute: bool = False) -> str:
    prefix, colon, local = name.partition(":")
    if name.startswith("{"):
        return name
    if not colon:
        default = None if is_attribute or name in (".", "..", "*") else (namespaces or {}).get("")
        return f"{{{default}}}{name}" if default else name
    if prefix not in (namespaces or {}):
        raise SyntaxError(f"prefix {prefix!r} not found in prefix map")
    return f"{{{namespaces[prefix]}}}{local}"


def _named(elements: Any, name: str) -> list[Any]:
    if name == "*":
        return list(elements)
    if not (name.startswith("{*}") or name.endswith("}*")):
        name = name.removeprefix("{}")
        return [each for each in elements if each.tag == name]
    space, _, local = name[1:].partition("}")
    tagged = [(each, *each.tag.removeprefix("{").rpartition("}")) for each in elements if isinstance(each.tag, str)]
    return [each for each, own_space, _, own in tagged if space in ("*", own_space) and local in ("*", own)]


def _parents(top: Any) -> dict[Any, Any]:
    return {child: parent for parent in top.iter() for child in parent}


def _at_position(elements: list[Any], top: Any, position: int) -> list[Any]:
    parents, chosen = _parents(top), {}
    for each in elements:
        if each in parents and (parents[each], each.tag) not in chosen:
            namesakes = [other for other in parents[each] if other.tag == each.tag]
            chosen[parents[each], each.tag] = namesakes[position : position + 1 or None]
    return [each for each in elements if each in parents and [each] == chosen[parents[each], each.tag]]


def _filtered(elements: list[Any], top: Any, test: str, namespaces: Any) -> list[Any]:
    if found := _POSITION.fullmatch(test):
        if found[1] and int(found[1]) < 1:
            raise SyntaxError("XPath position >= 1 expected")
        if found[2] and int(found[2].replace(" ", "")) >= 0:
            raise SyntaxError("XPath offset from last() must be negative")
        return _at_position(elements, top, int((found[1] or found[2] or "0").replace(" ", "")) - 1)
    if not (found := _TEST.fullmatch(test)):
        raise SyntaxError("invalid predicate")
    name, operator, wanted = _qualified(found[2], namespaces, bool(found[1])), found[3], found[4] or found[5] or ""
    kept = []
    for each in elements:
        if found[1]:
            values = [each.get(name)] if each.get(name) is not None else []
        else:
            values = ["".join(inner.itertext()) for inner in ([each] if name == "." else _named(each, name))]
        if any([operator is None or (value == wanted) == (operator == "=") for value in values]):
            kept.append(each)
    return kept


def select(top: Any, path: Any, namespaces: Any) -> list[Any]:
    path, elements, at = str(path), [top], 0
    if path.startswith("/"):
        raise SyntaxError("cannot use absolute path on element")
    path += "*" * path.endswith("/")
    while at < len(path):
        if not (step := _STEP.match(path, at)):
            raise SyntaxError("invalid path")
        at, name = step.end(), step[2] and _qualified(step[2], namespaces)
        if name is None:
            elements = _filtered(elements, top, step[3], namespaces)
        elif name == "..":
            parents = _parents(top)
            elements = list(dict.fromkeys([parents[each] for each in elements if each in parents]))
        elif step[1] == "//":
            elements = _named([inner for each in elements for inner in each.iter() if inner is not each], name)
        elif name != ".":
            elements = _named([child for each in elements for child in each], name)
    return elements if path else []
