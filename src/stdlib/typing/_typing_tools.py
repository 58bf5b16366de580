"""The functions of `typing` that inspect aliases or mark definitions for a type checker."""

import _sandbox
from _aliases import GenericAlias, Union
from _generic import Generic
from _type_parameters import AnyStr, ParamSpecPart
from _typing_aliases import (
    AbstractCallableAlias,
    Annotated,
    AnnotatedAlias,
    CallableAlias,
    callable_arguments,
)
from _typing_forms import Alias, Subscripted

__all__ = [
    "IO", "BinaryIO", "TextIO", "assert_never", "assert_type", "clear_overloads", "dataclass_transform", "final",
    "get_args", "get_origin", "get_overloads", "no_type_check", "no_type_check_decorator", "overload", "override",
    "reveal_type",
]  # fmt: skip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

# A definition that runs again adds its signatures again, so only the latest are kept.
_MAX_OVERLOADS = 32
_overloads: dict[str, list[Any]] = {}


def get_origin(tp: Any) -> Any:
    """The unsubscripted form of a type, or None."""
    if isinstance(tp, AnnotatedAlias):
        return Annotated
    if isinstance(tp, (Alias, GenericAlias, Union, ParamSpecPart)):
        return tp.__origin__
    return Generic if tp is Generic else None


def get_args(tp: Any) -> tuple[Any, ...]:
    """The arguments between the brackets of a type."""
    if isinstance(tp, AnnotatedAlias):
        return (tp.__origin__, *tp.__metadata__)
    if isinstance(tp, (CallableAlias, AbstractCallableAlias)):
        return callable_arguments(tp.__args__)
    return tp.__args__ if isinstance(tp, (Subscripted, GenericAlias, Union)) else ()


def assert_type(val: Any, typ: Any, /) -> Any:
    """Return the value; only a type checker compares it with the type."""
    return val


def assert_never(arg: Any, /) -> NoReturn:
    """Fail, since this code was meant to be unreachable."""
    shown = repr(arg)
    raise AssertionError(f"Expected code to be unreachable, but got: {shown[:100]}{'...' if len(shown) > 100 else ''}")


def reveal_type(obj: Any, /) -> Any:
    """Report the class of a value on standard error, and return the value."""
    _sandbox.write_stderr(f"Runtime type is {type(obj).__name__!r}\n")
    return obj


def _mark(target: Any, attribute: str) -> Any:
    try:
        setattr(target, attribute, True)
    except AttributeError, TypeError:
        pass
    return target


def final(f: Any) -> Any:
    """Mark a class or method as not to be extended."""
    return _mark(f, "__final__")


def override(method: Any, /) -> Any:
    """Mark a method as replacing one of a base class."""
    return _mark(method, "__override__")


def no_type_check(arg: Any) -> Any:
    """Mark a function, or a class and its methods, as having annotations that are not types."""
    if isinstance(arg, type):
        for name, member in list(arg.__dict__.items()):
            member = getattr(member, "__func__", member)
            if getattr(member, "__qualname__", None) == f"{arg.__qualname__}.{name}":
                no_type_check(member)
    return _mark(arg, "__no_type_check__")


def no_type_check_decorator(decorator: Callable[..., Any]) -> Callable[..., Any]:
    """Make a decorator also apply `no_type_check`."""
    from functools import wraps

    def decorate(*args: Any, **kwargs: Any) -> Any:
        return no_type_check(decorator(*args, **kwargs))

    return wraps(decorator)(decorate)


def _called_overload(*args: Any, **kwargs: Any) -> NoReturn:
    raise NotImplementedError(
        "You should not call an overloaded function. A series of @overload-decorated functions outside a stub module "
        "should always be followed by an implementation that is not @overload-ed."
    )


def _overload_key(func: Any) -> str:
    return getattr(getattr(func, "__func__", func), "__qualname__", "")


def overload(func: Any) -> Any:
    """Record one signature of a function whose implementation follows."""
    key = _overload_key(func)
    _overloads[key] = [*_overloads.get(key, ()), func][-_MAX_OVERLOADS:]
    return _called_overload


def get_overloads(func: Any) -> list[Any]:
    """The signatures recorded for a function."""
    return list(_overloads.get(_overload_key(func), ()))


def clear_overloads() -> None:
    """Forget every recorded signature."""
    _overloads.clear()


def dataclass_transform(
    *,
    eq_default: bool = True,
    order_default: bool = False,
    kw_only_default: bool = False,
    frozen_default: bool = False,
    field_specifiers: tuple[Any, ...] = (),
    **kwargs: Any,
) -> Callable[[Any], Any]:
    """Mark a decorator or class as making dataclass-like classes."""
    settings = {
        "eq_default": eq_default,
        "order_default": order_default,
        "kw_only_default": kw_only_default,
        "frozen_default": frozen_default,
        "field_specifiers": field_specifiers,
        "kwargs": kwargs,
    }

    def decorate(target: Any) -> Any:
        target.__dataclass_transform__ = dict(settings)
        return target

    return decorate


class IO(Generic.__class_getitem__(AnyStr)):  # type: ignore[misc]
    """The type of streams, for annotations."""

    __slots__ = ()


class BinaryIO(IO.__class_getitem__(bytes)):  # type: ignore[misc]
    """The type of streams of bytes."""

    __slots__ = ()


class TextIO(IO.__class_getitem__(str)):  # type: ignore[misc]
    """The type of streams of text."""

    __slots__ = ()


# For checkpoints.
_saved_state, _restore_state = _overloads.copy, _overloads.update
