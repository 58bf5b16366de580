"""The classes of nodes. Each is made when it is first needed."""

from _structure import export

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Each base, and its classes with their fields. `*` marks a list, and `?` what may be None.
_GRAMMAR = {
    "AST": """mod; stmt; expr; expr_context; boolop; operator; unaryop; cmpop; excepthandler; pattern; type_ignore;
        type_param; comprehension target iter ifs* is_async; arg arg annotation? type_comment?; keyword arg? value;
        arguments posonlyargs* args* vararg? kwonlyargs* kw_defaults* kwarg? defaults*; alias name asname?;
        withitem context_expr optional_vars?; match_case pattern guard? body*""",
    "mod": "Module body* type_ignores*; Interactive body*; Expression body; FunctionType argtypes* returns",
    "stmt": """FunctionDef name args body* decorator_list* returns? type_comment? type_params*;
        AsyncFunctionDef name args body* decorator_list* returns? type_comment? type_params*;
        ClassDef name bases* keywords* body* decorator_list* type_params*; Return value?; Delete targets*;
        Assign targets* value type_comment?; TypeAlias name type_params* value; AugAssign target op value;
        AnnAssign target annotation value? simple; For target iter body* orelse* type_comment?;
        AsyncFor target iter body* orelse* type_comment?; While test body* orelse*; If test body* orelse*;
        With items* body* type_comment?; AsyncWith items* body* type_comment?; Match subject cases*;
        Raise exc? cause?; Try body* handlers* orelse* finalbody*; TryStar body* handlers* orelse* finalbody*;
        Assert test msg?; Import names*; ImportFrom module? names* level?; Global names*; Nonlocal names*; Expr value;
        Pass; Break; Continue""",
    "expr": """BoolOp op values*; NamedExpr target value; BinOp left op right; UnaryOp op operand; Lambda args body;
        IfExp test body orelse; Dict keys* values*; Set elts*; ListComp elt generators*; SetComp elt generators*;
        DictComp key value generators*; GeneratorExp elt generators*; Await value; Yield value?; YieldFrom value;
        Compare left ops* comparators*; Call func args* keywords*; FormattedValue value conversion format_spec?;
        Interpolation value str conversion format_spec?; JoinedStr values*; TemplateStr values*; Constant value kind?;
        Attribute value attr ctx; Subscript value slice ctx; Starred value ctx; Name id ctx; List elts* ctx;
        Tuple elts* ctx; Slice lower? upper? step?""",
    "expr_context": "Load; Store; Del",
    "boolop": "And; Or",
    "operator": "Add; Sub; Mult; MatMult; Div; Mod; Pow; LShift; RShift; BitOr; BitXor; BitAnd; FloorDiv",
    "unaryop": "Invert; Not; UAdd; USub",
    "cmpop": "Eq; NotEq; Lt; LtE; Gt; GtE; Is; IsNot; In; NotIn",
    "excepthandler": "ExceptHandler type? name? body*",
    "pattern": """MatchValue value; MatchSingleton value; MatchSequence patterns*; MatchMapping keys* patterns* rest?;
        MatchClass cls patterns* kwd_attrs* kwd_patterns*; MatchStar name?; MatchAs pattern? name?;
        MatchOr patterns*""",
    "type_ignore": "TypeIgnore lineno tag",
    "type_param": "TypeVar name bound? default_value?; ParamSpec name default_value?; TypeVarTuple name default_value?",
}
_PLACED = ("stmt", "expr", "excepthandler", "arg", "keyword", "alias", "pattern", "type_param")
# The base and the marked fields of each class.
DEFINITIONS = {
    name: (base, fields) for base, text in _GRAMMAR.items() for name, *fields in map(str.split, text.split(";"))
}
_DEEPEST_SHOWN = 3

__all__ = list(DEFINITIONS)


class AST:
    _fields: tuple[str, ...] = ()
    _attributes: tuple[str, ...] = ()
    __match_args__ = ()

    def __init__(self, /, *args: Any, **kwargs: Any) -> None:
        fields = self._fields
        if len(args) > len(fields):
            limit = f"at most {len(fields)}" if fields else "0"
            plural = "s" * (len(fields) != 1)
            raise TypeError(f"{type(self).__name__} constructor takes {limit} positional argument{plural}")
        given = dict(zip(fields, args, strict=False))
        if repeated := given.keys() & kwargs.keys():
            raise TypeError(f"{type(self).__name__} got multiple values for argument {min(repeated)!r}")
        given |= kwargs
        for name in fields:
            if name not in given and is_list(self, name):
                given[name] = []
            elif name not in given and name == "ctx":
                given[name] = class_named("Load")()
        for name, value in given.items():
            setattr(self, name, value)

    def __repr__(self) -> str:
        return _shown(self, _DEEPEST_SHOWN)

    def __replace__(self, /, **changes: Any) -> Any:
        names = (*self._fields, *self._attributes)
        return type(self)(**{name: getattr(self, name) for name in names if hasattr(self, name)} | changes)


def is_list(node: AST, field: str) -> bool:
    return field in getattr(node, "__list_fields__", ())


def _shown(value: Any, depth: int) -> str:
    if isinstance(value, (list, tuple)):
        items = [_shown(item, depth) for item in (value if len(value) < 3 else (value[0], value[-1]))]
        text = ", ".join(items if len(value) < 3 else (items[0], "...", items[1]))
        return f"[{text}]" if isinstance(value, list) else f"({text})"
    if not isinstance(value, AST):
        return repr(value)
    fields = [f"{name}={_shown(getattr(value, name), depth - 1)}" for name in value._fields] if depth else ["..."]
    return f"{type(value).__name__}({', '.join(fields)})"


def _make(name: str) -> Any:
    base, marked = DEFINITIONS[name]
    fields = tuple([field.rstrip("*?") for field in marked])
    namespace: dict[str, Any] = {"__module__": "ast", "_fields": fields, "__match_args__": fields}
    namespace["__list_fields__"] = tuple([field[:-1] for field in marked if field.endswith("*")])
    namespace |= {field[:-1]: None for field in marked if field.endswith("?")}
    if name in _PLACED:
        namespace["_attributes"] = ("lineno", "col_offset", "end_lineno", "end_col_offset")
        namespace |= {} if name in ("pattern", "type_param") else {"end_lineno": None, "end_col_offset": None}
    return type(name, (AST if base == "AST" else class_named(base),), namespace)


_classes: dict[str, Any] = {}


def class_named(name: str) -> Any:
    if name not in _classes:
        _classes[name] = export("_ast_nodes", name, _make)
    return _classes[name]
