"""Type hints. Nearly every script imports a few names, so all but the commonest are made on first use."""

from _aliases import NoneType, Union
from _structure import export
from _typing_forms import BareAlias, ClassVar, Concatenate, Final, Optional, SpecialForm, Unpack, wrap_one

# ruff: noqa: F822
__all__ = [
    "AbstractSet", "Annotated", "Any", "AnyStr", "AsyncContextManager", "AsyncGenerator", "AsyncIterable",
    "AsyncIterator", "Awaitable", "BinaryIO", "ByteString", "Callable", "ChainMap", "ClassVar", "Collection",
    "Concatenate", "Container", "ContextManager", "Coroutine", "Counter", "DefaultDict", "Deque", "Dict", "Final",
    "ForwardRef", "FrozenSet", "Generator", "Generic", "Hashable", "IO", "ItemsView", "Iterable", "Iterator",
    "KeysView", "List", "Literal", "LiteralString", "Mapping", "MappingView", "Match", "MutableMapping",
    "MutableSequence", "MutableSet", "NamedTuple", "Never", "NewType", "NoDefault", "NoReturn", "NotRequired",
    "Optional", "OrderedDict", "ParamSpec", "ParamSpecArgs", "ParamSpecKwargs", "Pattern", "Protocol", "ReadOnly",
    "Required", "Reversible", "Self", "Sequence", "Set", "Sized", "SupportsAbs", "SupportsBytes", "SupportsComplex",
    "SupportsFloat", "SupportsIndex", "SupportsInt", "SupportsRound", "TYPE_CHECKING", "Text", "TextIO", "Tuple",
    "Type", "TypeAlias", "TypeAliasType", "TypeGuard", "TypeIs", "TypeVar", "TypeVarTuple", "TypedDict", "Union",
    "Unpack", "ValuesView", "assert_never", "assert_type", "cast", "clear_overloads", "dataclass_transform",
    "evaluate_forward_ref", "final", "get_args", "get_origin", "get_overloads", "get_protocol_members",
    "get_type_hints", "is_protocol", "is_typeddict", "no_type_check", "no_type_check_decorator", "overload", "override",
    "reveal_type", "runtime_checkable",
    "KT", "T", "T_co", "T_contra", "VT", "VT_co", "V_co",
]  # fmt: skip

TYPE_CHECKING = False
if TYPE_CHECKING:
    import typing

Text = str
Dict = BareAlias("Dict", dict, 2)
List = BareAlias("List", list, 1)
Set = BareAlias("Set", set, 1)
Tuple = BareAlias("Tuple", tuple, None)


class _AnyMeta(type):
    def __instancecheck__(cls, instance: object) -> bool:
        if cls is Any:
            raise TypeError("typing.Any cannot be used with isinstance()")
        return super().__instancecheck__(instance)

    def __repr__(cls) -> str:
        return "typing.Any" if cls is Any else super().__repr__()


class Any(metaclass=_AnyMeta):
    """The type that is compatible with every other."""

    def __new__(cls, *args: object, **kwargs: object) -> typing.Self:
        if cls is Any:
            raise TypeError("Any cannot be instantiated")
        return super().__new__(cls)


def cast(typ: object, val: object) -> object:
    """Return the value unchanged; the type is for a checker."""
    return val


# The engine calls the next three, for type parameters and `type` statements.
def _type_parameter(kind: int, name: str, bound: object, constraints: object, default: object) -> object:
    from _type_parameters import declare_parameter

    return declare_parameter(kind, name, bound, constraints, default)


def _type_alias(name: str, parameters: tuple[object, ...], value: typing.Callable[[], object]) -> object:
    from _type_parameters import declare_alias

    return declare_alias(name, parameters, value)


def _generic_base(parameters: tuple[object, ...]) -> object:
    from _generic import generic_base

    return generic_base(parameters)


def _make_alias(name: str) -> object:
    """The alias of a class from another module."""
    if name in ("ChainMap", "Counter", "DefaultDict", "Deque", "OrderedDict"):
        import collections

        origin = getattr(collections, name.lower() if name.startswith("De") else name)
        return BareAlias(name, origin, 1 if name in ("Counter", "Deque") else 2)
    if name in ("ContextManager", "AsyncContextManager"):
        import contextlib

        return BareAlias(name, getattr(contextlib, "Abstract" + name), 2, (Optional[bool],))
    if name in ("Match", "Pattern"):
        import re

        return BareAlias(name, getattr(re, name), 1)
    import collections.abc

    origin = getattr(collections.abc, name.removeprefix("Abstract"))
    if name == "Callable":
        from _typing_aliases import BareCallable

        return BareCallable(name, origin, 2)
    if name in ("Generator", "AsyncGenerator"):
        defaults = (NoneType, NoneType) if name == "Generator" else (NoneType,)
        return BareAlias(name, origin, 1 + len(defaults), defaults)
    arities = {"ByteString": 0, "Hashable": 0, "Sized": 0, "ItemsView": 2, "Mapping": 2, "MutableMapping": 2}
    return BareAlias(name, origin, 3 if name == "Coroutine" else arities.get(name, 1))


def _make(name: str) -> object:
    match name:
        case "FrozenSet" | "Type":
            return BareAlias(name, type if name == "Type" else frozenset, 1)
        case "LiteralString" | "Never" | "NoReturn" | "Self" | "TypeAlias":
            return SpecialForm(name)
        case "NotRequired" | "ReadOnly" | "Required" | "TypeGuard" | "TypeIs":
            return SpecialForm(name, wrap_one)
        case "Annotated" | "Literal":
            import _typing_aliases

            return getattr(_typing_aliases, name)
        case "NamedTuple" | "TypedDict" | "is_typeddict":
            import _typed_records

            return getattr(_typed_records, name)
        case "KT" | "T" | "T_co" | "T_contra" | "VT" | "VT_co" | "V_co":
            from _type_parameters import TypeVar

            return TypeVar(name, covariant=name.endswith("_co"), contravariant=name.endswith("_contra"))
        case "Generic":
            from _generic import Generic

            return Generic
        case "Protocol" | "get_protocol_members" | "is_protocol" | "runtime_checkable":
            import _protocols

            return getattr(_protocols, name)
        case "ForwardRef" | "evaluate_forward_ref" | "get_type_hints":
            import _forward_references

            return getattr(_forward_references, name)
    if name.startswith("Supports"):
        from _protocols import supports

        return supports(name)
    if name.startswith(("AnyStr", "NewType", "NoDefault", "ParamSpec", "TypeAliasType", "TypeVar")):
        import _type_parameters

        return getattr(_type_parameters, name)
    if name.islower() or name.endswith("IO"):
        import _typing_tools

        return getattr(_typing_tools, name)
    return _make_alias(name)


def __getattr__(name: str) -> object:
    return export(__name__, name, _make)
