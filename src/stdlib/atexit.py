"""For packages. An interpreter has no exit, so what is registered is never called."""

__all__ = ["register", "unregister"]


def register[T](func: T, /, *args: object, **kwargs: object) -> T:
    return func


def unregister(func: object, /) -> None:
    pass
