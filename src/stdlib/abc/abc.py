"""Abstract base classes."""

import _sandbox

__all__ = [
    "ABC", "ABCMeta", "abstractclassmethod", "abstractmethod", "abstractproperty", "abstractstaticmethod",
    "get_cache_token", "update_abstractmethods",
]  # fmt: skip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Verdicts keep their classes alive, so only so many are remembered.
_MAX_VERDICTS = 256

_registrations = 0
# A checkpoint refers to the library's classes by name, so what was registered with them is saved apart.
_library_registrations: list[tuple[ABCMeta, type]] = []
_with_verdicts: list[ABCMeta] = []


def abstractmethod(funcobj: Any) -> Any:
    """Mark a method as one that subclasses must define before they can be instantiated."""
    funcobj.__isabstractmethod__ = True
    return funcobj


class abstractclassmethod(classmethod):  # type: ignore[type-arg]
    """The old spelling of `classmethod` over `abstractmethod`."""

    __isabstractmethod__ = True

    def __init__(self, callable: Any) -> None:
        super().__init__(abstractmethod(callable))


class abstractstaticmethod(staticmethod):  # type: ignore[type-arg]
    """The old spelling of `staticmethod` over `abstractmethod`."""

    __isabstractmethod__ = True

    def __init__(self, callable: Any) -> None:
        super().__init__(abstractmethod(callable))


class abstractproperty(property):
    """The old spelling of `property` over `abstractmethod`."""

    __isabstractmethod__ = True


def _abstract_names(cls: type, namespace: Any) -> frozenset[str]:
    names = [name for name, value in namespace.items() if getattr(value, "__isabstractmethod__", False)]
    for base in cls.__bases__:
        for name in getattr(base, "__abstractmethods__", ()):
            if getattr(getattr(cls, name, None), "__isabstractmethod__", False):
                names.append(name)
    return frozenset(names)


def _adopt_match_kind(subclass: Any, kind: int) -> None:
    """Let sequence or mapping patterns match a virtual subclass."""
    try:
        type.__setattr__(subclass, "__match_kind__", kind)
    except TypeError:
        pass  # A built-in class, which patterns know already.


class ABCMeta(type):
    """The metaclass of classes that have abstract methods or virtual subclasses."""

    _abc_registry: list[type]
    # Whether each class that this one was asked about counts as its subclass.
    _abc_verdicts: dict[type, bool]

    def __new__(mcls, name: str, bases: tuple[type, ...], namespace: dict[str, Any], /, **kwargs: Any) -> Any:
        # The library lists built-in subclasses in `_abc_registry`, which is cheaper than registering them.
        own = {"_abc_registry": [], **namespace, "_abc_verdicts": {}}
        cls = super().__new__(mcls, name, bases, own, **kwargs)
        cls.__abstractmethods__ = _abstract_names(cls, namespace)  # type: ignore[attr-defined]
        return cls

    def _abc_caches_clear(cls) -> None:
        """For a class that comes from a checkpoint, which holds no verdicts."""
        cls._abc_verdicts = {}

    def register(cls, subclass: Any) -> Any:
        """Make a class count as a subclass of this one, and return it."""
        global _registrations
        if not isinstance(subclass, type):
            raise TypeError("Can only register classes")
        if _is_subclass(subclass, cls):
            return subclass
        if _is_subclass(cls, subclass):
            raise RuntimeError("Refusing to create an inheritance cycle")
        cls._abc_registry.append(subclass)
        if _sandbox.is_library_class(cls):
            _library_registrations.append((cls, subclass))
        if kind := getattr(cls, "__match_kind__", 0):
            _adopt_match_kind(subclass, kind)
        _registrations += 1
        _forget_verdicts()
        return subclass

    def __instancecheck__(cls, instance: Any) -> bool:
        verdict = cls._abc_verdicts.get(type(instance))
        if verdict is None:
            verdict = cls.__subclasscheck__(type(instance))
        if verdict:
            return verdict
        # A proxy claims the class of what it stands for.
        claimed = instance.__class__
        return claimed is not type(instance) and cls.__subclasscheck__(claimed)

    def __subclasscheck__(cls, subclass: Any) -> bool:
        if not isinstance(subclass, type):
            raise TypeError("issubclass() arg 1 must be a class")
        verdicts = cls._abc_verdicts
        verdict = verdicts.get(subclass)
        if verdict is None:
            verdict = _judge(cls, subclass)
            if len(verdicts) >= _MAX_VERDICTS or len(_with_verdicts) >= _MAX_VERDICTS:
                _forget_verdicts()
            if not verdicts:
                _with_verdicts.append(cls)
            verdicts[subclass] = verdict
        return verdict


def _forget_verdicts() -> None:
    while _with_verdicts:
        _with_verdicts.pop()._abc_verdicts.clear()


def _judge(cls: ABCMeta, subclass: type) -> bool:
    verdict: Any = cls.__subclasshook__(subclass)
    if verdict is True or verdict is False:
        return verdict is True
    if verdict is not NotImplemented:
        raise AssertionError("__subclasshook__ must return either False, True, or NotImplemented")
    if cls in subclass.__mro__:
        return True
    return any(_is_subclass(subclass, other) for other in (*cls._abc_registry, *_sandbox.subclasses(cls)))


def _is_subclass(subclass: type, cls: Any) -> bool:
    """Like issubclass(), but a protocol that would refuse a script's question answers ours."""
    if getattr(cls, "_is_protocol", False):
        return ABCMeta.__subclasscheck__(cls, subclass)
    return issubclass(subclass, cls)


class ABC(metaclass=ABCMeta):  # noqa: B024
    """A base that gives its subclasses the metaclass ABCMeta."""

    __slots__ = ()


def get_cache_token() -> int:
    """A value that changes whenever a virtual subclass is registered."""
    return _registrations


def update_abstractmethods(cls: Any) -> Any:
    """Work out again which methods of a class are abstract, after some were added to it."""
    if hasattr(cls, "__abstractmethods__"):
        cls.__abstractmethods__ = _abstract_names(cls, cls.__dict__)
    return cls


def _saved_state() -> Any:
    return {"registrations": _library_registrations, "cache_token": _registrations}


def _restore_state(state: Any) -> None:
    global _registrations
    for abstract, subclass in state["registrations"]:
        abstract.register(subclass)
    _registrations = state["cache_token"]
