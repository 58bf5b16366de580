"""Standard error as a stream, for modules that take a `file` or `stream` argument."""

import _sandbox  # type: ignore[import-not-found]


class _StandardError:
    name = "<stderr>"

    def write(self, text: str) -> int:
        _sandbox.write_stderr(text)
        return len(text)

    def flush(self) -> None:
        pass


STDERR = _StandardError()
