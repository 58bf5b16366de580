"""Names for the built-in classes that have none, and tools for making classes."""

import _sandbox
from _structure import export, guarded_repr, make_awaitable

# ruff: noqa: F822
__all__ = [
    "AsyncGeneratorType", "BuiltinFunctionType", "BuiltinMethodType", "CellType", "ClassMethodDescriptorType",
    "CodeType", "FrameType",
    "CoroutineType", "DynamicClassAttribute", "EllipsisType", "FunctionType", "GeneratorType", "GenericAlias",
    "GetSetDescriptorType", "LambdaType", "MappingProxyType", "MemberDescriptorType", "MethodDescriptorType",
    "MethodType", "MethodWrapperType", "ModuleType", "NoneType", "NotImplementedType", "SimpleNamespace",
    "TracebackType", "UnionType", "WrapperDescriptorType", "coroutine", "get_original_bases", "new_class",
    "prepare_class", "resolve_bases",
]  # fmt: skip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any


class SimpleNamespace:
    """An object that is nothing but its attributes."""

    __is_builtin__ = True

    def __init__(self, /, *args: Any, **kwargs: Any) -> None:
        if args:
            if len(args) > 1:
                raise TypeError(f"{type(self).__name__} expected at most 1 argument, got {len(args)}")
            kwargs = dict(args[0]) | kwargs
        _sandbox.set_instance_state(self, kwargs)

    def __repr__(self) -> Any:
        label = "namespace" if type(self) is SimpleNamespace else type(self).__name__
        return guarded_repr(self, lambda shown: _show_attributes(shown, label), f"{label}(...)")

    def __eq__(self, other: object) -> Any:
        if not isinstance(other, SimpleNamespace):
            return NotImplemented
        return _sandbox.instance_state(self) == _sandbox.instance_state(other)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (), _sandbox.instance_state(self)

    def __replace__(self, /, **changes: Any) -> Any:
        made = type(self)()
        _sandbox.set_instance_state(made, _sandbox.instance_state(self) | changes)
        return made


def _show_attributes(namespace: SimpleNamespace, label: str) -> str:
    attributes = _sandbox.instance_state(namespace).items()
    return f"{label}({', '.join([f'{name}={value!r}' for name, value in attributes if name])})"


class DynamicClassAttribute(property):
    """A property that, read from the class, leaves the answer to the metaclass's `__getattr__`."""

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        if instance is not None:
            return super().__get__(instance, owner)
        if self.__isabstractmethod__:
            return self
        raise AttributeError


def resolve_bases(bases: Iterable[Any]) -> Any:
    """Replace each base that is not a class by its `__mro_entries__`."""
    stand_ins = [not isinstance(base, type) and hasattr(base, "__mro_entries__") for base in bases]
    if not any(stand_ins):
        return bases
    resolved: list[Any] = []
    for base, is_stand_in in zip(bases, stand_ins, strict=True):
        entries = base.__mro_entries__(bases) if is_stand_in else (base,)
        if not isinstance(entries, tuple):
            raise TypeError("__mro_entries__ must return a tuple")
        resolved += entries
    return tuple(resolved)


def prepare_class(name: str, bases: tuple[Any, ...] = (), kwds: dict[str, Any] | None = None) -> tuple[Any, Any, Any]:
    """The metaclass, the namespace and the remaining keywords of a class that is about to be made."""
    keywords = dict(kwds or ())
    metaclass = keywords.pop("metaclass", type)
    for candidate in map(type, bases) if isinstance(metaclass, type) else ():
        if issubclass(candidate, metaclass):
            metaclass = candidate
        elif not issubclass(metaclass, candidate):
            raise TypeError(
                "metaclass conflict: the metaclass of a derived class must be a (non-strict) subclass "
                "of the metaclasses of all its bases"
            )
    prepare = getattr(metaclass, "__prepare__", None)
    return metaclass, {} if prepare is None else prepare(name, bases, **keywords), keywords


def new_class(
    name: str,
    bases: tuple[Any, ...] = (),
    kwds: dict[str, Any] | None = None,
    exec_body: Callable[[Any], object] | None = None,
) -> Any:
    """Make a class as a class statement does. `exec_body` fills its namespace."""
    if kwds and not _sandbox.in_package():
        _sandbox.unsupported("types", "types.new_class() takes no class keywords: write a class statement")
    resolved = resolve_bases(bases)
    metaclass, namespace, keywords = prepare_class(name, resolved, kwds)
    if exec_body is not None:
        exec_body(namespace)
    if resolved is not bases:
        namespace["__orig_bases__"] = bases
    return metaclass(name, resolved, namespace, **keywords)


def get_original_bases(cls: Any, /) -> Any:
    """The bases of a class as they were written. Without generic bases this is `__bases__`, which is refused."""
    if not isinstance(cls, type):
        raise TypeError(f"Expected an instance of type, not {type(cls).__name__!r}")
    return cls.__dict__.get("__orig_bases__") or getattr(cls, "__bases__")  # noqa: B009


def coroutine(func: Any) -> Any:
    """Let `await` accept the generators that a function returns."""
    if not callable(func):
        raise TypeError("types.coroutine() expects a callable")
    from functools import wraps

    def call(*args: Any, **kwargs: Any) -> Any:
        return make_awaitable(func(*args, **kwargs))

    return wraps(func)(call)


def _load(name: str) -> Any:
    if name in ("GenericAlias", "UnionType"):
        from _aliases import GenericAlias, Union

        return Union if name == "UnionType" else GenericAlias
    if name == "FrameType":
        from _frames import frame

        return frame
    return _sandbox.TYPES[name]


def __getattr__(name: str) -> object:
    return export(__name__, name, _load)
