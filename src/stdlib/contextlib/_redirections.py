"""Context managers that change a standard stream or the working directory for a while."""

import _sandbox
from _streams import STDERR, STDOUT, target_for

__all__ = ["chdir", "redirect_stderr", "redirect_stdout"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _Redirection:
    _descriptor: int

    def __init__(self, new_target: Any) -> None:
        self._target = new_target
        # One for each entry that has not been left; None is the host's own stream.
        self._displaced: list[Any] = []

    def __enter__(self) -> Any:
        self._displaced.append(_sandbox.swap_stream(self._descriptor, target_for(self._target)))
        return self._target

    def __exit__(self, *exc_info: Any) -> None:
        _sandbox.swap_stream(self._descriptor, self._displaced.pop())


class redirect_stdout(_Redirection):
    """Sends what is printed to another stream."""

    _descriptor = STDOUT


class redirect_stderr(_Redirection):
    """Sends warnings and other diagnostics to another stream."""

    _descriptor = STDERR


class chdir:
    """Changes the working directory of the workspace for a while."""

    def __init__(self, path: Any) -> None:
        import _files  # type: ignore[import-not-found]

        if not _files.is_mounted():
            _sandbox.unsupported("no-file-system", "there is no working directory to change")
        self.path = path
        self._old_cwd: list[str] = []

    def __enter__(self) -> None:
        import os

        previous = os.getcwd()
        os.chdir(self.path)
        self._old_cwd.append(previous)

    def __exit__(self, *exc_info: Any) -> None:
        import os

        os.chdir(self._old_cwd.pop())
