"""The records that describe the members of a ZIP archive."""

import struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

ZIP_STORED, ZIP_DEFLATED, ZIP_BZIP2, ZIP_LZMA, ZIP_ZSTANDARD = 0, 8, 12, 14, 93

LOCAL, CENTRAL, END = struct.Struct("<4s2B4HL2L2H"), struct.Struct("<4s4B4HL2L5H2L"), struct.Struct("<4s4H2LH")
_END_64, _LOCATOR_BYTES = struct.Struct("<4sQ2H2L4Q"), 20
LOCAL_MARK, _CENTRAL_MARK, _END_MARK = b"PK\3\4", b"PK\1\2", b"PK\5\6"
_IS_UTF_8, _TOO_LARGE = 0x800, 0xFFFFFFFF
METHODS = {ZIP_STORED: "store", ZIP_DEFLATED: "deflate", ZIP_BZIP2: "bzip2", ZIP_LZMA: "lzma", ZIP_ZSTANDARD: "zstd"}


class BadZipFile(Exception):
    pass


class LargeZipFile(Exception):
    pass


class ZipInfo:
    def __init__(self, filename: str = "NoName", date_time: Any = (1980, 1, 1, 0, 0, 0)) -> None:
        if date_time[0] < 1980:
            raise ValueError("ZIP does not support timestamps before 1980")
        self.orig_filename, self.filename, self.date_time = filename, filename.partition("\0")[0], date_time
        self.compress_type, self.comment, self.extra = ZIP_STORED, b"", b""
        self.compress_level: int | None = None
        self.create_system, self.create_version, self.extract_version = 3, 20, 20
        self.reserved = self.flag_bits = self.volume = self.internal_attr = self.external_attr = 0
        self.compress_size = self.file_size = self.CRC = self.header_offset = 0

    @classmethod
    def from_file(cls, filename: Any, arcname: Any = None, *, strict_timestamps: bool = True) -> ZipInfo:
        import os
        import time

        status, is_directory = os.stat(filename), os.path.isdir(filename)
        moment = tuple(time.localtime(status.st_mtime)[:6])
        if not strict_timestamps:
            moment = min(max(moment, (1980, 1, 1, 0, 0, 0)), (2107, 12, 31, 23, 59, 59))
        info = cls(os.path.normpath(filename if arcname is None else arcname).lstrip("/") + "/" * is_directory, moment)
        info.external_attr = (status.st_mode & 0xFFFF) << 16 | 0x10 * is_directory
        info.file_size = 0 if is_directory else status.st_size
        return info

    def is_dir(self) -> bool:
        return self.filename.endswith("/")

    def __repr__(self) -> str:
        from stat import filemode

        mode, rest = divmod(self.external_attr, 1 << 16)
        has_size = not self.is_dir() or self.file_size
        is_packed = self.compress_type != ZIP_STORED or self.file_size != self.compress_size
        parts = [f"filename={self.filename!r}"]
        parts += [f"compress_type={METHODS.get(self.compress_type, self.compress_type)}"] * bool(self.compress_type)
        parts += [f"filemode={filemode(mode)!r}"] * bool(mode) + [f"external_attr={rest:#x}"] * bool(rest)
        parts += [f"file_size={self.file_size}"] * bool(has_size)
        parts += [f"compress_size={self.compress_size}"] * bool((not self.is_dir() or self.compress_size) and is_packed)
        return f"<{type(self).__name__} {' '.join(parts)}>"


def _common(info: ZipInfo) -> tuple[bytes, tuple[int, ...]]:
    """The name, and the fields that both kinds of header have."""
    year, month, day, hour, minute, second = info.date_time
    name, flags = info.filename.encode(), info.flag_bits | _IS_UTF_8 * (not info.filename.isascii())
    moment = hour << 11 | minute << 5 | second // 2, (year - 1980) << 9 | month << 5 | day
    if max(info.file_size, info.header_offset) >= 1 << 31:
        raise LargeZipFile("an archive that is written here must stay under 2 GiB")
    sizes = info.compress_size, info.file_size, len(name), len(info.extra)
    return name, (info.extract_version, info.reserved, flags, info.compress_type, *moment, info.CRC, *sizes)


def local_header(info: ZipInfo) -> bytes:
    name, fields = _common(info)
    return LOCAL.pack(LOCAL_MARK, *fields) + name + info.extra


def directory(infos: list[ZipInfo], offset: int, comment: bytes) -> bytes:
    if len(infos) > 0xFFFF:
        raise LargeZipFile("an archive that is written here can have at most 65,535 members")
    records = []
    for info in infos:
        name, fields = _common(info)
        last = len(info.comment), 0, info.internal_attr, info.external_attr, info.header_offset
        records += [CENTRAL.pack(_CENTRAL_MARK, info.create_version, info.create_system, *fields, *last)]
        records += [name, info.extra, info.comment]
    body = b"".join(records)
    return body + END.pack(_END_MARK, 0, 0, len(infos), len(infos), len(body), offset, len(comment)) + comment


def find_end(file: Any) -> tuple[int, int, int, bytes] | None:
    """Where the directory starts, its size, the bytes before the archive, and the comment."""
    file.seek(0, 2)
    start = max(file.tell() - 0x10000 - END.size - _LOCATOR_BYTES - _END_64.size, 0)
    file.seek(start)
    tail = file.read()
    at = tail.rfind(_END_MARK, 0, max(len(tail) - END.size + len(_END_MARK), 0))
    if at < 0:
        return None
    *_, size, offset, length = END.unpack_from(tail, at)
    comment, wide = tail[at + END.size :][:length], at - _LOCATOR_BYTES - _END_64.size
    if wide >= 0 and tail.startswith(b"PK\6\7", at - _LOCATOR_BYTES) and tail.startswith(b"PK\6\6", wide):
        (*_, size, offset), at = _END_64.unpack_from(tail, wide), wide
    return start + at - size, size, start + at - size - offset, comment


def _widen(info: ZipInfo) -> None:
    """Takes the sizes that did not fit from the extra fields."""
    at = 0
    while at + 4 <= len(info.extra):
        kind, length = struct.unpack_from("<2H", info.extra, at)
        field = info.extra[at + 4 : at + 4 + length]
        if len(field) < length:
            raise BadZipFile(f"Corrupt extra field {kind:04x} (size={length})")
        for name in ("file_size", "compress_size", "header_offset") if kind == 1 else ():
            if getattr(info, name) == _TOO_LARGE:
                setattr(info, name, int.from_bytes(field[:8], "little"))
                field = field[8:]
        at += 4 + length


def read_directory(data: bytes, shift: int, encoding: str | None) -> list[ZipInfo]:
    infos, at = [], 0
    while at < len(data):
        if len(data) - at < CENTRAL.size:
            raise BadZipFile("Truncated central directory")
        mark, *fields = CENTRAL.unpack_from(data, at)
        if mark != _CENTRAL_MARK:
            raise BadZipFile("Bad magic number for central directory")
        at, texts = at + CENTRAL.size, []
        for length in fields[11:14]:
            texts.append(data[at : at + length])
            at += length
        time, date = fields[6:8]
        moment = (date >> 9) + 1980, date >> 5 & 15, date & 31, time >> 11, time >> 5 & 63, (time & 31) * 2
        info = ZipInfo(texts[0].decode("utf-8" if fields[4] & _IS_UTF_8 else encoding or "cp437"), moment)
        info.create_version, info.create_system, info.extract_version, info.reserved = fields[:4]
        info.flag_bits, info.compress_type = fields[4:6]
        info.CRC, info.compress_size, info.file_size = fields[8:11]
        info.volume, info.internal_attr, info.external_attr, info.header_offset = fields[14:]
        info.extra, info.comment = texts[1:]
        _widen(info)
        info.header_offset += shift
        infos.append(info)
    return infos
