"""References that do not keep their object alive."""

import _sandbox
import _weak_links
from _structure import generic_alias

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class ReferenceType:
    __slots__ = ("__callback__", "_hash", "_is_prompt", "__weakref__")
    __callback__: Any
    _hash: int | None
    # A script made it. Packages do not have each use look for objects that have gone.
    _is_prompt: bool

    def __new__(cls, obj: object, callback: Any = None, /, *args: object, **kwargs: object) -> Any:
        is_shared = callback is None and cls is ReferenceType
        if is_shared and (known := _weak_links.shared(obj)) is not None:
            return known
        _weak_links.check(obj)
        self = object.__new__(cls)
        self.__callback__, self._hash, self._is_prompt = callback, None, not _sandbox.in_package()
        _weak_links.link(self, obj, is_shared, self._is_prompt)
        return self

    def __init__(self, obj: object, callback: Any = None, /) -> None:
        pass

    def __call__(self) -> Any:
        if self._is_prompt:
            _weak_links.catch_up()
        return _weak_links.target(self)

    def __hash__(self) -> int:
        if self._hash is None:
            if (target := _weak_links.target(self)) is None:
                raise TypeError("weak object has gone away")
            self._hash = hash(target)
        return self._hash

    def __eq__(self, other: object) -> Any:
        if not isinstance(other, ReferenceType):
            return NotImplemented
        mine, theirs = _weak_links.target(self), _weak_links.target(other)
        return self is other if mine is None or theirs is None else mine == theirs

    def __repr__(self) -> str:
        if (target := ReferenceType.__call__(self)) is None:
            return f"<weakref at {id(self):#x}; dead>"
        return f"<weakref at {id(self):#x}; to {type(target).__name__!r} at {id(target):#x}>"

    def __copy__(self) -> Any:
        return self

    def __deepcopy__(self, memo: object) -> Any:
        return self

    def __reduce__(self) -> Any:
        raise TypeError("cannot pickle 'weakref.ReferenceType' object")

    def __class_getitem__(cls, item: object) -> Any:
        return generic_alias(cls, item)


def lost_target(reference: ReferenceType) -> None:
    """The engine calls this once the object has gone."""
    callback, reference.__callback__ = reference.__callback__, None
    if callback is not None:
        callback(reference)


def _saved_state() -> Any:
    return _weak_links.links()


def _restore_state(links: list[Any]) -> None:
    for reference, target in zip(links[::2], links[1::2], strict=True):
        is_shared = type(reference) is ReferenceType and reference.__callback__ is None
        _weak_links.link(reference, target, is_shared, reference._is_prompt)
