"""Functions and methods that choose an implementation by the class of an argument."""

from abc import get_cache_token
from functools import partial, update_wrapper

import _sandbox
from _aliases import Union
from _structure import generic_alias

__all__ = ["singledispatch", "singledispatchmethod"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MAX_REMEMBERED = 256


def _nearest(cls: type, registry: dict[type, Any]) -> type:
    """The registered class that is closest to `cls`. An ABC counts as a base of the class that first implements it."""
    virtual = [each for each in registry if each not in cls.__mro__ and issubclass(cls, each)]
    virtual = [each for each in virtual if not any(other is not each and issubclass(other, each) for other in virtual)]
    pending: list[type] = []
    for position, base in enumerate(cls.__mro__):
        # The abstract bases that a class names come before those it implements without naming them.
        if pending and not any(hasattr(later, "__abstractmethods__") for later in cls.__mro__[position:]):
            break
        if base in registry and not any(issubclass(each, base) for each in pending):
            return base
        for each in virtual:
            if issubclass(base, each) and not any(issubclass(parent, each) for parent in base.__bases__):
                pending.append(each)
    if len(pending) > 1:
        raise RuntimeError(f"Ambiguous dispatch: {pending[0]} or {pending[1]}")
    return pending[0] if pending else object


def _classes_of(hint: Any) -> tuple[type, ...]:
    """The classes that a class or a union stands for; nothing if it is anything else."""
    members = hint.__args__ if isinstance(hint, Union) else (hint,)
    return members if all(isinstance(member, type) for member in members) else ()


def _annotated_classes(function: Any) -> tuple[type, ...]:
    from typing import get_type_hints

    target = getattr(function, "__func__", function)
    if not getattr(target, "__annotations__", None):
        raise TypeError(
            f"Invalid first argument to `register()`: {function!r}. "
            "Use either `@register(some_class)` or plain `@register` on an annotated function."
        )
    name, hint = next(iter(get_type_hints(target).items()))
    if classes := _classes_of(hint):
        return classes
    problem = "not all arguments are classes" if isinstance(hint, Union) else "is not a class"
    raise TypeError(f"Invalid annotation for {name!r}. {hint!r} {problem}.")


class _Dispatcher:
    """The implementations of one generic function."""

    # What `dispatch` has found, which holds while no class is registered here or with an ABC.
    _chosen: dict[type, Any]
    _cache_token: object = None

    def __init__(self, default: Any) -> None:
        self.registry: dict[type, Any] = {object: default}

    def dispatch(self, cls: type) -> Any:
        if self._cache_token != get_cache_token() or len(self._chosen) > _MAX_REMEMBERED:
            self._cache_token, self._chosen = get_cache_token(), {}
        chosen = self._chosen
        if cls not in chosen:
            chosen[cls] = self.registry[_nearest(cls, self.registry)]
        return chosen[cls]

    def register(self, cls: Any, func: Any = None) -> Any:
        classes = _classes_of(cls)
        if func is None:
            if classes:
                return partial(self.register, cls)
            func, classes = cls, _annotated_classes(cls)
        elif not classes:
            raise TypeError(f"Invalid first argument to `register()`. {cls!r} is not a class or union type.")
        self.registry.update(dict.fromkeys(classes, func))
        self._cache_token = None
        return func


def singledispatch(func: Any) -> Any:
    """Make a function choose its implementation by the class of its first argument."""
    dispatcher = _Dispatcher(func)
    name = getattr(func, "__name__", "singledispatch function")

    def wrapper(*args: Any, **kwargs: Any) -> Any:
        if not args:
            raise TypeError(f"{name} requires at least 1 positional argument")
        return dispatcher.dispatch(type(args[0]))(*args, **kwargs)

    generic: Any = update_wrapper(wrapper, func)
    generic.register, generic.dispatch = dispatcher.register, dispatcher.dispatch
    generic.registry = _sandbox.TYPES["MappingProxyType"](dispatcher.registry)
    return generic


class singledispatchmethod:
    """A method that chooses its implementation by the class of the argument after `self`."""

    __class_getitem__ = classmethod(generic_alias)

    def __init__(self, func: Any) -> None:
        if not callable(func) and not hasattr(func, "__get__"):
            raise TypeError(f"{func!r} is not callable or a descriptor")
        self.func: Any = func
        self.dispatcher = singledispatch(func)

    def register(self, cls: Any, method: Any = None) -> Any:
        """Add the implementation for a class."""
        return self.dispatcher.register(cls, method)

    @property
    def __isabstractmethod__(self) -> bool:
        return getattr(self.func, "__isabstractmethod__", False)

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        def method(*args: Any, **kwargs: Any) -> Any:
            if not args:
                name = getattr(self.func, "__name__", "singledispatchmethod method")
                raise TypeError(f"{name} requires at least 1 positional argument")
            return self.dispatcher.dispatch(type(args[0])).__get__(instance, owner)(*args, **kwargs)

        bound = update_wrapper(method, getattr(self.func, "__func__", self.func))
        bound.register, bound.__isabstractmethod__ = self.register, self.__isabstractmethod__  # type: ignore[attr-defined]
        return bound

    def __repr__(self) -> str:
        name = getattr(self.func, "__qualname__", None) or getattr(self.func, "__name__", "?")
        return f"<single dispatch method descriptor {name}>"
