"""Weak references."""

import operator

import _sandbox
import _weak_links
from _weak_references import ReferenceType
from _weak_tables import WeakKeyDictionary, WeakSet, WeakValueDictionary

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "CallableProxyType", "ProxyType", "ProxyTypes", "ReferenceType", "WeakKeyDictionary", "WeakMethod", "WeakSet",
    "WeakValueDictionary", "finalize", "getweakrefcount", "getweakrefs", "proxy", "ref",
]  # fmt: skip

ref = ReferenceType


def getweakrefs(object: object, /) -> list[Any]:
    _weak_links.catch_up()
    links = _weak_links.links()
    holders = [holder for holder, target in zip(links[::2], links[1::2], strict=True) if target is object]
    return [holder.proxy if type(holder) is _ProxyReference else holder for holder in holders]


def getweakrefcount(object: object, /) -> int:
    return len(getweakrefs(object))


class WeakMethod(ReferenceType):
    """A bound method, for as long as its object lives."""

    __slots__ = ("function",)

    def __new__(cls, meth: Any, callback: Any = None) -> Any:
        if not hasattr(meth, "__self__") or not hasattr(meth, "__func__"):
            raise TypeError(f"argument should be a bound method, not {type(meth)}")
        return super().__new__(cls, meth.__self__, callback)

    def __init__(self, meth: Any, callback: Any = None) -> None:
        self.function = meth.__func__

    def __call__(self) -> Any:
        receiver = super().__call__()
        return None if receiver is None else _sandbox.TYPES["MethodType"](self.function, receiver)

    def __eq__(self, other: object) -> Any:
        return (
            super().__eq__(other) and self.function is other.function if type(other) is WeakMethod else NotImplemented
        )

    __hash__ = ReferenceType.__hash__


def _behind(proxy: Any) -> Any:
    if type(proxy) not in ProxyTypes:
        return proxy
    if (target := object.__getattribute__(proxy, "reference")()) is None:
        raise ReferenceError("weakly-referenced object no longer exists")
    return target


def _forwarding(function: Any, is_reflected: bool = False) -> Any:
    def method(*operands: Any) -> Any:
        return function(*map(_behind, operands[::-1] if is_reflected else operands))

    return method


class ProxyType:
    __slots__ = ("reference",)

    def __getattribute__(self, name: str) -> Any:
        return getattr(_behind(self), name)

    def __setattr__(self, name: str, value: object) -> None:
        setattr(_behind(self), name, value)

    def __delattr__(self, name: str) -> None:
        delattr(_behind(self), name)

    def __repr__(self) -> str:
        return repr(object.__getattribute__(self, "reference")).replace("weakref", "weakproxy", 1)

    __str__, __bool__, __len__, __iter__, __next__ = map(_forwarding, (str, bool, len, iter, next))
    __int__, __float__, __bytes__, __reversed__ = map(_forwarding, (int, float, bytes, reversed))
    __hash__: Any = None


def _forward_operators() -> None:
    for name in "getitem setitem delitem contains eq ne lt le gt ge neg pos abs invert index".split():
        setattr(ProxyType, f"__{name}__", _forwarding(getattr(operator, f"__{name}__")))
    for name in "add sub mul truediv floordiv mod pow matmul and or xor lshift rshift".split():
        setattr(ProxyType, f"__{name}__", _forwarding(getattr(operator, f"__{name}__")))
        setattr(ProxyType, f"__r{name}__", _forwarding(getattr(operator, f"__{name}__"), True))
        setattr(ProxyType, f"__i{name}__", _forwarding(getattr(operator, f"__i{name}__")))


_forward_operators()


class CallableProxyType(ProxyType):
    __slots__ = ()

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return _behind(self)(*args, **kwargs)


ProxyTypes = (ProxyType, CallableProxyType)


class _ProxyReference(ReferenceType):
    __slots__ = ("proxy", "function")
    proxy: Any
    function: Any


def _call_back_with_proxy(reference: _ProxyReference) -> None:
    reference.function(reference.proxy)


def proxy(obj: object, callback: Any = None, /) -> Any:
    made = object.__new__(ProxyTypes[callable(obj)])
    reference = _ProxyReference(obj, callback and _call_back_with_proxy)
    reference.proxy, reference.function = made, callback
    object.__setattr__(made, "reference", reference)
    return made


# Those that have yet to run, which nothing else need hold.
_finalizers: dict[finalize, None] = {}


class finalize:
    """Calls a function once an object has gone. A run has no exit at which the rest could be called."""

    def __init__(self, obj: object, func: Any, /, *args: Any, **kwargs: Any) -> None:
        self._reference, self._call, self.atexit = ReferenceType(obj, self), (func, args, kwargs), True
        _finalizers[self] = None

    @property
    def alive(self) -> bool:
        _weak_links.catch_up()
        return self in _finalizers

    def __call__(self, _: object = None) -> Any:
        if self not in _finalizers:
            return None
        del _finalizers[self]
        function, args, kwargs = self._call
        return function(*args, **kwargs)

    def peek(self) -> Any:
        return (self._reference(), *self._call) if self.alive else None

    def detach(self) -> Any:
        found = self.peek()
        _finalizers.pop(self, None)
        return found


def _saved_state() -> Any:
    return list(_finalizers)


def _restore_state(pending: list[finalize]) -> None:
    _finalizers.update(dict.fromkeys(pending))
