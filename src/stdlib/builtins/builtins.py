"""The builtins as a package has them."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    def _native_builtins() -> dict[str, Any]: ...


def open(*args: Any, **kwargs: Any) -> Any:
    import _file_objects

    return _file_objects.open(*args, **kwargs)


def input(prompt: object = "", /) -> Any:
    import sys

    print(prompt, end="")
    if not (line := sys.stdin.readline()):
        raise EOFError("EOF when reading a line")
    return line.removesuffix("\n")


# What `exec` puts in its globals as `__builtins__`.
_table = _native_builtins() | {"open": open, "input": input, "True": True, "False": False, "None": None}
__all__ = list(_table)
_table["__name__"] = "builtins"


def __getattr__(name: str) -> Any:
    return _table[name]
