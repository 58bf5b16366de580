"""Streams in memory. StringIO, BytesIO and the base classes are native; the rest loads on first use."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [  # noqa: F822
    "BlockingIOError", "open", "open_code", "IOBase", "RawIOBase", "FileIO", "BytesIO", "StringIO", "BufferedIOBase",
    "BufferedReader", "BufferedWriter", "BufferedRWPair", "BufferedRandom", "TextIOBase", "TextIOWrapper",
    "UnsupportedOperation", "SEEK_SET", "SEEK_CUR", "SEEK_END", "DEFAULT_BUFFER_SIZE", "text_encoding",
    "IncrementalNewlineDecoder", "Reader", "Writer",
]  # fmt: skip

SEEK_SET, SEEK_CUR, SEEK_END = 0, 1, 2
DEFAULT_BUFFER_SIZE = 131072


def text_encoding(encoding: str | None, stacklevel: int = 2, /) -> str:
    """The encoding to use. The sandbox's default is UTF-8."""
    return "utf-8" if encoding is None else encoding


def __getattr__(name: str) -> Any:
    if name == "BlockingIOError":
        return BlockingIOError
    if name == "open":
        import _sandbox

        if not _sandbox.in_package():
            return open
        import _file_objects

        return _file_objects.open
    if name in ("Reader", "Writer"):
        import _io_protocols

        return getattr(_io_protocols, name)
    if name in ("TextIOWrapper", "IncrementalNewlineDecoder"):
        import _io_text

        return getattr(_io_text, name)
    if name == "FileIO":
        import _files  # type: ignore[import-not-found]

        if _files.is_mounted():
            from _file_objects import FileIO

            return FileIO
    if name in __all__:
        import _io_wrappers

        return getattr(_io_wrappers, name)
    raise AttributeError(f"module 'io' has no attribute {name!r}")
