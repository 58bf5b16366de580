"""Standard output and standard error as stream objects, and what a script puts in their place."""

import _sandbox

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

STDOUT, STDERR = 1, 2


class StandardStream:
    """Writes to the host, whatever is redirected."""

    mode = "w"

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor

    @property
    def encoding(self) -> str:
        return "utf-8"

    @property
    def closed(self) -> bool:
        return False

    @property
    def name(self) -> str:
        return "<stdout>" if self._descriptor == STDOUT else "<stderr>"

    def write(self, text: str, /) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        _sandbox.write_direct(self._descriptor, text)
        return len(text)

    def writelines(self, lines: Iterable[str], /) -> None:
        for line in lines:
            self.write(line)

    def flush(self) -> None:
        pass

    def isatty(self) -> bool:
        return False

    def reconfigure(
        self,
        *,
        encoding: str | None = None,
        errors: str | None = None,
        newline: str | None = None,
        line_buffering: bool | None = None,
        write_through: bool | None = None,
    ) -> None:
        """Output is text, and is never buffered, so only what changes nothing is taken."""
        is_unicode = (encoding or "utf-8").lower().replace("_", "-") in ("utf-8", "utf8")
        if not is_unicode or newline not in (None, "", "\n"):
            _sandbox.unsupported("modules", "the encoding and the line ends of a standard stream cannot be changed")


class _Discard:
    """The engine's target while a stream is set to None. Scripts never see it."""

    def write(self, text: str) -> None:
        pass

    def flush(self) -> None:
        pass


DISCARD = _Discard()
# Standard output has its object in `sys`, since only scripts that may import that can hold it.
ORIGINAL_STDERR = StandardStream(STDERR)


def target_for(stream: Any) -> Any:
    """What the engine is to write to, for a script that has set a standard stream to this."""
    return DISCARD if stream is None else stream


def current_stderr() -> Any:
    """What `sys.stderr` is now, but an object that discards in place of None."""
    redirected = _sandbox.redirection(STDERR)
    return ORIGINAL_STDERR if redirected is None else redirected
