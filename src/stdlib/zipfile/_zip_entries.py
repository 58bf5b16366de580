"""What is known of a member of a ZIP archive."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

ZIP_STORED, ZIP_DEFLATED, ZIP_BZIP2, ZIP_LZMA, ZIP_ZSTANDARD = 0, 8, 12, 14, 93
DEFAULT_VERSION = 20
# The bits of `flag_bits`.
IS_ENCRYPTED, HAS_DESCRIPTOR, IS_PATCH, IS_STRONGLY_ENCRYPTED, IS_UTF_8 = 1, 8, 0x20, 0x40, 0x800
METHODS = {ZIP_STORED: "store", ZIP_DEFLATED: "deflate", ZIP_BZIP2: "bzip2", ZIP_LZMA: "lzma", ZIP_ZSTANDARD: "zstd"}


class BadZipFile(Exception):
    pass


class LargeZipFile(Exception):
    pass


class ZipInfo:
    # Where the next member or the directory starts, if this one was read from an archive.
    _end_offset: int | None = None

    def __init__(self, filename: str = "NoName", date_time: Any = (1980, 1, 1, 0, 0, 0)) -> None:
        if date_time[0] < 1980:
            raise ValueError("ZIP does not support timestamps before 1980")
        self.orig_filename, self.filename, self.date_time = filename, filename.partition("\0")[0], date_time
        self.compress_type, self.comment, self.extra = ZIP_STORED, b"", b""
        self.compress_level: int | None = None
        self.create_system, self.create_version, self.extract_version = 3, DEFAULT_VERSION, DEFAULT_VERSION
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
