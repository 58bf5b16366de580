# mypy: disable-error-code="override"
"""Text over a stream of bytes."""

from io import StringIO, TextIOBase, UnsupportedOperation

from _codec_names import lookup as canonical_name  # type: ignore[import-not-found]
from _io_wrappers import Wrapper
from _lines import next_text_line
from _refusals import read_only, store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["IncrementalNewlineDecoder", "TextIOWrapper"]

_CHUNK_BYTES = 8192

# What an encoding with a byte order mark goes on as, after each mark. The first is the one that it writes.
_MARKS = {
    "utf-8-sig": ((b"\xef\xbb\xbf", "utf-8"),),
    "utf-16": ((b"\xff\xfe", "utf-16-le"), (b"\xfe\xff", "utf-16-be")),
    "utf-32": ((b"\xff\xfe\0\0", "utf-32-le"), (b"\0\0\xfe\xff", "utf-32-be")),
}


def _line_endings(newline: str | None) -> str | tuple[str, ...]:
    """What a whole line ends with, once it has been translated."""
    return ("\n", "\r") if newline == "" else newline or "\n"


def _whole_length(data: bytes, codec: str) -> int:
    """Where an unfinished last character starts, or else the end."""
    end = len(data)
    if codec == "utf-8":
        for count, lowest_lead in ((1, 0xC2), (2, 0xE0), (3, 0xF0)):
            if count <= end and not 0x80 <= data[-count] < 0xC0:
                return end - count if lowest_lead <= data[-count] < 0xF5 else end
    elif codec.startswith("utf-16"):
        end -= end % 2
        return end - 2 if end and 0xD8 <= data[end - (1 if codec.endswith("le") else 2)] < 0xDC else end
    elif codec.startswith("utf-32"):
        return end - end % 4
    elif codec not in ("ascii", "iso8859-1"):
        from _codec_pieces import whole_length

        return whole_length(data, codec)
    return end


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
        if "\r" not in text:
            self._held = ""
            if "\n" in text:
                self._seen.add("\n")
            return text
        self._held = "\r" if text.endswith("\r") and not final else ""
        text = text.removesuffix(self._held)
        pairs = text.count("\r\n")
        singles = (text.count("\r") - pairs, text.count("\n") - pairs)
        self._seen.update([kind for kind, count in zip(("\r", "\n", "\r\n"), (*singles, pairs), strict=True) if count])
        if self._translates:
            text = text.replace("\r\n", "\n") if pairs else text
            text = text.replace("\r", "\n") if singles[0] else text
        return text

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


class TextIOWrapper(Wrapper, TextIOBase):
    """Decodes a chunk at a time, and passes each write straight on."""

    encoding, errors, line_buffering, write_through = read_only(), read_only(), read_only(), read_only()
    # While this is set, a write needs only to be encoded and handed to it. Whatever could change that clears it.
    _sink: Any = None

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
        # Whether nothing has been read or written, for a stream that cannot tell its position.
        self._is_fresh = True
        self._forget()
        store(self, line_buffering=bool(line_buffering), write_through=bool(write_through))
        self._configure("TextIOWrapper", "utf-8" if encoding is None else encoding, errors, newline)

    def _forget(self) -> None:
        # The latest chunk, as it was read and as text, and the bytes after it that are not yet a character.
        self._chunk = self._pending = b""
        self._text = StringIO()
        # How many carriage returns were dropped from the chunk in translating its line breaks.
        self._lost_returns = 0
        self._sink = None
        self._is_iterating = False

    def reconfigure(
        self,
        *,
        encoding: str | None = None,
        errors: str | None = None,
        newline: Any = ...,
        line_buffering: bool | None = None,
        write_through: bool | None = None,
    ) -> None:
        if self._chunk and (encoding or errors or newline is not ...):
            raise UnsupportedOperation(
                "It is not possible to set the encoding or newline of stream after the first read"
            )
        self._configure("reconfigure", encoding, errors, newline)
        if line_buffering is not None:
            store(self, line_buffering=bool(line_buffering))
        if write_through is not None:
            store(self, write_through=bool(write_through))

    def _configure(self, caller: str, encoding: str | None, errors: str | None, newline: Any) -> None:
        """None leaves the encoding or the errors as they are, and `...` the newline."""
        if errors is not None and not isinstance(errors, str):
            raise TypeError(f"{caller}() argument 'errors' must be str or None, not {type(errors).__name__}")
        self._sink = None
        if newline is not ...:
            if newline not in (None, "", "\n", "\r", "\r\n"):
                raise ValueError(f"illegal newline value: {newline}")
            self._newline, self._endings = newline, _line_endings(newline)
            self._breaks = IncrementalNewlineDecoder(None, translate=newline is None)
        if encoding is not None:
            encoding = "utf-8" if encoding == "locale" else encoding
            # This refuses an unknown codec, and one that is not for text.
            "a".encode(encoding)
            store(self, encoding=encoding, errors="strict")
            self._look_up_codec()
            # What it reads after any mark. A mark that is read may change it.
            self._codec = self._written_codec
        if errors:
            store(self, errors=errors)

    def _look_up_codec(self) -> None:
        self._name = canonical_name(self.encoding)
        self._written_codec = _MARKS[self._name][0][1] if self._name in _MARKS else self._name

    def _restore(self) -> None:
        """Works out what a checkpoint does not hold."""
        self._look_up_codec()
        self._endings = _line_endings(self._newline)

    def __repr__(self) -> str:
        name = f" name={self.name!r}" if hasattr(self._inner, "name") else ""
        mode = f" mode={self.mode!r}" if hasattr(self, "mode") else ""
        return f"<_io.TextIOWrapper{name}{mode} encoding={self.encoding!r}>"

    @property
    def buffer(self) -> Any:
        return self._inner

    @property
    def newlines(self) -> Any:
        return self._breaks.newlines

    def close(self) -> None:
        self._forget()
        stream = self._stream
        try:
            if not stream.closed:
                stream.flush()
        finally:
            stream.close()

    def flush(self) -> None:
        if self.closed:
            raise ValueError("I/O operation on closed file.")
        self._is_iterating = False
        self._stream.flush()

    def detach(self) -> Any:
        self._forget()
        return super().detach()

    def _is_at_start(self) -> bool:
        return bool(self._stream.tell() == 0 if self.seekable() else self._is_fresh)

    def _after_mark(self, data: bytes, is_final: bool) -> bytes:
        for mark, codec in _MARKS[self._name]:
            if data.startswith(mark):
                self._codec = codec
                return data[len(mark) :]
        unit = len(_MARKS[self._name][0][0])
        if self._name != "utf-8-sig" and len(data) >= unit:
            # Any other fault in the data is reported first.
            data[: None if is_final else _whole_length(data, self._codec)].decode(self._name, self.errors)
            raise UnicodeDecodeError(self._name, data, 0, unit, "Stream does not start with BOM")
        return data

    def _load(self, size: int) -> bool:
        """Decodes about `size` more bytes, or all of them if it is negative. False at the end."""
        self._require("readable", "not readable")
        stream, self._sink = self._stream, None
        read = stream.read1 if size > 0 and hasattr(stream, "read1") else stream.read
        text, is_final = "", False
        while not text and not is_final:
            has_mark = self._name in _MARKS and self._is_at_start()
            data = read(size) if size > 0 else read()
            self._is_fresh, is_final = False, size < 0 or not data
            while has_mark and len(data) < 4 and (more := read(size)):
                data += more
            data = self._after_mark(data, is_final) if has_mark else self._pending + data if self._pending else data
            end = len(data)
            if not is_final:
                # A carriage return waits too, until it is known whether a line feed follows.
                end, carriage_return = _whole_length(data, self._codec), "\r".encode(self._codec)
                if self._newline not in ("\n", "\r") and data.endswith(carriage_return, 0, end):
                    end -= len(carriage_return)
            self._chunk, self._pending = (data, b"") if end == len(data) else (data[:end], data[end:])
            self._text = StringIO()
            text = self._chunk.decode(self._codec, self.errors)
        length = len(text)
        if not self._newline:
            text = self._breaks.decode(text, final=True)
        self._lost_returns = length - len(text)
        # Unlike the constructor, this does not translate the text.
        self._text.__setstate__((text, "\n" if self._newline is None else self._newline, 0, None))  # type: ignore[attr-defined]
        return bool(text)

    def read(self, size: int | None = -1, /) -> str:
        if size == 0 or self.closed:
            self._require("readable", "not readable")
        text = self._text.read(size)
        if size is None or size < 0:
            if self._load(-1):
                text += self._text.read()
            self._forget()
            return text
        while len(text) < size and self._load(max(size - len(text), _CHUNK_BYTES)):
            text += self._text.read(size - len(text))
        return text

    def _finish_line(self, line: str, size: int) -> str:
        if size == 0:
            self._require("readable", "not readable")
        while len(line) != size and not line.endswith(self._endings) and self._load(_CHUNK_BYTES):
            line += self._text.readline(size - len(line) if size >= 0 else -1)
        return line

    def readline(self, size: int = -1, /) -> str:
        line = self._text.readline(size)
        return line if line.endswith(self._endings) else self._finish_line(line, -1 if size is None else size)

    __next__ = next_text_line

    def _next_line(self) -> str:
        self._is_iterating = True
        line = self._text.readline()
        if line.endswith(self._endings) or (line := self._finish_line(line, -1)):
            return line
        self._is_iterating = False
        raise StopIteration

    def write(self, text: str, /) -> int:
        if self._sink is not None and type(text) is str:
            self._sink.write(text.encode(self._written_codec, self.errors))
            return len(text)
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        self._require("writable", "not writable")
        codec = self._name if self._name in _MARKS and self._is_at_start() else self._written_codec
        self._stream.write(str.replace(text, "\n", self._newline or "\n").encode(codec, self.errors))
        self._forget()
        self._is_fresh = False
        if self._newline in (None, "", "\n"):
            self._sink = getattr(self._inner, "_direct", None) or self._inner
        return len(text)

    def _bytes_for(self, count: int) -> int:
        """How much of the chunk its first `count` characters came from."""
        chunk, codec, text = self._chunk, self._codec, self._text.getvalue()
        if len(text) == len(chunk) and (self.errors == "strict" or chunk.isascii()):
            return count
        if codec in ("iso2022_jp", "idna") and 0 < count < len(text):
            from _sandbox import unsupported

            unsupported("codecs", f"tell() is not available in the midst of '{codec}' text")
        if count == len(text) and self.errors == "strict":
            return len(chunk)
        if self.errors == "strict" and self._lost_returns in (0, text.count("\n")):
            return len(text[:count].replace("\n", "\r\n" if self._lost_returns else "\n").encode(codec))
        from bisect import bisect_right

        def length_of(end: int) -> int:
            start = chunk[: _whole_length(chunk[:end], codec)].decode(codec, self.errors)
            return len(start) - (start.count("\r\n") if self._lost_returns else 0)

        return _whole_length(chunk[: bisect_right(range(len(chunk) + 1), count, key=length_of) - 1], codec)

    def tell(self) -> Any:
        """The offset in bytes, where CPython gives an opaque number."""
        self._require("seekable", "underlying stream is not seekable")
        if self._is_iterating:
            raise OSError("telling position disabled by next() call")
        unread = len(self._chunk) - self._bytes_for(self._text.tell()) if self._chunk else 0
        return self._stream.tell() - len(self._pending) - unread

    def seek(self, cookie: int, whence: int = 0, /) -> Any:
        self._require("seekable", "underlying stream is not seekable")
        if whence not in (0, 1, 2):
            raise ValueError(f"invalid whence ({whence}, should be 0, 1 or 2)")
        if whence and cookie:
            raise UnsupportedOperation(f"can't do nonzero {'cur' if whence == 1 else 'end'}-relative seeks")
        if cookie < 0:
            raise ValueError(f"negative seek position {cookie}")
        position = self._stream.seek(self.tell()) if whence == 1 else self._stream.seek(cookie, whence)
        self._forget()
        return position

    def truncate(self, pos: int | None = None, /) -> Any:
        self.flush()
        return self._stream.truncate(pos)
