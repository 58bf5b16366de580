"""Structural types: `Protocol` and the ready-made `Supports...` classes."""

from abc import ABCMeta, abstractmethod

import _sandbox
from _generic import Generic
from _type_parameters import TypeVar

__all__ = ["Protocol", "get_protocol_members", "is_protocol", "runtime_checkable"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# What every class has, or gets from this machinery: no part of a protocol.
_BOOKKEEPING = frozenset(
    """__abstractmethods__ __annotate__ __annotate_func__ __annotation_thunks__ __annotations__ __annotations_cache__
    __class_getitem__ __classcell__ __dict__ __doc__ __firstlineno__ __init__ __match_args__ __match_kind__ __module__
    __new__ __non_callable_proto_members__ __orig_bases__ __orig_class__ __parameters__ __protocol_attrs__ __qualname__
    __slots__ __static_attributes__ __subclasshook__ __type_params__ __weakref__ _is_protocol
    _is_runtime_protocol""".split()
)
_PROTOCOL_LIKE = frozenset(
    """AbstractAsyncContextManager AbstractContextManager AsyncIterable AsyncIterator Awaitable Buffer Callable
    Collection Container Hashable Iterable Iterator Reversible Sized""".split()
)
_NOT_CHECKABLE = "Instance and class checks can only be used with @runtime_checkable protocols"
_ABSENT = object()


def _class_member(cls: type, name: str) -> Any:
    for base in cls.__mro__:
        if name in base.__dict__:
            return base.__dict__[name]
    return _ABSENT


def _static_member(instance: Any, name: str) -> Any:
    """An attribute as it is stored: no property and no `__getattr__` runs."""
    member = _class_member(instance, name) if isinstance(instance, type) else _ABSENT
    if member is _ABSENT:
        member = _class_member(type(instance), name)
    if member is _ABSENT or member is None:
        try:
            return object.__getattribute__(instance, name)
        except AttributeError:
            pass
    return member


def _may_underlie_protocol(base: Any) -> bool:
    if base is object or base is Generic or is_protocol(base) or base is Protocol:
        return True
    return base.__module__ in ("collections.abc", "contextlib") and base.__name__ in _PROTOCOL_LIKE


class _ProtocolMeta(ABCMeta):
    __protocol_attrs__: set[str]
    __non_callable_proto_members__: set[str]
    _is_protocol: bool
    _is_runtime_protocol: bool

    def __new__(mcls, name: str, bases: tuple[type, ...], namespace: dict[str, Any], /, **kwargs: Any) -> Any:
        if bases != (Generic,) and Protocol in bases:
            for base in bases:
                if not _may_underlie_protocol(base):
                    raise TypeError(f"Protocols can only inherit from other protocols, got {base!r}")
        return super().__new__(mcls, name, bases, namespace, **kwargs)

    def __instancecheck__(cls, instance: Any) -> bool:
        if not is_protocol(cls):
            return super().__instancecheck__(instance)
        if not cls._is_runtime_protocol:
            raise TypeError(_NOT_CHECKABLE)
        if ABCMeta.__subclasscheck__(cls, type(instance)):
            return True
        for name in cls.__protocol_attrs__:
            member = _static_member(instance, name)
            if member is _ABSENT or member is None and name not in cls.__non_callable_proto_members__:
                return False
        return True

    def __subclasscheck__(cls, subclass: Any) -> bool:
        if cls is Protocol:
            return type.__subclasscheck__(cls, subclass)
        if is_protocol(cls) and isinstance(subclass, type):
            if not cls._is_runtime_protocol:
                raise TypeError(_NOT_CHECKABLE)
            has_own_hook = getattr(cls.__subclasshook__, "__func__", None) is not _has_members
            if not has_own_hook and (data := sorted(cls.__non_callable_proto_members__)):
                names = ", ".join(map(repr, data))
                raise TypeError(
                    f"Protocols with non-method members don't support issubclass(). Non-method members: {names}."
                )
        return super().__subclasscheck__(subclass)


def _has_members(cls: Any, candidate: Any) -> Any:
    if not is_protocol(cls):
        return NotImplemented
    promised = candidate.__protocol_attrs__ if is_protocol(candidate) else ()
    for name in cls.__protocol_attrs__:
        member = _class_member(candidate, name)
        if member is None or member is _ABSENT and name not in promised:
            return NotImplemented
    return True


def _guarded_init(self: Any, *args: Any, **kwargs: Any) -> None:
    """The `__init__` of a protocol: it refuses the protocol itself, and is transparent to its implementations."""
    cls = type(self)
    if cls._is_protocol:
        raise TypeError("Protocols cannot be instantiated")
    if cls.__init__ is _guarded_init:
        initialisers = [base.__dict__.get("__init__", _guarded_init) for base in cls.__mro__]
        cls.__init__ = next(each for each in initialisers if each is not _guarded_init)
        cls.__init__(self, *args, **kwargs)


class Protocol(Generic, metaclass=_ProtocolMeta):
    """The base of classes that describe an interface by its members."""

    __slots__ = ()
    _is_protocol = True
    _is_runtime_protocol = False

    def __init_subclass__(cls: Any, *args: Any, **kwargs: Any) -> None:
        super().__init_subclass__(*args, **kwargs)
        if not cls.__dict__.get("_is_protocol"):
            cls._is_protocol = Protocol in cls.__bases__
        if not cls._is_protocol:
            return
        cls.__protocol_attrs__ = {
            name
            for base in cls.__mro__
            if base not in (Protocol, Generic, object)
            for name in (*base.__dict__, *_sandbox.class_annotations(base))
            if name not in _BOOKKEEPING and not name.startswith("_abc_")
        }
        if cls._is_runtime_protocol:
            runtime_checkable(cls)
        if "__subclasshook__" not in cls.__dict__:
            cls.__subclasshook__ = classmethod(_has_members)
        if all("__init__" not in base.__dict__ for base in cls.__mro__[:-1]):
            cls.__init__ = _guarded_init


def is_protocol(tp: Any, /) -> bool:
    """Whether it is a protocol class, as opposed to an implementation of one."""
    return isinstance(tp, _ProtocolMeta) and tp._is_protocol and tp is not Protocol


def get_protocol_members(tp: Any, /) -> frozenset[str]:
    """The names that a protocol requires."""
    if not is_protocol(tp):
        raise TypeError(f"{tp!r} is not a Protocol")
    return frozenset(tp.__protocol_attrs__)


def runtime_checkable(cls: Any) -> Any:
    """Let isinstance() test for the members of a protocol."""
    if not is_protocol(cls):
        raise TypeError(f"@runtime_checkable can be only applied to protocol classes, got {cls!r}")
    cls._is_runtime_protocol = True
    cls.__non_callable_proto_members__ = {
        name for name in cls.__protocol_attrs__ if not callable(getattr(cls, name, None))
    }
    return cls


def supports(name: str) -> Any:
    """Make a protocol such as SupportsInt, whose one method is named after it."""
    method = f"__{name.removeprefix('Supports').lower()}__"
    namespace = {"__module__": "typing", "__slots__": (), method: abstractmethod(lambda self, *args: None)}
    if method in ("__abs__", "__round__"):
        namespace["__orig_bases__"] = (Protocol.__class_getitem__(TypeVar("T", infer_variance=True)),)
    return runtime_checkable(_ProtocolMeta(name, (Protocol,), namespace))
