"""`partialmethod`."""

from functools import partial

from _structure import generic_alias

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class partialmethod:
    """A method with some of its arguments filled in."""

    __class_getitem__ = classmethod(generic_alias)

    def __init__(self, func: Any, /, *args: Any, **keywords: Any) -> None:
        if not callable(func) and not hasattr(func, "__get__"):
            raise TypeError(f"{func!r} is not callable or a descriptor")
        self.func: Any = func
        # A partial of a partial merges their arguments, placeholders included. `print` is never called.
        inner = partial(print)
        if isinstance(func, partialmethod):
            self.func, inner = func.func, partial(print, *func.args, **func.keywords)
        merged = partial(inner, *args, **keywords)
        self.args: tuple[Any, ...] = merged.args
        self.keywords: dict[str, Any] = merged.keywords

    @property
    def __isabstractmethod__(self) -> bool:
        return getattr(self.func, "__isabstractmethod__", False)

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        bound = self.func.__get__(instance, owner) if hasattr(self.func, "__get__") else self.func
        if bound is not self.func:
            filled: Any = partial(bound, *self.args, **self.keywords)
            if hasattr(bound, "__self__"):
                filled.__self__ = bound.__self__
            return filled

        def method(receiver: Any, /, *args: Any, **keywords: Any) -> Any:
            return partial(self.func, receiver, *self.args, **self.keywords)(*args, **keywords)

        method.__isabstractmethod__ = self.__isabstractmethod__  # type: ignore[attr-defined]
        return method.__get__(instance, owner)

    def __repr__(self) -> str:
        shown = [*map(repr, (self.func, *self.args)), *[f"{key}={value!r}" for key, value in self.keywords.items()]]
        return f"{type(self).__module__}.{type(self).__qualname__}({', '.join(shown)})"
