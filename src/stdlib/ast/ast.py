"""Syntax trees: reading source into them, walking them and writing them out. They cannot be run."""

from _ast_nodes import AST, DEFINITIONS, class_named, is_list
from _structure import export

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    def _parse(text: str, filename: str, is_expression: bool, /) -> Any: ...


__all__ = [
    "AST", "NodeTransformer", "NodeVisitor", "PyCF_ONLY_AST", "compare", "copy_location", "dump",
    "fix_missing_locations", "get_docstring", "get_source_segment", "increment_lineno", "iter_child_nodes",
    "iter_fields", "literal_eval", "parse", "unparse", "walk",
]  # fmt: skip
__all__ += DEFINITIONS

PyCF_ONLY_AST = 0x400

_ABSENT: Any = object()
_START = {"lineno": 1, "col_offset": 0, "end_lineno": 1, "end_col_offset": 0}


def __getattr__(name: str) -> object:
    return export(__name__, name, class_named)


def parse(
    source: Any,
    filename: Any = "<unknown>",
    mode: str = "exec",
    *,
    type_comments: bool = False,
    feature_version: Any = None,
    optimize: int = -1,
) -> Any:
    if type_comments or optimize > 0 or mode == "func_type" or feature_version not in (None, -1, 14, (3, 14)):
        from _sandbox import unsupported

        unsupported("ast", "ast.parse() reads plain Python 3.14 only, without type comments or optimisation")
    if mode not in ("exec", "eval", "single"):
        raise ValueError("compile() mode must be 'exec', 'eval', 'single' or 'func_type'")
    if isinstance(source, AST):
        return source
    if isinstance(source, (bytes, bytearray, memoryview)):
        from _source_text import decode

        source = decode(bytes(source), str(filename))
    elif not isinstance(source, str):
        raise TypeError("compile() arg 1 must be a string, bytes or AST object")
    if not source.isascii():
        # This refuses a lone surrogate.
        source.encode()
    body = _parse(source, str(filename), mode == "eval")
    return class_named({"exec": "Module", "eval": "Expression", "single": "Interactive"}[mode])(body)


def unparse(ast_obj: Any) -> str:
    from _ast_unparse import text_of

    return text_of(ast_obj)


def _text_to_compile(tree: object) -> str:
    if not isinstance(tree, AST):
        raise TypeError("compile() arg 1 must be a string, bytes or AST object")
    from _ast_unparse import text_of

    return text_of(tree, True)


def _malformed(node: Any) -> ValueError:
    line = getattr(node, "lineno", None)
    return ValueError(f"malformed node or string{f' on line {line}' if line else ''}: {node!r}")


def _number(node: Any, may_have_sign: bool) -> Any:
    if may_have_sign and type(node).__name__ == "UnaryOp" and type(node.op).__name__ in ("UAdd", "USub"):
        return _number(node.operand, False) if type(node.op).__name__ == "UAdd" else -_number(node.operand, False)
    if type(node).__name__ != "Constant" or type(node.value) not in (int, float, complex):
        raise _malformed(node)
    return node.value


def _literal(node: Any) -> Any:
    kind = type(node).__name__
    if kind == "Constant":
        return node.value
    if kind in ("Tuple", "List", "Set"):
        items = [_literal(item) for item in node.elts]
        return items if kind == "List" else tuple(items) if kind == "Tuple" else set(items)
    if kind == "Dict":
        return {_literal(key): _literal(value) for key, value in zip(node.keys, node.values, strict=True)}
    if kind == "Call" and getattr(node.func, "id", None) == "set" and not node.args and not node.keywords:
        return set()
    if kind == "BinOp" and type(node.op).__name__ in ("Add", "Sub"):
        real, imaginary = _number(node.left, True), _number(node.right, False)
        if type(real) is not complex and type(imaginary) is complex:
            return real + imaginary if type(node.op).__name__ == "Add" else real - imaginary
    return _number(node, True)


def literal_eval(node_or_string: Any) -> Any:
    node = parse(node_or_string.lstrip(" \t"), mode="eval") if isinstance(node_or_string, str) else node_or_string
    return _literal(node.body if type(node).__name__ == "Expression" else node)


def _fields(node: Any) -> list[tuple[str, Any]]:
    return [(name, value) for name in node._fields if (value := getattr(node, name, _ABSENT)) is not _ABSENT]


def _children(node: Any) -> list[Any]:
    children = []
    for name in node._fields:
        value = getattr(node, name, None)
        if isinstance(value, AST):
            children.append(value)
        elif isinstance(value, list):
            children += [item for item in value if isinstance(item, AST)]
    return children


def iter_fields(node: AST) -> Iterator[tuple[str, Any]]:
    return iter(_fields(node))


def iter_child_nodes(node: AST) -> Iterator[Any]:
    return iter(_children(node))


def walk(node: AST) -> Iterator[Any]:
    """Breadth first."""
    pending = [node]
    for node in pending:  # noqa: B020, PLR1704
        pending += _children(node)
        yield node


class NodeVisitor:
    def visit(self, node: Any) -> Any:
        return getattr(self, "visit_" + type(node).__name__, self.generic_visit)(node)

    def generic_visit(self, node: Any) -> Any:
        for child in _children(node):
            self.visit(child)


class NodeTransformer(NodeVisitor):
    def generic_visit(self, node: Any) -> Any:
        for name, value in _fields(node):
            if isinstance(value, list):
                kept: list[Any] = []
                for item in value:
                    if not isinstance(item, AST):
                        kept.append(item)
                    elif (replacement := self.visit(item)) is not None:
                        kept += [replacement] if isinstance(replacement, AST) else replacement
                value[:] = kept
            elif isinstance(value, AST):
                if (replacement := self.visit(value)) is None:
                    delattr(node, name)
                else:
                    setattr(node, name, replacement)
        return node


def _dumped(value: Any, options: tuple[bool, bool, str | None, bool], depth: int) -> tuple[str, bool]:
    """The text, and whether it is short enough to share a line."""
    names_fields, has_attributes, indent, shows_empty = options
    opening = "" if indent is None else "\n" + indent * (depth + 1)
    comma = ", " if indent is None else "," + opening
    if isinstance(value, list) and value:
        return f"[{opening}{comma.join([_dumped(item, options, depth + 1)[0] for item in value])}]", False
    if not isinstance(value, AST):
        return repr(value), True
    parts: list[str] = []
    skipped: list[str] = []
    are_short = True
    for name in (*value._fields, *value._attributes * has_attributes):
        part = getattr(value, name, _ABSENT)
        is_left_out = part is _ABSENT or part is None and getattr(type(value), name, _ABSENT) is None
        names_fields = names_fields or is_left_out or name not in value._fields
        if is_left_out:
            continue
        if not shows_empty and part == [] and is_list(value, name):
            skipped.append("[]")
            continue
        text, is_short = _dumped(part, options, depth + 1)
        parts += [f"{name}={text}"] if names_fields else [*skipped, text]
        are_short, skipped = are_short and is_short, []
    if are_short and len(parts) <= 3:
        return f"{type(value).__name__}({', '.join(parts)})", not parts
    return f"{type(value).__name__}({opening}{comma.join(parts)})", False


def dump(
    node: AST,
    annotate_fields: bool = True,
    include_attributes: bool = False,
    *,
    indent: int | str | None = None,
    show_empty: bool = False,
) -> str:
    if not isinstance(node, AST):
        raise TypeError(f"expected AST, got {type(node).__name__!r}")
    margin = " " * indent if isinstance(indent, int) else indent
    return _dumped(node, (bool(annotate_fields), bool(include_attributes), margin, bool(show_empty)), 0)[0]


def compare(a: Any, b: Any, /, *, compare_attributes: bool = False) -> bool:
    if type(a) is not type(b):
        return False
    if isinstance(a, list):
        pairs = list(zip(a, b, strict=False)) + [(len(a), len(b))]
    elif isinstance(a, AST):
        names = (*a._fields, *a._attributes * bool(compare_attributes))
        pairs = [(getattr(a, name, _ABSENT), getattr(b, name, _ABSENT)) for name in names]
    else:
        return bool(a == b)
    return all([compare(left, right, compare_attributes=compare_attributes) for left, right in pairs])


def copy_location(new_node: Any, old_node: Any) -> Any:
    for name in _START:
        value = getattr(old_node, name, None)
        if name in new_node._attributes and name in old_node._attributes and (value is not None or "end" in name):
            setattr(new_node, name, value)
    return new_node


def fix_missing_locations(node: Any) -> Any:
    pending = [(node, _START)]
    for current, inherited in pending:
        place = dict(inherited)
        for name in current._attributes:
            if getattr(current, name, None) is None:
                setattr(current, name, place.get(name))
            place[name] = getattr(current, name)
        pending += [(child, place) for child in _children(current)]
    return node


def increment_lineno(node: Any, n: int = 1) -> Any:
    for each in walk(node):
        if "lineno" in each._attributes:
            each.lineno = getattr(each, "lineno", 0) + n
            if getattr(each, "end_lineno", None) is not None:
                each.end_lineno += n
    return node


def get_docstring(node: Any, clean: bool = True) -> Any:
    if type(node).__name__ not in ("Module", "ClassDef", "FunctionDef", "AsyncFunctionDef"):
        raise TypeError(f"{type(node).__name__!r} can't have docstrings")
    from _ast_strings import docstring_of

    if (text := docstring_of(node.body)) is None or not clean:
        return text
    from inspect import cleandoc

    return cleandoc(text)


def get_source_segment(source: str, node: Any, *, padded: bool = False) -> str | None:
    first, start, last, end = place = [getattr(node, name, None) for name in _START]
    if None in place:
        return None
    lines = source.encode().splitlines(keepends=True)[first - 1 : last]  # type: ignore[operator]
    lines[-1] = lines[-1][:end]
    before = lines[0][:start].decode() if padded and len(lines) > 1 else ""
    return "".join([each if each in "\t\f" else " " for each in before]) + b"".join(lines)[start:].decode()
