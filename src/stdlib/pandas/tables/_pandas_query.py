"""`query` and `eval`: a small language of expressions over columns, which is evaluated as it is parsed."""

import re

from _pandas_errors import UndefinedVariableError
from _pandas_operators import FUNCTIONS
from _pandas_support import NO_DEFAULT, is_bool, is_list_like, np, pd, unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["eval"]

_TOKEN = re.compile(
    r"""\s*(?:(?P<number>(?:\d[\d_]*\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)"""
    r"""|(?P<string>[rR]?(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"))"""
    r"""|`(?P<quoted>(?:[^`]|``)*)`|@(?P<local>[^\W\d]\w*)|(?P<name>[^\W\d]\w*)"""
    r"""|(?P<symbol>\*\*|//|[=!<>]=|[-+*/%<>&|~()\[\],.=:]))"""
)
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "\\": "\\", "'": "'", '"': '"'}
_COMPARISONS = {"==": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}
_ARITHMETIC = [{"+": "add", "-": "sub"}, {"*": "mul", "/": "truediv", "//": "floordiv", "%": "mod"}]
_CONSTANTS = {"True": True, "False": False, "None": None, "inf": np.inf, "Inf": np.inf}
_MATH = frozenset(
    "sin cos tan exp log expm1 log1p sqrt sinh cosh tanh arcsin arccos arctan arccosh arcsinh arctanh "
    "abs log10 floor ceil arctan2".split()
)
_END = ("end", "")


def _tokens(text: Any) -> Any:
    tokens, position, text = [], 0, text.rstrip()
    while position < len(text) and not text[position:].lstrip().startswith("#"):
        found = _TOKEN.match(text, position)
        if found is None:
            raise SyntaxError(f"invalid syntax in the expression, at {text[position:].strip()[:20]!r}")
        kind, word = found.lastgroup, found[found.lastgroup or 0]
        tokens.append(
            ("symbol" if kind == "name" and word in ("and", "or", "not", "in", "is", "if", "lambda") else kind, word)
        )
        position = found.end()
    return [*tokens, _END, _END]


def _string(literal: Any) -> Any:
    if literal[0] in "rR":
        return literal[2:-1]
    return re.sub(
        r"\\(u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|.)",
        lambda found: chr(int(found[1][1:], 16)) if len(found[1]) > 1 else _ESCAPES.get(found[1], found[0]),
        literal[1:-1],
    )


def _membership(left: Any, right: Any) -> Any:
    if isinstance(left, pd.Series):
        return left.isin(right if is_list_like(right) else [right])
    if isinstance(right, pd.Series):
        return right.isin(left if is_list_like(left) else [left])
    return left in right


def _negation(value: Any) -> Any:
    return not value if is_bool(value) else ~value


def _compare(symbol: Any, left: Any, right: Any) -> Any:
    is_listed = symbol in ("==", "!=") and (isinstance(left, list) or isinstance(right, list))
    if symbol in ("in", "not in") or is_listed:
        found = _membership(left, right)
        return found if symbol in ("in", "==") else _negation(found)
    return FUNCTIONS[_COMPARISONS[symbol]](left, right)


class Evaluator:
    """`&` and `|` bind as loosely as `and` and `or`, so comparisons need no parentheses."""

    def __init__(self, text: Any, frame: Any, resolvers: Any, variables: Any) -> None:
        self.tokens, self.position = _tokens(text), 0
        self.frame, self.resolvers, self.variables = frame, resolvers, variables

    def accept(self, *symbols: Any) -> Any:
        kind, word = self.tokens[self.position]
        if kind != "symbol" or word not in symbols:
            return None
        self.position += 1
        return word

    def expect(self, symbol: Any) -> None:
        if not self.accept(symbol):
            raise self.failure()

    def failure(self) -> Any:
        word = self.tokens[self.position][1]
        if word in ("is", "if", "lambda"):
            return NotImplementedError(f"'{word}' is not implemented in query and eval")
        return SyntaxError(f"invalid syntax in the expression, at {word!r}" if word else "the expression ends too soon")

    def target(self) -> Any:
        """The label before an `=`, if this is an assignment."""
        (kind, word), following = self.tokens[self.position : self.position + 2]
        if kind not in ("name", "quoted") or following != ("symbol", "="):
            return None
        self.position += 2
        return word

    def whole(self) -> Any:
        value = self.disjunction()
        if self.tokens[self.position] != _END:
            raise self.failure()
        return value

    def disjunction(self) -> Any:
        value = self.conjunction()
        while self.accept("or", "|"):
            value = value | self.conjunction()
        return value

    def conjunction(self) -> Any:
        value = self.negation()
        while self.accept("and", "&"):
            value = value & self.negation()
        return value

    def negation(self) -> Any:
        return _negation(self.negation()) if self.accept("not") else self.comparison()

    def comparison(self) -> Any:
        left, result = self.arithmetic(0), NO_DEFAULT
        while symbol := self.accept(*_COMPARISONS, "in", "not"):
            if symbol == "not":
                self.expect("in")
            right = self.arithmetic(0)
            outcome = _compare("not in" if symbol == "not" else symbol, left, right)
            left, result = right, outcome if result is NO_DEFAULT else result & outcome
        return left if result is NO_DEFAULT else result

    def arithmetic(self, level: Any) -> Any:
        if level == len(_ARITHMETIC):
            return self.signed()
        value = self.arithmetic(level + 1)
        while symbol := self.accept(*_ARITHMETIC[level]):
            value = FUNCTIONS[_ARITHMETIC[level][symbol]](value, self.arithmetic(level + 1))
        return value

    def signed(self) -> Any:
        if symbol := self.accept("-", "+", "~"):
            value = self.signed()
            return -value if symbol == "-" else +value if symbol == "+" else _negation(value)
        value = self.trailed()
        return value ** self.signed() if self.accept("**") else value

    def trailed(self) -> Any:
        value = self.atom()
        while symbol := self.accept(".", "(", "["):
            if symbol == ".":
                kind, name = self.tokens[self.position]
                if kind != "name":
                    raise self.failure()
                self.position += 1
                # The name comes from the script, so the policy on attributes applies to it.
                value = getattr(value, name)
            elif symbol == "(":
                args, kwargs = self.items(")")
                value = value(*args, **kwargs)
            else:
                value = value[self.subscript()]
        return value

    def subscript(self) -> Any:
        parts = [None]
        while not self.accept("]"):
            if self.accept(":"):
                parts.append(None)
            elif parts[-1] is None:
                parts[-1] = self.disjunction()
            else:
                raise self.failure()
        return parts[0] if len(parts) == 1 else slice(*parts)

    def items(self, closer: Any) -> Any:
        args, kwargs = [], {}
        while not self.accept(closer):
            keyword = self.target() if closer == ")" else None
            if keyword is None:
                args.append(self.disjunction())
            else:
                kwargs[keyword] = self.disjunction()
            if not self.accept(","):
                self.expect(closer)
                break
        return args, kwargs

    def atom(self) -> Any:
        if self.accept("["):
            return self.items("]")[0]
        if self.accept("("):
            items, keywords = self.items(")")
            if keywords:
                raise self.failure()
            return items[0] if len(items) == 1 and self.tokens[self.position - 2] != ("symbol", ",") else items
        kind, word = self.tokens[self.position]
        if kind in ("symbol", "end"):
            raise self.failure()
        self.position += 1
        if kind == "number":
            return float(word) if any(letter in word for letter in ".eE") else int(word)
        if kind == "string":
            return _string(word)
        return self.variable(word) if kind == "local" else self.named(word.replace("``", "`"))

    def variable(self, name: Any) -> Any:
        for scope in self.variables:
            if name in scope:
                return scope[name]
        raise UndefinedVariableError(f"local variable '{name}' is not defined")

    def named(self, name: Any) -> Any:
        if name in _MATH and self.tokens[self.position] == ("symbol", "("):
            return getattr(np, name)
        for resolver in self.resolvers:
            if name in resolver:
                return resolver[name]
        frame = self.frame
        if frame is not None:
            if name in frame._columns:
                return frame[name]
            for number, level in enumerate(frame._index._name_list()):
                if name in (level, f"ilevel_{number}"):
                    return frame._index._keep_levels([number]).to_series(frame._index)
            if name in ("index", "columns"):
                return frame._axis(name == "columns").to_series()
        if name in _CONSTANTS or name == "Timestamp":
            return _CONSTANTS[name] if name in _CONSTANTS else pd.Timestamp
        if frame is None and any(name in scope for scope in self.variables):
            return self.variable(name)
        raise UndefinedVariableError(f"name '{name}' is not defined")


def evaluate(
    text: Any,
    frame: Any,
    target: Any,
    parser: Any,
    engine: Any,
    local_dict: Any,
    global_dict: Any,
    resolvers: Any,
    level: Any,
) -> Any:
    """The value of an expression, or `target` once the assignments of each line have been made to it."""
    if parser != "pandas" or level:
        raise unsupported("an expression with `parser` or `level`")
    if engine not in (None, "python"):
        raise unsupported(f"the engine {engine!r}")
    lines = [line for line in str(text).splitlines() if line.strip()]
    if not lines:
        raise ValueError("expr cannot be an empty string")
    # In the library, `locals` and `globals` give the variables of the script that has called it.
    own_locals, own_globals = (locals(), globals()) if frame is None or "@" in text else ({}, {})
    variables = [own_locals if local_dict is None else local_dict, own_globals if global_dict is None else global_dict]
    assigned: dict[str, Any] = {}
    for line in lines:
        evaluator = Evaluator(line, frame, [assigned, *(resolvers or ())], variables)
        label = evaluator.target()
        if label is None:
            if len(lines) > 1:
                raise ValueError("Multi-line expressions are only valid if all expressions contain an assignment")
            return evaluator.whole()
        if target is None:
            raise ValueError("cannot assign without a target object")
        target[label] = assigned[label] = evaluator.whole()
    return target


def eval(
    expr: Any,
    parser: Any = "pandas",
    engine: Any = None,
    local_dict: Any = None,
    global_dict: Any = None,
    resolvers: Any = (),
    level: Any = 0,
    target: Any = None,
    inplace: Any = NO_DEFAULT,
) -> Any:
    """Evaluates an expression over the script's variables."""
    changed = target if inplace is True or target is None else target.copy()
    result = evaluate(expr, None, changed, parser, engine, local_dict, global_dict, resolvers, level)
    return None if inplace is True and result is target else result
