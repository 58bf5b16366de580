"""The annotations of a class or a function, in the formats of `annotationlib`."""

import _sandbox

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

VALUE, FORWARDREF, STRING = 1, 3, 4


def as_text(value: Any) -> str:
    from _aliases import type_repr

    return value if isinstance(value, str) else getattr(value, "__forward_arg__", None) or type_repr(value)


class BodyAnnotations:
    """The `__annotate__` of a class, from what its body has noted."""

    def __init__(self, written: Any) -> None:
        self.written = written

    def __call__(self, format: int, owner: Any = None, /) -> dict[str, Any]:
        hints = {}
        for name, text, evaluate in self.written:
            try:
                hints[name] = text if evaluate is None or format == STRING else evaluate()
            except NameError:
                if format != FORWARDREF:
                    raise
                from _early_annotations import evaluate_partly

                hints[name] = evaluate_partly(text, owner or type("body", (), {}))
        return hints


def annotate_function_of(cls: Any) -> Any:
    """`cls.__annotate__`"""
    own = cls.__dict__
    if written := own.get("__annotation_thunks__"):
        return BodyAnnotations(written)
    given = own.get("__annotate_func__") or own.get("__annotate__")
    return given if callable(given) else None


def annotations_from(annotate: Any, format: int) -> Any:
    """The one that a `def` makes has no parameters, and another may know only the format of values."""
    if isinstance(annotate, _sandbox.TYPES["FunctionType"]) and annotate.__code__.co_argcount == 0:
        hints = annotate()
    else:
        try:
            return annotate(format)
        except NotImplementedError:
            hints = annotate(VALUE)
    return {name: as_text(hint) for name, hint in hints.items()} if format == STRING else hints


def annotations_of(owner: Any, format: int, scopes: Any) -> dict[str, Any]:
    """`scopes` are the globals and the locals in which strings are evaluated, or None to leave them."""
    if format not in (VALUE, FORWARDREF, STRING):
        raise ValueError(f"Unsupported format {format!r}")
    written = owner.__dict__.get("__annotation_thunks__") if isinstance(owner, type) else None
    if written and format == STRING:
        return {name: text for name, text, _ in written}
    try:
        hints = dict(getattr(owner, "__annotations__", None) or {})
    except NameError:
        if format == VALUE:
            raise
        if not isinstance(owner, type):
            _sandbox.unsupported("inspect", "the annotations of a function are all evaluated, and one has no value yet")
        hints = BodyAnnotations(written)(format, owner) if written else annotations_from(owner.__annotate__, format)
    if format == STRING:
        return {name: as_text(hint) for name, hint in hints.items()}
    if scopes is not None:
        from _forward_references import _scope, evaluate_text

        scope = _scope(owner, *scopes)
        return {name: evaluate_text(hint, scope) if isinstance(hint, str) else hint for name, hint in hints.items()}
    return hints
