"""From a tree back to source. Each expression gives its text, and how tightly that binds."""

from _ast_strings import docstring, docstring_of, interpolated

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

NAMED, TUPLE, YIELD, TEST, OR, AND, NOT, COMPARE, BIT_OR, BIT_XOR, BIT_AND, SHIFT, SUM, TERM, SIGN, POWER = range(16)
AWAIT, ATOM = 16, 17

_OPERATORS = {
    "Or": ("or", OR), "And": ("and", AND), "Not": ("not ", NOT), "BitOr": ("|", BIT_OR), "BitXor": ("^", BIT_XOR),
    "BitAnd": ("&", BIT_AND), "LShift": ("<<", SHIFT), "RShift": (">>", SHIFT), "Add": ("+", SUM), "Sub": ("-", SUM),
    "Mult": ("*", TERM), "MatMult": ("@", TERM), "Div": ("/", TERM), "FloorDiv": ("//", TERM), "Mod": ("%", TERM),
    "Invert": ("~", SIGN), "UAdd": ("+", SIGN), "USub": ("-", SIGN), "Pow": ("**", POWER),
}  # fmt: skip
_COMPARISONS = {
    "Eq": "==", "NotEq": "!=", "Lt": "<", "LtE": "<=", "Gt": ">", "GtE": ">=", "Is": "is", "IsNot": "is not",
    "In": "in", "NotIn": "not in",
}  # fmt: skip
_INDENT = "    "


def _kind(node: Any) -> str:
    """The name of its class, or of the class of ours that that derives from."""
    cls = type(node)
    return cls.__name__ if cls.__module__ == "ast" or cls is object else _kind_of_base(cls)


def _kind_of_base(cls: type) -> str:
    return next(iter([base.__name__ for base in cls.__mro__ if base.__module__ == "ast"]), cls.__name__)


def _constant(value: Any) -> str:
    if isinstance(value, tuple):
        return f"({', '.join(map(_constant, value))}{',' * (len(value) == 1)})"
    if isinstance(value, (float, complex)):
        return repr(value).replace("inf", "1e309").replace("nan", "(1e309-1e309)")
    return "..." if value is ... else repr(value)


class _Writer:
    def __init__(self, is_exact: bool) -> None:
        # The text is to be compiled, so it must mean what the tree does even where CPython's would not.
        self.is_exact = is_exact
        self.lines: list[str] = []

    def text(self, node: Any, least: int = TEST) -> str:
        """An expression or a part of one, in parentheses if it binds less tightly than `least`."""
        text, binding = self.expression(node)
        return text if binding >= least else f"({text})"

    def after(self, prefix: str, node: Any) -> str:
        return "" if node is None else prefix + self.text(node)

    def listed(self, nodes: list[Any]) -> str:
        return ", ".join([self.text(node) for node in nodes])

    def items(self, nodes: list[Any]) -> str:
        return self.listed(nodes) + "," * (len(nodes) == 1)

    def expression(self, node: Any) -> tuple[str, int]:
        match _kind(node):
            case "Name":
                return node.id, ATOM
            case "Constant":
                text = "u" * (node.kind == "u") + _constant(node.value)
                return text, SIGN if self.is_exact and text.startswith("-") else ATOM
            case "BinOp":
                symbol, level = _OPERATORS[_kind(node.op)]
                left, right = (level + 1, level) if level == POWER else (level, level + 1)
                return f"{self.text(node.left, left)} {symbol} {self.text(node.right, right)}", level
            case "UnaryOp":
                symbol, level = _OPERATORS[_kind(node.op)]
                return symbol + self.text(node.operand, level), level
            case "BoolOp":
                symbol, level = _OPERATORS[_kind(node.op)]
                operands = [self.text(value, min(level + 1 + at, ATOM)) for at, value in enumerate(node.values)]
                return f" {symbol} ".join(operands), level
            case "Compare":
                pairs = zip(node.ops, node.comparators, strict=False)
                rest = [f" {_COMPARISONS[_kind(op)]} {self.text(right, BIT_OR)}" for op, right in pairs]
                return self.text(node.left, BIT_OR) + "".join(rest), COMPARE
            case "IfExp":
                return f"{self.text(node.body, OR)} if {self.text(node.test, OR)} else {self.text(node.orelse)}", TEST
            case "Lambda":
                return f"{('lambda ' + self.text(node.args)).rstrip()}: {self.text(node.body)}", TEST
            case "NamedExpr":
                return f"{self.text(node.target, ATOM)} := {self.text(node.value, ATOM)}", NAMED
            case "Await":
                return f"await {self.text(node.value, ATOM)}", AWAIT
            case "Yield":
                return "yield" if node.value is None else f"yield {self.text(node.value, ATOM)}", YIELD
            case "YieldFrom":
                if node.value is None:
                    raise ValueError("Node can't be used without a value attribute.")
                return f"yield from {self.text(node.value, ATOM)}", YIELD
            case "Tuple":
                return (self.items(node.elts), TUPLE) if node.elts else ("()", ATOM)
            case "MatchAs" if node.pattern is not None:
                return f"{self.text(node.pattern, BIT_OR)} as {node.name}", TEST
            case "MatchOr":
                return " | ".join([self.text(pattern, BIT_XOR) for pattern in node.patterns]), BIT_OR
        return self.atom(node), ATOM

    def atom(self, node: Any) -> str:
        match kind := _kind(node):
            case "Attribute":
                is_int = _kind(node.value) == "Constant" and type(node.value.value) is int
                return f"{self.text(node.value, ATOM)}{' ' * is_int}.{node.attr}"
            case "Call":
                return f"{self.text(node.func, ATOM)}({self.listed([*node.args, *node.keywords])})"
            case "Subscript":
                index = self.text(node.slice, TUPLE if _kind(node.slice) == "Tuple" else TEST)
                return f"{self.text(node.value, ATOM)}[{index}]"
            case "Slice":
                return f"{self.after('', node.lower)}:{self.after('', node.upper)}{self.after(':', node.step)}"
            case "Starred":
                return "*" + self.text(node.value, BIT_OR)
            case "List":
                return f"[{self.listed(node.elts)}]"
            case "Set":
                return f"{{{self.listed(node.elts) or '*()'}}}"
            case "Dict":
                return f"{{{', '.join(map(self.entry, node.keys, node.values, strict=False))}}}"
            case "ListComp" | "SetComp" | "GeneratorExp" | "DictComp":
                head = self.entry(node.key, node.value) if kind == "DictComp" else self.text(node.elt)
                opening, closing = {"ListComp": ("[", "]"), "GeneratorExp": ("(", ")")}.get(kind, ("{", "}"))
                return f"{opening}{head}{''.join(map(self.text, node.generators))}{closing}"
            case "JoinedStr" | "TemplateStr":
                parts = [(self.piece(value, False), _kind(value) == "Constant") for value in node.values]
                return ("f" if kind == "JoinedStr" else "t") + interpolated(parts)
            case "FormattedValue" | "Interpolation":
                return self.piece(node, False)
        return self.pattern(node) if kind.startswith("Match") else self.part(node)

    def entry(self, key: Any, value: Any) -> str:
        return f"**{self.text(value, BIT_OR)}" if key is None else f"{self.text(key)}: {self.text(value)}"

    def piece(self, node: Any, in_spec: bool) -> str:
        if _kind(node) == "JoinedStr":
            return "".join([self.piece(value, in_spec) for value in node.values])
        if _kind(node) == "Constant":
            text: str = node.value.replace("{", "{{").replace("}", "}}")
            for special, escape in (("\\", "\\\\"), ("'", "\\'"), ('"', '\\"'), ("\n", "\\n")) if in_spec else ():
                text = text.replace(special, escape)
            return text
        if _kind(node) not in ("FormattedValue", "Interpolation"):
            raise ValueError(f"Unexpected node inside JoinedStr, {node!r}")
        text = getattr(node, "str", None) or self.text(node.value, OR)
        conversion = "" if node.conversion == -1 else "!" + chr(node.conversion)
        spec = "" if node.format_spec is None else ":" + self.piece(node.format_spec, True)
        return f"{{{' ' * text.startswith('{')}{text}{conversion}{spec}}}"

    def pattern(self, node: Any) -> str:
        match _kind(node):
            case "MatchValue":
                return self.text(node.value)
            case "MatchSingleton":
                return _constant(node.value)
            case "MatchSequence":
                return f"[{self.listed(node.patterns)}]"
            case "MatchStar":
                return f"*{node.name or '_'}"
            case "MatchMapping":
                entries = [*map(self.entry, node.keys, node.patterns, strict=True)]
                entries += [f"**{node.rest}"] * (node.rest is not None)
                return f"{{{', '.join(entries)}}}"
            case "MatchClass":
                pairs = zip(node.kwd_attrs, node.kwd_patterns, strict=True)
                parts = [*map(self.text, node.patterns), *[f"{name}={self.text(each)}" for name, each in pairs]]
                return f"{self.text(node.cls, ATOM)}({', '.join(parts)})"
        return str(node.name or "_")

    def part(self, node: Any) -> str:
        match kind := _kind(node):
            case "keyword":
                return ("**" if node.arg is None else f"{node.arg}=") + self.text(node.value)
            case "arg":
                return str(node.arg) + self.after(": ", node.annotation)
            case "arguments":
                return self.parameters(node)
            case "alias":
                return str(node.name) + (f" as {node.asname}" if node.asname else "")
            case "withitem":
                return self.text(node.context_expr) + self.after(" as ", node.optional_vars)
            case "comprehension":
                tests = "".join([f" if {self.text(test, OR)}" for test in node.ifs])
                loop = f" for {self.text(node.target, TUPLE)} in {self.text(node.iter, OR)}"
                return " async" * bool(node.is_async) + loop + tests
            case "TypeVar" | "TypeVarTuple" | "ParamSpec":
                stars = {"TypeVarTuple": "*", "ParamSpec": "**"}.get(kind, "")
                bound = self.after(": ", getattr(node, "bound", None))
                return f"{stars}{node.name}{bound}{self.after(' = ', node.default_value)}"
        return ""

    def parameters(self, node: Any) -> str:
        positional = [*node.posonlyargs, *node.args]
        defaults = [None] * (len(positional) - len(node.defaults)) + node.defaults
        parts = [self.text(each) + self.after("=", value) for each, value in zip(positional, defaults, strict=False)]
        if node.posonlyargs:
            parts.insert(len(node.posonlyargs), "/")
        if node.vararg or node.kwonlyargs:
            parts.append("*" + self.after("", node.vararg))
        pairs = zip(node.kwonlyargs, node.kw_defaults, strict=False)
        parts += [self.text(each) + self.after("=", value) for each, value in pairs]
        return ", ".join(parts + [self.after("**", node.kwarg)] * (node.kwarg is not None))

    def generics(self, node: Any) -> str:
        return f"[{self.listed(node.type_params)}]" if node.type_params else ""

    def simple_statement(self, node: Any) -> str:
        match kind := _kind(node):
            case "Expr":
                return self.text(node.value, YIELD)
            case "Assign":
                return "".join([self.text(target, TUPLE) + " = " for target in node.targets]) + self.text(node.value)
            case "AugAssign":
                return f"{self.text(node.target)} {_OPERATORS[_kind(node.op)][0]}= {self.text(node.value)}"
            case "AnnAssign":
                target = self.text(node.target, ATOM + 1 if not node.simple and _kind(node.target) == "Name" else TEST)
                return f"{target}: {self.text(node.annotation)}{self.after(' = ', node.value)}"
            case "TypeAlias":
                return f"type {self.text(node.name)}{self.generics(node)} = {self.text(node.value)}"
            case "Return":
                return "return" + self.after(" ", node.value)
            case "Raise":
                if node.exc is None and node.cause is not None:
                    raise ValueError("Node can't use cause without an exception.")
                return "raise" + self.after(" ", node.exc) + self.after(" from ", node.cause)
            case "Assert":
                return f"assert {self.text(node.test)}{self.after(', ', node.msg)}"
            case "Delete":
                return f"del {self.listed(node.targets)}"
            case "Import":
                return f"import {self.listed(node.names)}"
            case "ImportFrom":
                return f"from {'.' * (node.level or 0)}{node.module or ''} import {self.listed(node.names)}"
            case "Global" | "Nonlocal":
                return f"{kind.lower()} {', '.join(node.names)}"
            case "Pass" | "Break" | "Continue":
                return kind.lower()
        return self.text(node)

    def block(self, head: str, body: list[Any], margin: str, may_have_docstring: bool = False) -> None:
        self.lines.append(f"{margin}{head}:")
        self.statements(body, margin + _INDENT, may_have_docstring)

    def statements(self, body: list[Any], margin: str, may_have_docstring: bool) -> None:
        if may_have_docstring and (text := docstring_of(body)) is not None:
            self.lines.append(margin + "u" * (body[0].value.kind == "u") + docstring(text))
            body = body[1:]
        for node in body:
            self.statement(node, margin)

    def definition(self, node: Any, head: str, margin: str) -> None:
        self.lines += [""] * bool(self.lines) + [f"{margin}@{self.text(each)}" for each in node.decorator_list]
        self.block(head, node.body, margin, True)

    def statement(self, node: Any, margin: str) -> None:
        kind = _kind(node)
        prefix = "async " * kind.startswith("Async")
        match kind.removeprefix("Async"):
            case "FunctionDef":
                rest = f"{self.generics(node)}({self.text(node.args)}){self.after(' -> ', node.returns)}"
                self.definition(node, f"{prefix}def {node.name}{rest}", margin)
            case "ClassDef":
                bases = self.listed([*node.bases, *node.keywords])
                self.definition(node, f"class {node.name}{self.generics(node)}{bases and f'({bases})'}", margin)
            case "If":
                self.block(f"if {self.text(node.test)}", node.body, margin)
                while len(node.orelse) == 1 and _kind(node.orelse[0]) == "If":
                    node = node.orelse[0]
                    self.block(f"elif {self.text(node.test)}", node.body, margin)
            case "For":
                self.block(f"{prefix}for {self.text(node.target, TUPLE)} in {self.text(node.iter)}", node.body, margin)
            case "While":
                self.block(f"while {self.text(node.test)}", node.body, margin)
            case "With":
                self.block(f"{prefix}with {self.listed(node.items)}", node.body, margin)
            case "Try" | "TryStar":
                self.block("try", node.body, margin)
                for handler in node.handlers:
                    self.handler(handler, "except*" if kind == "TryStar" else "except", margin)
            case "ExceptHandler":
                self.handler(node, "except", margin)
            case "Match":
                self.block(f"match {self.text(node.subject)}", node.cases, margin)
            case "match_case":
                self.block(f"case {self.text(node.pattern)}{self.after(' if ', node.guard)}", node.body, margin)
            case "Module" | "Interactive":
                self.statements(node.body, margin, kind == "Module")
            case "Expression":
                self.lines.append(self.text(node.body))
            case _:
                self.lines.append(margin + self.simple_statement(node))
                return
        for head, field in (("else", "orelse"), ("finally", "finalbody")):
            if getattr(node, field, None):
                self.block(head, getattr(node, field), margin)

    def handler(self, node: Any, keyword: str, margin: str) -> None:
        self.block(keyword + self.after(" ", node.type) + (f" as {node.name}" if node.name else ""), node.body, margin)


def text_of(tree: Any, is_exact: bool = False) -> str:
    writer = _Writer(is_exact)
    writer.statements(tree if isinstance(tree, list) else [tree], "", False)
    return "\n".join(writer.lines)
