"""What the readers of `gzip` and `zipfile` share."""

import io

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

CHUNK = 1 << 16


class Unpacker(io.RawIOBase):
    """A stream that can only be read forwards. To seek backwards it starts again."""

    position = 0

    def _rewind(self) -> None:
        raise NotImplementedError

    def _unpack(self, size: int) -> bytes:
        """At most `size` bytes, and none only at the end."""
        raise NotImplementedError

    def read(self, size: int | None = -1, /) -> bytes:
        if size is None or size < 0:
            return self.readall()
        data = self._unpack(min(size, 1 << 62)) if size else b""
        self.position += len(data)
        return data

    def readall(self) -> bytes:
        pieces = []
        while piece := self.read(16 * CHUNK):
            pieces.append(piece)
        return b"".join(pieces)

    def readinto(self, buffer: Any, /) -> int:
        data = self.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def tell(self) -> int:
        return self.position

    def seek(self, offset: int, whence: int = 0, /) -> int:
        while whence == io.SEEK_END and self.read(CHUNK):
            pass
        target = offset if whence == io.SEEK_SET else self.position + offset
        if target < self.position:
            self._rewind()
            self.position = 0
        while self.position < target and self.read(min(target - self.position, CHUNK)):
            pass
        return self.position
