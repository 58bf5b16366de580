"""The members of an archive, as streams."""

import io
import zlib

from _zip_entries import ZIP_DEFLATED, BadZipFile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def unpacked(info: Any, data: bytes) -> bytes:
    """It gives no more than the directory has promised."""
    if info.compress_type == ZIP_DEFLATED and info.file_size:
        data = zlib.decompressobj(-zlib.MAX_WBITS).decompress(data, min(info.file_size, 1 << 62))
    data = data[: info.file_size]
    if zlib.crc32(data) != info.CRC:
        raise BadZipFile(f"Bad CRC-32 for file {info.filename!r}")
    return data


class ZipExtFile(io.BytesIO):
    """All of a member, in memory."""

    mode = "rb"

    def __init__(self, name: str, content: bytes) -> None:
        super().__init__(content)
        self.name = name

    def writable(self) -> bool:
        return False

    def write(self, data: Any, /) -> int:
        raise io.UnsupportedOperation("write")

    def peek(self, n: int = 1) -> bytes:
        position = self.tell()
        data = self.read(max(n, 512))
        self.seek(position)
        return data

    def __repr__(self) -> str:
        return f"<zipfile.ZipExtFile {'[closed]' if self.closed else f'name={self.name!r}'}>"


class MemberWriter(io.BytesIO):
    """It hands its content to the archive when it is closed."""

    mode = "wb"

    def __init__(self, archive: Any, info: Any) -> None:
        super().__init__()
        self.archive, self.info, self.name = archive, info, info.filename

    def readable(self) -> bool:
        return False

    def seekable(self) -> bool:
        return False

    def close(self) -> None:
        if not self.closed:
            content = self.getvalue()
            super().close()
            self.archive._is_writing = False
            self.archive._add(self.info, content)
