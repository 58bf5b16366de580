"""The headers of members, and the directory at the end of an archive."""

import struct
from binascii import crc32

from _zip_entries import HAS_DESCRIPTOR, IS_UTF_8, BadZipFile, LargeZipFile, ZipInfo

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LOCAL, _CENTRAL, _END = struct.Struct("<4s2B4HL2L2H"), struct.Struct("<4s4B4HL2L5H2L"), struct.Struct("<4s4H2LH")
_END_64, _LOCATOR = struct.Struct("<4sQ2H2L4Q"), struct.Struct("<4sLQL")
_LOCAL_MARK, _CENTRAL_MARK, _END_MARK, _END_64_MARK, _LOCATOR_MARK = (
    b"PK\3\4", b"PK\1\2", b"PK\5\6", b"PK\6\6", b"PK\6\7",
)  # fmt: skip
# In place of a size or an offset, it says that the number is in the extra field of ZIP64.
_ELSEWHERE = 0xFFFFFFFF
# The kinds of extra field.
_ZIP64, _UNICODE_PATH = 1, 0x7075
_ZIP64_VERSION, _LATEST_VERSION = 45, 63


def _extra_fields(extra: bytes) -> list[tuple[int, bytes]]:
    fields, at = [], 0
    while at + 4 <= len(extra):
        kind, length = struct.unpack_from("<2H", extra, at)
        if (at := at + 4 + length) > len(extra):
            raise BadZipFile(f"Corrupt extra field {kind:04x} (size={length})")
        fields.append((kind, extra[at - length : at]))
    return fields


def _extra_field(kind: int, content: bytes) -> bytes:
    return struct.pack("<2H", kind, len(content)) + content


def _wide_field(info: ZipInfo, numbers: list[int]) -> bytes:
    info.create_version = max(info.create_version, _ZIP64_VERSION)
    info.extract_version = max(info.extract_version, _ZIP64_VERSION)
    return _extra_field(_ZIP64, struct.pack(f"<{len(numbers)}Q", *numbers))


def _shared_fields(info: ZipInfo) -> tuple[int, ...]:
    """Those that both kinds of header have before the checksum."""
    year, month, day, hour, minute, second = info.date_time
    flags = info.flag_bits | IS_UTF_8 * (not info.filename.isascii())
    moment = hour << 11 | minute << 5 | second // 2, (year - 1980) << 9 | month << 5 | day
    return info.extract_version, info.reserved, flags, info.compress_type, *moment


def local_header(info: ZipInfo, is_wide: bool) -> bytes:
    name, extra = info.filename.encode(), info.extra
    checksum, *sizes = (0, 0, 0) if info.flag_bits & HAS_DESCRIPTOR else (info.CRC, info.compress_size, info.file_size)
    if is_wide:
        extra, sizes = extra + _wide_field(info, sizes[::-1]), [_ELSEWHERE] * 2
    return _LOCAL.pack(_LOCAL_MARK, *_shared_fields(info), checksum, *sizes, len(name), len(extra)) + name + extra


def descriptor(info: ZipInfo, is_wide: bool) -> bytes:
    """What follows a member whose header could not be written again."""
    return struct.pack("<4sL2Q" if is_wide else "<4s3L", b"PK\7\x08", info.CRC, info.compress_size, info.file_size)


def _central_header(info: ZipInfo, limit: int) -> bytes:
    name, extra, offset = info.filename.encode(), info.extra, info.header_offset
    sizes, wide = [info.compress_size, info.file_size], []
    if max(sizes) > limit:
        wide, sizes = sizes[::-1], [_ELSEWHERE] * 2
    if offset > limit:
        wide, offset = [*wide, offset], _ELSEWHERE
    if wide:
        others = [_extra_field(kind, content) for kind, content in _extra_fields(extra) if kind != _ZIP64]
        extra = b"".join([_wide_field(info, wide), *others])
    first = info.create_version, info.create_system, *_shared_fields(info), info.CRC, *sizes
    last = len(name), len(extra), len(info.comment), 0, info.internal_attr, info.external_attr, offset
    return _CENTRAL.pack(_CENTRAL_MARK, *first, *last) + name + extra + info.comment


def directory(infos: list[ZipInfo], offset: int, comment: bytes, limits: tuple[int, int], allows_zip64: bool) -> bytes:
    """`limits` has the largest size and the most members that do without ZIP64."""
    body, count, wide_end = b"".join([_central_header(info, limits[0]) for info in infos]), len(infos), b""
    if count > limits[1] or max(offset, len(body)) > limits[0]:
        if not allows_zip64:
            what = "Files count" if count > limits[1] else "Central directory offset"
            raise LargeZipFile(f"{what} would require ZIP64 extensions")
        versions = _ZIP64_VERSION, _ZIP64_VERSION
        wide_end = _END_64.pack(_END_64_MARK, _END_64.size - 12, *versions, 0, 0, count, count, len(body), offset)
        wide_end += _LOCATOR.pack(_LOCATOR_MARK, 0, offset + len(body), 1)
    count, place = min(count, 0xFFFF), (min(len(body), _ELSEWHERE), min(offset, _ELSEWHERE))
    return body + wide_end + _END.pack(_END_MARK, 0, 0, count, count, *place, len(comment)) + comment


def find_end(file: Any) -> tuple[int, int, int, bytes] | None:
    """Where the directory starts, its size, the bytes before the archive, and the comment."""
    file.seek(0, 2)
    start = max(file.tell() - 0x10000 - _END.size - _LOCATOR.size - _END_64.size, 0)
    file.seek(start)
    tail = file.read()
    at = tail.rfind(_END_MARK, 0, max(len(tail) - _END.size + len(_END_MARK), 0))
    if at < 0:
        return None
    *_, size, offset, length = _END.unpack_from(tail, at)
    comment, locator = tail[at + _END.size :][:length], at - _LOCATOR.size
    if locator >= 0 and tail.startswith(_LOCATOR_MARK, locator):
        _, disk, _, disks = _LOCATOR.unpack_from(tail, locator)
        if disk or disks > 1:
            raise BadZipFile("zipfiles that span multiple disks are not supported")
        if (at := tail.rfind(_END_64_MARK, 0, max(locator - _END_64.size + len(_END_64_MARK), 0))) < 0:
            raise BadZipFile("Zip64 end of central directory record not found")
        *_, size, offset = _END_64.unpack_from(tail, at)
    return start + at - size, size, start + at - size - offset, comment


def has_directory(file: Any) -> bool:
    if (end := find_end(file)) is None or end[0] < 0:
        return False
    file.seek(end[0])
    return end[1] == 0 or end[1] >= _CENTRAL.size and file.read(len(_CENTRAL_MARK)) == _CENTRAL_MARK


def _apply_extra(info: ZipInfo, written_name: bytes) -> None:
    for kind, content in _extra_fields(info.extra):
        for name in ("file_size", "compress_size", "header_offset") if kind == _ZIP64 else ():
            if getattr(info, name) == _ELSEWHERE:
                if len(content) < 8:
                    raise BadZipFile(f"Corrupt zip64 extra field. {name.replace('_', ' ').capitalize()} not found.")
                setattr(info, name, int.from_bytes(content[:8], "little"))
                content = content[8:]
        if kind == _UNICODE_PATH and len(content) < 5:
            raise BadZipFile("Corrupt unicode path extra field (0x7075)")
        if kind == _UNICODE_PATH and content[:5] == struct.pack("<BL", 1, crc32(written_name)):
            try:
                info.filename = content[5:].decode().partition("\0")[0] or info.filename
            except UnicodeDecodeError:
                raise BadZipFile("Corrupt unicode path extra field (0x7075): invalid utf-8 bytes") from None


def _name(written: bytes, flags: int, encoding: str | None) -> str:
    return written.decode("utf-8" if flags & IS_UTF_8 else encoding or "cp437")


def read_directory(file: Any, start: int, size: int, shift: int, encoding: str | None) -> list[ZipInfo]:
    if start < 0:
        raise BadZipFile("Bad offset for central directory")
    file.seek(start)
    data, infos, at = file.read(size), [], 0
    while at < size:
        if len(data) - at < _CENTRAL.size:
            raise BadZipFile("Truncated central directory")
        mark, *fields = _CENTRAL.unpack_from(data, at)
        if mark != _CENTRAL_MARK:
            raise BadZipFile("Bad magic number for central directory")
        at, texts = at + _CENTRAL.size, []
        for length in fields[11:14]:
            texts.append(data[at : at + length])
            at += length
        time, date = fields[6:8]
        moment = (date >> 9) + 1980, date >> 5 & 15, date & 31, time >> 11, time >> 5 & 63, (time & 31) * 2
        info = ZipInfo(_name(texts[0], fields[4], encoding), moment)
        info.create_version, info.create_system, info.extract_version, info.reserved = fields[:4]
        if info.extract_version > _LATEST_VERSION:
            raise NotImplementedError(f"zip file version {info.extract_version / 10:.1f}")
        info.flag_bits, info.compress_type = fields[4:6]
        info.CRC, info.compress_size, info.file_size = fields[8:11]
        info.volume, info.internal_attr, info.external_attr, info.header_offset = fields[14:]
        info.extra, info.comment = texts[1:]
        _apply_extra(info, texts[0])
        info.header_offset += shift
        infos.append(info)
    for info in sorted(infos, key=_offset_of)[::-1]:
        info._end_offset, start = start, info.header_offset
    return infos


def _offset_of(info: ZipInfo) -> int:
    return info.header_offset


def find_content(file: Any, info: ZipInfo, encoding: str | None) -> int:
    """Checks the member's own header, and gives the offset of what follows it."""
    file.seek(info.header_offset)
    if len(header := file.read(_LOCAL.size)) < _LOCAL.size:
        raise BadZipFile("Truncated file header")
    mark, _, _, flags, *_, name_length, extra_length = _LOCAL.unpack(header)
    if mark != _LOCAL_MARK:
        raise BadZipFile("Bad magic number for file header")
    if _name(name := file.read(name_length), flags, encoding) != info.orig_filename:
        raise BadZipFile(f"File name in directory {info.orig_filename!r} and header {name!r} differ.")
    start: int = info.header_offset + _LOCAL.size + name_length + extra_length
    if info._end_offset is not None and start + info.compress_size > info._end_offset:
        fault = f"Overlapped entries: {info.orig_filename!r} (possible zip bomb)"
        if info._end_offset != info.header_offset:
            raise BadZipFile(fault)
        from warnings import warn

        warn(fault, stacklevel=1)
    return start
