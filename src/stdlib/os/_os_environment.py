"""`os.environ`. It starts empty, and nothing of it reaches the host."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise TypeError(f"str expected, not {type(value).__name__}")
    return value


class _Environ(dict):  # type: ignore[type-arg]
    __slots__ = ()

    def __setitem__(self, key: Any, value: Any) -> None:
        super().__setitem__(_text(key), _text(value))

    def setdefault(self, key: Any, value: Any = None) -> Any:
        return super().setdefault(_text(key), _text(value))

    def update(self, other: Any = (), /, **more: Any) -> None:
        for key, value in dict(other, **more).items():
            self[key] = value

    def get(self, key: Any, default: Any = None) -> Any:
        return super().get(_text(key), default)

    def __repr__(self) -> str:
        return f"environ({dict(self)!r})"


environ = _Environ()


def getenv(key: str, default: Any = None) -> Any:
    return environ.get(key, default)


def _saved_state() -> dict[str, str]:
    return dict(environ)


def _restore_state(variables: dict[str, str]) -> None:
    environ.update(variables)
