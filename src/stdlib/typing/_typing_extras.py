"""What only packages see in `typing`: the private names of CPython's on which backports and validators build."""

import _sandbox
from _aliases import Union
from _aliases import type_repr as _type_repr
from _forward_references import ForwardRef, _resolve, _scope
from _forward_references import _without_extras as _strip_annotations
from _generic import Generic
from _protocols import _BOOKKEEPING as EXCLUDED_ATTRIBUTES
from _protocols import _ProtocolMeta
from _type_substitution import is_signature as _is_param_expr
from _typed_records import _TypedDictMeta
from _typing_aliases import AnnotatedAlias as _AnnotatedAlias
from _typing_aliases import CallableAlias as _CallableGenericAlias
from _typing_aliases import LiteralAlias as _LiteralGenericAlias
from _typing_aliases import _ConcatenateAlias as _ConcatenateGenericAlias
from _typing_forms import Alias as _BaseGenericAlias
from _typing_forms import BareAlias as _SpecialGenericAlias
from _typing_forms import SpecialForm as _SpecialForm
from _typing_forms import Subscripted as _GenericAlias
from _typing_forms import as_type, convert
from _typing_tools import _called_overload as _overload_dummy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "EXCLUDED_ATTRIBUTES", "GenericAlias", "_ASSERT_NEVER_REPR_MAX_LENGTH", "_AnnotatedAlias", "_BaseGenericAlias",
    "_CallableGenericAlias", "_ConcatenateGenericAlias", "_Final", "_GenericAlias", "_LiteralGenericAlias",
    "_ProtocolMeta", "_SpecialForm", "_SpecialGenericAlias", "_TypedDictMeta", "_UnionGenericAlias", "_eval_type",
    "_generic_class_getitem", "_is_param_expr", "_overload_dummy", "_strip_annotations", "_tp_cache", "_type_check",
    "_type_convert", "_type_repr",
]  # fmt: skip

GenericAlias, _UnionGenericAlias = type(list[int]), Union
_ASSERT_NEVER_REPR_MAX_LENGTH = 100
_generic_class_getitem = Generic.__dict__["__class_getitem__"].__func__


class _Final:
    __slots__ = ("__weakref__",)

    def __init_subclass__(cls, /, _root: bool = False) -> None:
        if not _root:
            raise TypeError("Cannot subclass special typing classes")


def _tp_cache(func: Any = None, /, *, typed: bool = False) -> Any:
    """Aliases are not cached here."""
    return _tp_cache if func is None else func


def _type_convert(arg: Any, module: str | None = None, *, allow_special_forms: bool = False, owner: Any = None) -> Any:
    if isinstance(arg, str):
        return ForwardRef(arg, module=module, owner=owner, is_class=allow_special_forms)
    return convert(arg)


def _type_check(
    arg: Any,
    msg: str,
    is_argument: bool = True,
    module: str | None = None,
    *,
    allow_special_forms: bool = False,
    owner: Any = None,
) -> Any:
    converted = _type_convert(arg, module, allow_special_forms=allow_special_forms, owner=owner)
    return as_type(converted, msg, qualifiers_allowed=allow_special_forms or not is_argument)


def _eval_type(
    t: Any,
    globalns: Any,
    localns: Any,
    type_params: Any = None,
    *,
    recursive_guard: Any = (),
    format: int | None = None,
    owner: Any = None,
    prefer_fwd_module: bool = False,
) -> Any:
    if format not in (None, 1):
        _sandbox.unsupported("string-annotations", "forward references are evaluated only to their values")
    return _resolve(t, _scope(owner, globalns, localns, type_params), tuple(recursive_guard))
