"""Types that are written as strings, and `get_type_hints`, which resolves them."""

import _sandbox
from _aliases import GenericAlias, Union, Unitable
from _typing_forms import Subscripted, Unpack, convert, rebuild

__all__ = ["ForwardRef", "evaluate_forward_ref", "get_type_hints"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

# A string may not be followed by its own quote: that would open a triple-quoted one, which ends elsewhere.
_STRING = r"""'(?:[^'\\\n]|\\.)*+'(?!')|"(?:[^"\\\n]|\\.)*+"(?!")"""
# Names, literals, subscripts and `|`. Parentheses may only group, so that the text cannot call anything.
_TYPE_EXPRESSION = rf"(?:[\[,|]\s*\(|b?(?:{_STRING})|\w++(?!['\"])|[\s\[\],|.*)-])*+"
# As `annotationlib.Format` numbers them.
_AS_REFERENCE, _AS_STRING = 3, 4


class ForwardRef(Unitable):
    """A type that is known only by its source text."""

    def __init__(self, arg: str, *, module: str | None = None, owner: Any = None, is_class: bool = False) -> None:
        if not isinstance(arg, str):
            raise TypeError(f"Forward reference must be a string -- got {arg!r}")
        self.__forward_arg__ = arg
        self.__forward_module__ = module
        self.__forward_is_class__ = is_class
        self.__owner__ = owner

    def evaluate(
        self, *, globals: Any = None, locals: Any = None, type_params: Any = None, owner: Any = None, format: int = 1
    ) -> Any:
        """The value of the text, among the script's globals unless others are given."""
        if format == _AS_STRING:
            return self.__forward_arg__
        scope = _scope(owner or self.__owner__, _globals_of(self) if globals is None else globals, locals, type_params)
        try:
            return evaluate_text(self.__forward_arg__, scope)
        except NameError:
            if format == _AS_REFERENCE:
                return self
            raise

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, ForwardRef):
            return NotImplemented
        return (self.__forward_arg__, self.__forward_module__) == (other.__forward_arg__, other.__forward_module__)

    def __hash__(self) -> int:
        return hash((self.__forward_arg__, self.__forward_module__))

    def __repr__(self) -> str:
        details = {"module": self.__forward_module__, "is_class": self.__forward_is_class__, "owner": self.__owner__}
        shown = "".join([f", {name}={value!r}" for name, value in details.items() if value])
        return f"ForwardRef({self.__forward_arg__!r}{shown})"


def _globals_of(reference: ForwardRef) -> Any:
    """The variables of the mounted module that it names, if it names one."""
    if reference.__forward_module__ in (None, "__main__") or not _sandbox.allows_attribute("__dict__"):
        return None
    from _importer import modules

    module = modules.get(str(reference.__forward_module__))
    return None if module is None else dict(module.__dict__)


def _scope(owner: Any, globals: Any, locals: Any, type_params: Iterable[Any] | None = None) -> dict[str, Any]:
    scope: dict[str, Any] = {}
    if isinstance(owner, type) and locals is None:
        scope |= {name: value for name, value in owner.__dict__.items() if not name.startswith("__")}
    scope |= _sandbox.globals_around(owner) if globals is None else globals
    parameters = getattr(owner, "__type_params__", ()) if type_params is None else type_params
    return scope | {parameter.__name__: parameter for parameter in parameters} | dict(locals or ())


def evaluate_text(text: str, scope: dict[str, Any]) -> Any:
    if text in scope:
        return scope[text]
    if _sandbox.in_package():
        return eval(f"[{text}\n][0]" if text.startswith("*") else f"({text}\n)", scope)
    import re

    if not re.fullmatch(_TYPE_EXPRESSION, "[" + text):
        _sandbox.unsupported("string-annotations", f"the annotation {text!r} is more than names, subscripts and '|'")
    try:
        thunk = _sandbox.define_function(f"def __annotation__():\n return [{text}\n]", scope)
    except SyntaxError as error:
        if "CONFORMANCE.md" in str(error):
            raise  # The policy refuses a name in it.
        raise SyntaxError(f"Forward reference must be an expression -- got {text!r}") from None
    values = thunk()
    if not values:
        raise SyntaxError(f"Forward reference must be an expression -- got {text!r}")
    return values[0] if len(values) == 1 else tuple(values)


def _resolve(hint: Any, scope: dict[str, Any], open_references: tuple[str, ...] = ()) -> Any:
    """Replace the forward references at any depth. One that refers to itself is left in place."""
    if isinstance(hint, ForwardRef):
        text = hint.__forward_arg__
        if text in open_references:
            return hint
        scope = (_globals_of(hint) or {}) | scope if hint.__forward_module__ else scope
        return _resolve(convert(evaluate_text(text, scope)), scope, (*open_references, text))
    if isinstance(hint, GenericAlias) and hint.__unpacked__:
        hint = Unpack[GenericAlias(hint.__origin__, hint.__args__)]
    if isinstance(hint, (Subscripted, GenericAlias, Union)) and getattr(hint.__origin__, "_name", None) != "Literal":
        arguments = [ForwardRef(each) if isinstance(each, str) else each for each in hint.__args__]
        resolved = tuple([_resolve(argument, scope, open_references) for argument in arguments])
        return hint if resolved == hint.__args__ else rebuild(hint, resolved)
    return hint


def _without_extras(hint: Any) -> Any:
    if not isinstance(hint, (Subscripted, GenericAlias, Union)):
        return hint
    is_qualifier = getattr(hint.__origin__, "_name", None) in ("Required", "NotRequired", "ReadOnly")
    if is_qualifier or isinstance(hint, Subscripted) and hasattr(hint, "__metadata__"):
        return _without_extras(hint.__args__[0])
    stripped = tuple([_without_extras(argument) for argument in hint.__args__])
    return hint if stripped == hint.__args__ else rebuild(hint, stripped)


def evaluate_forward_ref(
    forward_ref: ForwardRef,
    *,
    owner: Any = None,
    globals: Any = None,
    locals: Any = None,
    type_params: Any = None,
    format: int | None = None,
) -> Any:
    """The type that a forward reference names, with the references inside it resolved too."""
    if format not in (None, 1):
        return forward_ref.evaluate(globals=globals, locals=locals, type_params=type_params, owner=owner, format=format)
    return _resolve(forward_ref, _scope(owner or forward_ref.__owner__, globals, locals, type_params))


def get_type_hints(
    obj: Any, globalns: Any = None, localns: Any = None, include_extras: bool = False, *, format: int | None = None
) -> dict[str, Any]:
    """The annotations of a function, or of a class and its bases, with strings resolved."""
    if format not in (None, 1):
        _sandbox.unsupported("string-annotations", "get_type_hints() gives only the values of annotations")
    if getattr(obj, "__no_type_check__", False):
        return {}
    if isinstance(obj, type):
        sources = [(base, _sandbox.class_annotations(base)) for base in reversed(obj.__mro__)]
    elif (annotations := getattr(obj, "__annotations__", None)) is not None:
        sources = [(obj, annotations)]
    elif (annotate := getattr(obj, "__annotate__", None)) is not None:
        sources = [(obj, annotate())]
    elif callable(obj) or isinstance(obj, type(_sandbox)):
        sources = []
    else:
        raise TypeError(f"{obj!r} is not a module, class, or callable.")
    hints = {}
    for owner, annotations in sources:
        while not isinstance(owner, type) and hasattr(owner, "__wrapped__") and owner.__wrapped__ is not obj:
            owner = owner.__wrapped__
        scope = _scope(owner, globalns, localns) if annotations else {}
        for name, annotation in annotations.items():
            hint = _resolve(convert(annotation), scope)
            hints[name] = hint if include_extras else _without_extras(hint)
    return hints
