"""Works out the signature of a function, a method, a class, a partial or a tool."""

import _sandbox
from _signatures import EITHER, KEYWORD, MORE, ONLY, REST, Parameter, Signature, _empty

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_Function, _Method = _sandbox.TYPES["FunctionType"], _sandbox.TYPES["MethodType"]
_HAS_REST, _HAS_MORE = 4, 8


def _of_function(function: Any, hints: dict[str, Any]) -> Signature:
    code, defaults = function.__code__, function.__defaults__ or ()
    count, names = code.co_argcount, code.co_varnames
    named = count + code.co_kwonlyargcount
    kinds = [(names[at], ONLY if at < code.co_posonlyargcount else EITHER) for at in range(count)]
    kinds += [(names[named], REST)] if code.co_flags & _HAS_REST else []
    kinds += [(name, KEYWORD) for name in names[count:named]]
    kinds += [(names[len(kinds)], MORE)] if code.co_flags & _HAS_MORE else []
    given = dict(zip(reversed(names[:count]), reversed(defaults), strict=False)) | (function.__kwdefaults__ or {})
    parameters = [
        Parameter(name, kind, default=given.get(name, _empty), annotation=hints.get(name, _empty))
        for name, kind in kinds
    ]
    return Signature(parameters, return_annotation=hints.get("return", _empty), __validate_parameters__=False)


class _Written(str):
    """Text that shows as it is."""

    def __repr__(self) -> str:
        return str(self)


def _default(node: Any) -> Any:
    import ast

    try:
        return _empty if node is None else ast.literal_eval(node)
    except ValueError:
        return _Written(ast.unparse(node))


def _of_text(text: str) -> Signature:
    """Annotations stay text."""
    import ast

    definition: Any = ast.parse(f"def f{text}: pass").body[0]
    listed = definition.args
    positional = [(each, ONLY) for each in listed.posonlyargs] + [(each, EITHER) for each in listed.args]
    defaults = [None] * (len(positional) - len(listed.defaults)) + listed.defaults
    rows = [(*each, default) for each, default in zip(positional, defaults, strict=True)] + [
        (listed.vararg, REST, None)
    ]
    rows += [(each, KEYWORD, default) for each, default in zip(listed.kwonlyargs, listed.kw_defaults, strict=True)]
    hints = [each and each.annotation for each, *_ in rows] + [
        listed.kwarg and listed.kwarg.annotation,
        definition.returns,
    ]
    *hints, result = [_empty if hint is None else _Written(ast.unparse(hint)) for hint in hints]
    parameters = [
        Parameter(each.arg, kind, default=_default(default), annotation=hint)
        for (each, kind, default), hint in zip([*rows, (listed.kwarg, MORE, None)], hints, strict=True)
        if each is not None
    ]
    return Signature(parameters, return_annotation=result)


def _without_first(signature: Any) -> Any:
    parameters = list(signature.parameters.values())
    if not parameters or parameters[0].kind > REST:
        raise ValueError("invalid method signature")
    return signature.replace(parameters=parameters[parameters[0].kind is not REST :])


def is_partial(obj: object) -> bool:
    return (type(obj).__module__, type(obj).__name__) == ("functools", "partial")


def _of_partial(partial: Any, signature: Any) -> Any:
    try:
        bound = signature.bind_partial(*partial.args, **partial.keywords).arguments
    except TypeError as error:
        raise ValueError(f"partial object {partial!r} has incorrect arguments") from error
    parameters, follows_keyword = [], False
    for name, parameter in signature.parameters.items():
        if name in partial.keywords and parameter.kind in (EITHER, KEYWORD):
            parameter, follows_keyword = parameter.replace(default=bound[name], kind=KEYWORD), True
        elif name in bound and parameter.kind <= EITHER or follows_keyword and parameter.kind is REST:
            continue
        parameters.append(
            parameter.replace(kind=KEYWORD) if follows_keyword and parameter.kind is EITHER else parameter
        )
    return signature.replace(parameters=parameters)


def _maker_of(cls: Any) -> Any:
    """The function in Python whose parameters calling the class goes by, if there is one."""
    if isinstance(call := type(cls).__call__, _Function):
        return call
    for base in cls.__mro__:
        for name in ("__new__", "__init__"):
            if name in base.__dict__ and isinstance(maker := getattr(cls, name), _Function):
                return maker
    return None


def with_receiver(obj: Any) -> Any:
    """The function behind a method, a class or a callable object, whose first parameter the caller does not fill."""
    if isinstance(obj, _Method):
        return obj.__func__
    if not callable(obj) or isinstance(getattr(obj, "__signature__", None), Signature):
        return obj
    inner = _maker_of(obj) if isinstance(obj, type) else type(obj).__call__
    return inner if isinstance(inner, _Function) and not is_partial(obj) else obj


def search(obj: Any, follows_wrapped: bool, hints_of: Any) -> Any:
    if not callable(obj):
        raise TypeError(f"{obj!r} is not a callable object")
    if isinstance(obj, _Method):
        return _without_first(search(obj.__func__, follows_wrapped, hints_of))
    if isinstance(given := getattr(obj, "__signature__", None), Signature):
        return given
    if given is not None and not hasattr(type(given), "__get__"):
        raise TypeError(f"unexpected object {given!r} in __signature__ attribute")
    if follows_wrapped and not isinstance(obj, type) and hasattr(obj, "__wrapped__"):
        return search(obj.__wrapped__, True, hints_of)
    if isinstance(obj, _Function):
        return _of_function(obj, hints_of(obj))
    if is_partial(obj):
        return _of_partial(obj, search(obj.func, follows_wrapped, hints_of))
    inner = _maker_of(obj) if isinstance(obj, type) else type(obj).__call__
    if isinstance(inner, _Function):
        return _without_first(search(inner, follows_wrapped, hints_of))
    if isinstance(obj, type):
        if obj.__init__ is object.__init__ and obj.__new__ is object.__new__:  # type: ignore[misc, comparison-overlap]
            return Signature()
        raise ValueError(f"no signature found for builtin type {obj!r}")
    from _manual import _tools_under

    if len(tools := _tools_under(obj)) == 1:
        return _of_text(tools[0][1])
    raise ValueError(f"no signature found for builtin {obj!r}")
