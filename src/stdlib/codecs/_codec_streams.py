"""Streams of text over streams of bytes."""

from codecs import _STREAMS, Codec, lookup  # type: ignore[attr-defined]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

__all__ = _STREAMS

_LINE_BYTES = 72


class _Wrapper:
    """What it lacks is the stream's."""

    stream: Any = None

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *exception: object) -> None:
        self.stream.close()

    def __reduce_ex__(self, protocol: object) -> Any:
        names = {"DecodingReader": "StreamReader", "EncodingWriter": "StreamWriter"}
        raise TypeError(f"can't serialize {names.get(type(self).__name__, type(self).__name__)}")


class StreamWriter(_Wrapper, Codec):
    def __init__(self, stream: Any, errors: str = "strict") -> None:
        self.stream, self.errors = stream, errors

    def write(self, object: Any) -> None:
        self.stream.write(self.encode(object, self.errors)[0])

    def writelines(self, list: Iterable[str]) -> None:
        self.write("".join(list))

    def reset(self) -> None:
        pass

    def seek(self, offset: int, whence: int = 0) -> None:
        self.stream.seek(offset, whence)
        if offset == whence == 0:
            self.reset()


class EncodingWriter(StreamWriter):
    def __init__(self, stream: Any, encoder: Any) -> None:
        super().__init__(stream, encoder.errors)
        self.encoder = encoder

    def encode(self, input: Any, errors: str = "strict") -> tuple[Any, int]:
        self.encoder.errors = errors
        return self.encoder.encode(input, self.encoder._name == "idna"), len(input)

    def reset(self) -> None:
        if self.encoder._name == "iso2022_jp":
            self.stream.write(self.encoder.encode("", True))
        self.encoder.reset()


class StreamReader(_Wrapper, Codec):
    def __init__(self, stream: Any, errors: str = "strict") -> None:
        self.stream, self.errors, self.bytebuffer, self.charbuffer = stream, errors, b"", ""

    def _load(self, size: int, stops_at_line: bool = False) -> bool:
        """Decodes about `size` more bytes, or all if that is negative. False at the end."""
        more = self.stream.read() if size < 0 else self.stream.read(size)
        if data := self.bytebuffer + more:
            try:
                text, length = self.decode(data, self.errors)
            except UnicodeDecodeError as error:
                # The lines before a fault can still be read.
                text, length = self.decode(data[: error.start], self.errors) if stops_at_line else ("", 0)
                if len(text.splitlines()) < 2:
                    raise
            self.bytebuffer, self.charbuffer = data[length:], self.charbuffer + text
        return bool(more)

    def _take(self, count: int) -> str:
        text, self.charbuffer = self.charbuffer[:count], self.charbuffer[count:]
        return text

    def read(self, size: int = -1, chars: int = -1, firstline: bool = False) -> str:
        chars = size if chars < 0 else chars
        while (chars < 0 or len(self.charbuffer) < chars) and self._load(size, firstline):
            pass
        return self._take(len(self.charbuffer) if chars < 0 else chars)

    def readline(self, size: int | None = None, keepends: bool = True) -> str:
        step, has_more = _LINE_BYTES if not size or size < 0 else size, True
        while True:
            line = (self.charbuffer.splitlines(keepends=True) or [""])[0]
            bare = (line.splitlines() or [""])[0]
            is_enough = size is not None and 0 < size <= len(line)
            # A line feed may be about to follow a carriage return.
            is_undecided = line == self.charbuffer and line.endswith("\r")
            if not has_more or (line != bare or is_enough) and not is_undecided:
                break
            has_more, step = self._load(step, True), step if size else 2 * step
        if size is not None and 0 < size <= len(bare):
            return self._take(size)
        self._take(len(line))
        return line if keepends else bare

    def readlines(self, sizehint: int | None = None, keepends: bool = True) -> list[str]:
        return self.read().splitlines(keepends)

    def reset(self) -> None:
        self.bytebuffer, self.charbuffer = b"", ""

    def seek(self, offset: int, whence: int = 0) -> None:
        self.stream.seek(offset, whence)
        self.reset()

    def __iter__(self) -> Any:
        return self

    def __next__(self) -> str:
        if line := self.readline():
            return line
        raise StopIteration


class DecodingReader(StreamReader):
    def __init__(self, stream: Any, decoder: Any) -> None:
        super().__init__(stream, decoder.errors)
        self.decoder = decoder

    def decode(self, input: Any, errors: str = "strict") -> tuple[Any, int]:
        decoder, state = self.decoder, self.decoder.getstate()
        decoder.errors = errors
        try:
            text = decoder.decode(input, decoder._name == "idna")
        except UnicodeError:
            decoder.setstate(state)
            raise
        if decoder._name == "iso2022_jp":
            return text, len(input)
        pending, decoder._pending = decoder._pending, b""
        return text, len(input) - len(pending)

    def _load(self, size: int, stops_at_line: bool = False) -> bool:
        has_more = super()._load(size, stops_at_line)
        if not has_more and self.bytebuffer and not self.decoder._name.startswith("utf"):
            self.charbuffer += self.decoder.decode(self.bytebuffer, True)
            self.bytebuffer = b""
        return has_more

    def reset(self) -> None:
        super().reset()
        self.decoder.reset()


class StreamReaderWriter(_Wrapper):
    encoding = "unknown"

    def __init__(self, stream: Any, Reader: Any, Writer: Any, errors: str = "strict") -> None:
        self.stream, self.errors = stream, errors
        self.reader, self.writer = Reader(stream, errors), Writer(stream, errors)

    def read(self, size: int = -1) -> Any:
        return self.reader.read(size)

    def readline(self, size: int | None = None, keepends: bool = True) -> Any:
        return self.reader.readline(size, keepends)

    def readlines(self, sizehint: int | None = None, keepends: bool = True) -> Any:
        return self.reader.readlines(sizehint, keepends)

    def write(self, data: Any) -> None:
        self.writer.write(data)

    def writelines(self, list: Iterable[str]) -> None:
        self.writer.writelines(list)

    def reset(self) -> None:
        self.reader.reset()
        self.writer.reset()

    def seek(self, offset: int, whence: int = 0) -> None:
        self.stream.seek(offset, whence)
        self.reader.reset()
        if offset == whence == 0:
            self.writer.reset()

    def __iter__(self) -> Any:
        return self

    def __next__(self) -> Any:
        return next(self.reader)


class StreamRecoder(_Wrapper):
    """Its user reads and writes bytes in one encoding, and the stream holds them in another."""

    data_encoding = file_encoding = "unknown"

    def __init__(self, stream: Any, encode: Any, decode: Any, Reader: Any, Writer: Any, errors: str = "strict") -> None:
        self.stream, self.encode, self.decode, self.errors = stream, encode, decode, errors
        self.reader, self.writer = Reader(stream, errors), Writer(stream, errors)

    def read(self, size: int = -1) -> Any:
        return self.encode(self.reader.read(size), self.errors)[0]

    def readline(self, size: int | None = None) -> Any:
        return self.encode(self.reader.readline(size), self.errors)[0]

    def readlines(self, sizehint: int | None = None) -> Any:
        return self.read().splitlines(keepends=True)

    def write(self, data: Any) -> None:
        self.writer.write(self.decode(data, self.errors)[0])

    def writelines(self, list: Iterable[bytes]) -> None:
        self.write(b"".join(list))

    def reset(self) -> None:
        self.reader.reset()
        self.writer.reset()

    def seek(self, offset: int, whence: int = 0) -> None:
        self.reader.seek(offset, whence)
        self.writer.seek(offset, whence)

    def __iter__(self) -> Any:
        return self

    def __next__(self) -> Any:
        return self.encode(next(self.reader), self.errors)[0]


def EncodedFile(file: Any, data_encoding: str, file_encoding: str | None = None, errors: str = "strict") -> Any:
    outer, inner = lookup(data_encoding), lookup(file_encoding or data_encoding)
    recoder = StreamRecoder(file, outer.encode, outer.decode, inner.streamreader, inner.streamwriter, errors)
    recoder.data_encoding, recoder.file_encoding = data_encoding, file_encoding or data_encoding
    return recoder


def open(filename: Any, mode: str = "r", encoding: Any = None, errors: str = "strict", buffering: int = -1) -> Any:
    import _file_objects

    if encoding is None:
        return _file_objects.open(filename, mode, buffering)
    codec, file = lookup(encoding), _file_objects.open(filename, mode if "b" in mode else mode + "b", buffering)
    stream = StreamReaderWriter(file, codec.streamreader, codec.streamwriter, errors)
    stream.encoding = encoding
    return stream
