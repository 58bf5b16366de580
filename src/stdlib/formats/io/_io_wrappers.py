# mypy: disable-error-code="override"
"""Streams that wrap another. The other is in memory, so writes pass straight through."""

from io import BufferedIOBase, RawIOBase, StringIO, TextIOBase, UnsupportedOperation

from _sandbox import unsupported  # type: ignore[import-not-found]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "_io"
__all__ = [
    "open_code", "FileIO", "BufferedReader", "BufferedWriter", "BufferedRandom", "BufferedRWPair",
    "IncrementalNewlineDecoder", "TextIOWrapper",
]  # fmt: skip

_READ_SIZE = 8192

# What the encodings that begin with a byte order mark continue in.
_WITHOUT_MARK = {"utf8sig": "utf-8", "utf16": "utf-16-le", "utf32": "utf-32-le"}


def open_code(path: str) -> Any:
    unsupported("streams", "io.open_code() is not available")


class FileIO(RawIOBase):
    def __init__(self, *args: Any, **options: Any) -> None:
        unsupported("streams", "io.FileIO is not available")


class _Wrapper:
    """What a wrapper leaves to the stream inside it."""

    _inner: Any = None

    @property
    def _stream(self) -> Any:
        if self._inner is None:
            raise ValueError("underlying buffer has been detached")
        return self._inner

    def _require(self, ability: str, message: str) -> None:
        if self.closed:
            raise ValueError("I/O operation on closed file.")
        if not getattr(self, ability)():
            raise UnsupportedOperation(message)

    @property
    def closed(self) -> Any:
        return self._stream.closed

    @property
    def name(self) -> Any:
        return self._stream.name

    def close(self) -> None:
        self._stream.close()

    def flush(self) -> None:
        self._stream.flush()

    def readable(self) -> Any:
        return self._stream.readable()

    def writable(self) -> Any:
        return self._stream.writable()

    def seekable(self) -> Any:
        return self._stream.seekable()

    def detach(self) -> Any:
        self.flush()
        stream, self._inner = self._stream, None
        return stream


class _Buffered(_Wrapper, BufferedIOBase):
    _needs: tuple[str, ...] = ()

    def __init__(self, raw: Any, buffer_size: int = _READ_SIZE) -> None:
        for ability in self._needs:
            if not getattr(raw, ability)():
                raise UnsupportedOperation(f"File or stream is not {ability}.")
        if buffer_size <= 0:
            raise ValueError("buffer size must be strictly positive")
        self._inner = self._sink = raw
        self._size = buffer_size
        self._ahead = bytearray()

    @property
    def raw(self) -> Any:
        return self._inner

    def readable(self) -> bool:
        return "readable" in self._needs

    def writable(self) -> bool:
        return "writable" in self._needs

    def _fill(self) -> bool:
        self._require("readable", "read")
        more = self._stream.read(self._size)
        self._ahead += more or b""
        return bool(more)

    def _take(self, size: int | None) -> bytes:
        self._require("readable", "read")
        end = None if size is None or size < 0 else size
        taken = bytes(self._ahead[:end])
        del self._ahead[:end]
        return taken

    def _step_back(self) -> None:
        if self._ahead:
            self._stream.seek(-len(self._ahead), 1)
            self._ahead.clear()

    def peek(self, size: int = 0, /) -> bytes:
        if not self._ahead:
            self._fill()
        return bytes(self._ahead)

    def read(self, size: int | None = -1, /) -> bytes:
        while (size is None or size < 0 or len(self._ahead) < size) and self._fill():
            pass
        return self._take(size)

    def read1(self, size: int = -1, /) -> bytes:
        self.peek()
        return self._take(size)

    def readline(self, size: int | None = -1, /) -> bytes:
        searched = 0
        while not (end := self._ahead.find(b"\n", searched) + 1):
            end = searched = len(self._ahead)
            if (size is not None and 0 <= size <= end) or not self._fill():
                break
        return self._take(end if size is None or size < 0 else min(size, end))

    def write(self, data: Any, /) -> int:
        self._require("writable", "write")
        if self._sink is self._inner:
            self._step_back()
        rest = bytes(memoryview(data))
        length = len(rest)
        while rest:
            rest = rest[self._sink.write(rest) or len(rest) :]
        return length

    def tell(self) -> Any:
        return self._stream.tell() - len(self._ahead)

    def seek(self, target: int, whence: int = 0, /) -> Any:
        self._step_back()
        return self._stream.seek(target, whence)

    def truncate(self, pos: int | None = None, /) -> Any:
        self._require("writable", "truncate")
        self._step_back()
        return self._stream.truncate(pos)


class BufferedReader(_Buffered):
    _needs = ("readable",)


class BufferedWriter(_Buffered):
    _needs = ("writable",)


class BufferedRandom(_Buffered):
    _needs = ("seekable", "readable", "writable")


class BufferedRWPair(_Buffered):
    def __init__(self, reader: Any, writer: Any, buffer_size: int = _READ_SIZE, /) -> None:
        super().__init__(BufferedReader(reader).raw, buffer_size)
        self._sink, self._needs = BufferedWriter(writer).raw, ("readable", "writable")

    def seekable(self) -> bool:
        return False

    def close(self) -> None:
        self._sink.close()
        super().close()


class IncrementalNewlineDecoder:
    """Notes and optionally translates line breaks, holding back a carriage return until it knows what follows."""

    def __init__(self, decoder: Any, translate: bool, errors: str = "strict") -> None:
        self._decoder, self._translates = decoder, translate
        self._held = ""
        self._seen: set[str] = set()

    @property
    def newlines(self) -> str | tuple[str, ...] | None:
        seen = tuple([kind for kind in ("\r", "\n", "\r\n") if kind in self._seen])
        return seen[0] if len(seen) == 1 else seen or None

    def decode(self, input: Any, final: bool = False) -> str:
        text: str = self._held + (input if self._decoder is None else self._decoder.decode(input, final))
        self._held = "\r" if text.endswith("\r") and not final else ""
        text = text.removesuffix(self._held)
        singles = text.replace("\r\n", " ")
        self._seen.update([kind for kind, part in (("\r\n", text), ("\r", singles), ("\n", singles)) if kind in part])
        return text.replace("\r\n", "\n").replace("\r", "\n") if self._translates else text

    def getstate(self) -> tuple[bytes, int]:
        data, flags = (b"", 0) if self._decoder is None else self._decoder.getstate()
        return data, 2 * flags + len(self._held)

    def setstate(self, state: tuple[bytes, int], /) -> None:
        self._held = "\r" * (state[1] % 2)
        if self._decoder is not None:
            self._decoder.setstate((state[0], state[1] // 2))

    def reset(self) -> None:
        self._held, self._seen = "", set()
        if self._decoder is not None:
            self._decoder.reset()


class TextIOWrapper(_Wrapper, TextIOBase):
    """Text over a stream of bytes. The first read decodes all that is left of it."""

    # The base class's are read-only.
    encoding = errors = ""

    def __init__(
        self,
        buffer: Any,
        encoding: str | None = None,
        errors: str | None = None,
        newline: str | None = None,
        line_buffering: bool = False,
        write_through: bool = False,
    ) -> None:
        self._inner = buffer
        self._breaks = IncrementalNewlineDecoder(None, False)
        # What has been decoded, with its line breaks untranslated, and the position that it came from.
        self._text = StringIO()
        self._origin: int | None = None
        self._is_fresh = True
        self.line_buffering, self.write_through = bool(line_buffering), bool(write_through)
        self.reconfigure(encoding=encoding or "utf-8", errors=errors, newline=newline)

    def reconfigure(self, *, encoding: str | None = None, errors: str | None = None, **options: Any) -> None:
        if self._origin is not None and (encoding or errors or "newline" in options):
            raise UnsupportedOperation(
                "It is not possible to set the encoding or newline of stream after the first read"
            )
        if "newline" in options:
            if options["newline"] not in (None, "", "\n", "\r", "\r\n"):
                raise ValueError(f"illegal newline value: {options['newline']}")
            self._newline = options["newline"]
        if encoding is not None:
            self.encoding, self.errors = "utf-8" if encoding == "locale" else encoding, "strict"
            "a".encode(self.encoding)
        self.errors = errors or self.errors
        self.line_buffering = options.get("line_buffering", self.line_buffering)
        self.write_through = options.get("write_through", self.write_through)

    def __repr__(self) -> str:
        name = f" name={self.name!r}" if hasattr(self._inner, "name") else ""
        return f"<_io.TextIOWrapper{name} encoding={self.encoding!r}>"

    @property
    def buffer(self) -> Any:
        return self._inner

    @property
    def newlines(self) -> Any:
        return self._breaks.newlines

    def _position(self) -> int:
        return self._stream.tell() if self.seekable() else int(not self._is_fresh)

    def _codec(self, position: int) -> str:
        plain_name = self.encoding.lower().replace("-", "").replace("_", "")
        return _WITHOUT_MARK.get(plain_name, self.encoding) if position else self.encoding

    def _load(self) -> bool:
        self._require("readable", "not readable")
        position = self._position()
        data = self._stream.read()
        if data:
            text = data.decode(self._codec(position), self.errors)
            if not self._newline:
                self._breaks.decode(text, True)
            self._text, self._origin, self._is_fresh = StringIO(), position, False
            self._text.__setstate__((text, self._newline or "", 0, None))  # type: ignore[attr-defined]
        return bool(data)

    def _translated(self, text: str) -> str:
        return text.replace("\r\n", "\n").replace("\r", "\n") if self._newline is None else text

    def _read_with(self, method: Any, size: int) -> str:
        if self.closed:
            self._require("readable", "not readable")
        text: str = method(self._text, size)
        if not text and self._load():
            text = method(self._text, size)
        if self._newline is None and text.endswith("\r") and self._text.read(1) not in ("\n", ""):
            self._text.seek(self._text.tell() - 1)
        return self._translated(text)

    def read(self, size: int | None = -1, /) -> str:
        wanted = -1 if size is None else size
        text = self._read_with(StringIO.read, wanted)
        while len(text) < wanted and (more := self._read_with(StringIO.read, wanted - len(text))):
            text += more
        return text

    def readline(self, size: int = -1, /) -> str:
        return self._read_with(StringIO.readline, size)

    def write(self, text: str, /) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        self._require("writable", "not writable")
        translated = text.replace("\n", self._newline or "\n")
        self._stream.write(translated.encode(self._codec(self._position()), self.errors))
        self._text, self._origin, self._is_fresh = StringIO(), None, False
        return len(text)

    def tell(self) -> int:
        self._require("seekable", "underlying stream is not seekable")
        if self._origin is None:
            return self._position()
        consumed = self._text.getvalue()[: self._text.tell()]
        if self.errors != "strict":
            unsupported("streams", "TextIOWrapper.tell() after a read needs errors='strict'")
        return self._origin + len(consumed.encode(self._codec(self._origin)))

    def seek(self, cookie: int, whence: int = 0, /) -> Any:
        self._require("seekable", "underlying stream is not seekable")
        if whence in (1, 2) and cookie:
            raise UnsupportedOperation(f"can't do nonzero {'cur' if whence == 1 else 'end'}-relative seeks")
        if cookie < 0:
            raise ValueError(f"negative seek position {cookie}")
        position = self._stream.seek(self.tell()) if whence == 1 else self._stream.seek(cookie, whence)
        self._text, self._origin = StringIO(), None
        return position

    def truncate(self, pos: int | None = None, /) -> Any:
        return self._stream.truncate(pos)
