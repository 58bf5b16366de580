"""What only packages see in `sys`. It tells nothing of the host."""

from types import SimpleNamespace

import _sandbox

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [  # noqa: F822
    "__displayhook__", "__excepthook__", "_getframe", "_getframemodulename", "abiflags", "audit", "base_exec_prefix",
    "base_prefix", "builtin_module_names", "displayhook", "dont_write_bytecode", "excepthook", "exec_prefix",
    "executable", "flags", "getprofile", "gettrace", "implementation", "is_finalizing", "meta_path", "path_hooks",
    "path_importer_cache", "platlibdir", "prefix", "settrace", "warnoptions",
]  # fmt: skip

abiflags = executable = ""
prefix = base_prefix = exec_prefix = base_exec_prefix = "/"
platlibdir, dont_write_bytecode = "lib", True
builtin_module_names = ("builtins", "posix", "sys")
warnoptions: list[str] = []
path_hooks: list[object] = []
path_importer_cache: dict[str, object] = {}

_OFF = """bytes_warning context_aware_warnings debug dev_mode ignore_environment inspect interactive isolated no_site
no_user_site optimize quiet safe_path thread_inherit_context verbose warn_default_encoding"""
flags = SimpleNamespace(**dict.fromkeys(_OFF.split(), 0), dont_write_bytecode=1, hash_randomization=1, utf8_mode=1)


def _implementation() -> SimpleNamespace:
    from sys import hexversion, version_info

    return SimpleNamespace(name="interpretthis", cache_tag=None, version=version_info, hexversion=hexversion)


implementation = _implementation()


def __getattr__(name: str) -> Any:
    from _importer import meta_path

    return meta_path


def _getframe(depth: int = 0, /) -> Any:
    from _frames import at_depth

    if (frame := at_depth(depth)) is None:
        raise ValueError("call stack is not deep enough")
    return frame


def _getframemodulename(depth: int = 0) -> Any:
    from _frames import at_depth

    return (frame := at_depth(depth)) and frame.f_globals.get("__name__")


def displayhook(value: object, /) -> None:
    if value is not None:
        import builtins

        from _borrowed import assign

        print(repr(value))
        assign(builtins, "_", value)


def excepthook(kind: object, error: BaseException, traceback: object, /) -> None:
    _sandbox.write_stderr("".join(_sandbox.format_exception(error)))


__displayhook__, __excepthook__ = displayhook, excepthook


def audit(event: str, /, *args: object) -> None:
    """There are no hooks to tell."""


def gettrace() -> None:
    return None


def getprofile() -> None:
    return None


def settrace(function: object, /) -> None:
    if function is not None:
        _sandbox.unsupported("frames", "running code cannot be traced")


def is_finalizing() -> bool:
    return False
