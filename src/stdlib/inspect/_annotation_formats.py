"""The annotations of a class or a function, in the formats of `annotationlib`."""

import _sandbox

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

VALUE, FORWARDREF, STRING = 1, 3, 4


def as_text(value: Any) -> str:
    from _aliases import type_repr

    return value if isinstance(value, str) else getattr(value, "__forward_arg__", None) or type_repr(value)


def _partly(cls: Any) -> dict[str, Any]:
    from _early_annotations import evaluate_partly

    hints = {}
    for name, text, evaluate in cls.__dict__["__annotation_thunks__"]:
        try:
            hints[name] = text if evaluate is None else evaluate()
        except NameError:
            hints[name] = evaluate_partly(text, cls)
    return hints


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
        if not written:
            _sandbox.unsupported("inspect", "the annotations of a function are all evaluated, and one has no value yet")
        hints = _partly(owner)
    if format == STRING:
        return {name: as_text(hint) for name, hint in hints.items()}
    if scopes is not None:
        from _forward_references import _scope, evaluate_text

        scope = _scope(owner, *scopes)
        return {name: evaluate_text(hint, scope) if isinstance(hint, str) else hint for name, hint in hints.items()}
    return hints
