"""`NamedTuple` and `TypedDict`: functions that a class statement can also name as its base."""

import _sandbox
from _typing_forms import as_type

__all__ = ["NamedTuple", "TypedDict", "is_typeddict"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_TUPLE_MACHINERY = (
    "__new__ __init__ __slots__ __getnewargs__ _fields _field_defaults _field_types _make _replace _asdict _source"
)
_NOT_COPIED = ("__module__", "__name__", "__annotations__", "__annotation_thunks__")


def _is_generic(base: type) -> bool:
    return base.__name__ == "Generic" and base.__module__ == "typing"


def _postponed(body: dict[str, Any], hints: dict[str, Any]) -> dict[str, Any]:
    """The function that evaluates each annotation that could not be evaluated yet, and so is only its text."""
    entries = body.get("__annotation_thunks__", ())
    return {name: thunk for name, text, thunk in entries if thunk is not None and hints.get(name) is text}


def _annotate(namespace: dict[str, Any], hints: dict[str, Any], postponed: dict[str, Any]) -> None:
    """Give a class its annotations, of which the postponed ones are evaluated when they are first read."""
    if not any(postponed.values()):
        namespace["__annotations__"] = hints
        return
    namespace.pop("__annotations__", None)
    # The engine takes the second item for the value when there is no function, or when a lenient reader's call fails.
    namespace["__annotation_thunks__"] = [(name, hint, postponed.get(name)) for name, hint in hints.items()]


def _typed_tuple(name: str, fields: list[Any], defaults: list[Any]) -> tuple[str, dict[str, Any]]:
    from _named_tuple import tuple_namespace

    name, namespace = tuple_namespace(name, [field for field, _ in fields], defaults)
    annotations = {field: as_type(hint, f"field {field} annotation must be a type") for field, hint in fields}
    namespace["__annotations__"] = namespace["__new__"].__annotations__ = annotations
    return name, namespace


class _NamedTupleMeta(type):
    def __new__(mcs, name: str, bases: tuple[type, ...], body: dict[str, Any]) -> Any:
        if not all(base is _NamedTupleBase or _is_generic(base) for base in bases):
            raise TypeError("can only inherit from a NamedTuple type and Generic")
        if "__classcell__" in body:
            raise TypeError("uses of super() and __class__ are unsupported in methods of NamedTuple subclasses")
        hints = _sandbox.class_annotations(body)
        optional: list[str] = []
        for field in hints:
            if field in body:
                optional.append(field)
            elif optional:
                earlier = f"field{'s' if len(optional) > 1 else ''} {', '.join(optional)}"
                raise TypeError(f"Non-default namedtuple field {field} cannot follow default {earlier}")
        name, namespace = _typed_tuple(name, list(hints.items()), [body[field] for field in optional])
        _annotate(namespace, namespace["__annotations__"], _postponed(body, hints))
        namespace["__module__"] = body.get("__module__", _sandbox.caller_module())
        for generic in filter(_is_generic, bases):
            namespace["__class_getitem__"] = generic.__dict__["__class_getitem__"]
        machinery = _TUPLE_MACHINERY.split()
        for key, value in body.items():
            if key in machinery:
                raise AttributeError(f"Cannot overwrite NamedTuple attribute {key}")
            if key not in _NOT_COPIED and key not in hints and (key != "__doc__" or value is not None):
                namespace[key] = value
        return type(name, tuple([tuple if base is _NamedTupleBase else base for base in bases]), namespace)


_NamedTupleBase = type.__new__(_NamedTupleMeta, "NamedTuple", (), {})


def NamedTuple(typename: str, fields: Any = None, /, **kwargs: Any) -> Any:
    """Make a named tuple class from pairs of a name and a type."""
    if fields is not None and kwargs:
        raise TypeError("Either list of fields or keywords can be provided to NamedTuple, not both")
    name, namespace = _typed_tuple(typename, list(kwargs.items() if fields is None else fields), [])
    return type(name, (tuple,), namespace | {"__orig_bases__": (NamedTuple,)})


def _qualifiers(hint: Any) -> list[str]:
    """Which of Required, NotRequired and ReadOnly wrap a type, looking through Annotated."""
    found = []
    while not isinstance(hint, type) and hasattr(hint, "__origin__"):
        if not hasattr(hint, "__metadata__"):
            name = getattr(hint.__origin__, "_name", None)
            if name not in ("Required", "NotRequired", "ReadOnly"):
                break
            found.append(name)
        hint = hint.__args__[0]
    return found


def _written_qualifiers(text: str) -> list[str]:
    """The same, from the source of an annotation that cannot be evaluated yet."""
    found = []
    for written in text.split("[")[:-1]:
        name = getattr(_sandbox.caller_global(written), "_name", written.rpartition(".")[2])
        if name not in ("Required", "NotRequired", "ReadOnly", "Annotated"):
            break
        found.append(name)
    return found


class _TypedDictMeta(type):
    def __new__(mcs, name: str, bases: tuple[Any, ...], body: dict[str, Any], total: bool = True) -> Any:
        parents = [base for base in bases if not _is_generic(base)]
        if not all(isinstance(parent, _TypedDictMeta) for parent in parents):
            raise TypeError("cannot inherit from both a TypedDict type and a non-TypedDict base class")
        hints: dict[str, Any] = {}
        required: dict[str, bool] = {}
        read_only: dict[str, bool] = {}
        postponed: dict[str, Any] = {}
        for parent in parents:
            if parent is not _TypedDictBase:
                inherited = _sandbox.class_annotations(parent)
                hints |= inherited
                required |= {key: key in parent.__required_keys__ for key in inherited}
                read_only |= {key: key in parent.__readonly_keys__ for key in inherited}
                postponed |= dict.fromkeys(inherited)
                postponed |= {key: thunk for key, _, thunk in parent.__dict__.get("__annotation_thunks__", ())}
        own = _sandbox.class_annotations(body)
        postponed |= dict.fromkeys(own) | _postponed(body, own)
        for key, hint in own.items():
            hints[key] = as_type(hint, "TypedDict('Name', {f0: t0, f1: t1, ...}); each t must be a type")
            if isinstance(hint, str):
                hints[key].__forward_module__ = _sandbox.caller_module()
            qualifiers = _written_qualifiers(hint) if postponed[key] else _qualifiers(hint)
            required[key] = "Required" in qualifiers or total and "NotRequired" not in qualifiers
            if "ReadOnly" in qualifiers and read_only.get(key) is False:
                raise TypeError(f"Cannot override mutable key {key!r} with read-only key")
            read_only[key] = "ReadOnly" in qualifiers
        namespace = {key: value for key, value in body.items() if key != "__annotation_thunks__"} | {
            "__total__": total,
            "__required_keys__": frozenset([key for key in hints if required[key]]),
            "__optional_keys__": frozenset([key for key in hints if not required[key]]),
            "__readonly_keys__": frozenset([key for key in hints if read_only[key]]),
            "__mutable_keys__": frozenset([key for key in hints if not read_only[key]]),
        }
        _annotate(namespace, hints, postponed)
        generic = [ancestor for base in bases for ancestor in base.__mro__ if _is_generic(ancestor)][:1]
        namespace.setdefault("__orig_bases__", bases)
        return type.__new__(mcs, name, (*generic, dict), namespace)

    __call__ = dict

    def __subclasscheck__(cls, other: Any) -> bool:
        raise TypeError("TypedDict does not support instance and class checks")

    __instancecheck__ = __subclasscheck__


_TypedDictBase = type.__new__(_TypedDictMeta, "TypedDict", (), {})


def TypedDict(typename: str, fields: Any = None, /, *, total: bool = True) -> Any:
    """Make the type of dicts that have these keys."""
    module = _sandbox.caller_module()
    body = {"__module__": module, "__annotations__": dict(fields or {}), "__orig_bases__": (TypedDict,)}
    return _TypedDictMeta(typename, (), body, total=total)


def is_typeddict(tp: Any) -> bool:
    """Whether it is a TypedDict class."""
    return isinstance(tp, _TypedDictMeta)


NamedTuple.__mro_entries__ = lambda bases: (_NamedTupleBase,)  # type: ignore[attr-defined]
TypedDict.__mro_entries__ = lambda bases: (_TypedDictBase,)  # type: ignore[attr-defined]
