"""ZIP archives whose members are stored or deflated. A member is held in memory while it is read or written."""

import zlib

import _sandbox
from _zip_entries import (
    LOCAL,
    LOCAL_MARK,
    METHODS,
    ZIP_BZIP2,
    ZIP_DEFLATED,
    ZIP_LZMA,
    ZIP_STORED,
    ZIP_ZSTANDARD,
    BadZipFile,
    LargeZipFile,
    ZipInfo,
    directory,
    find_end,
    local_header,
    read_directory,
)
from _zip_streams import MemberWriter, ZipExtFile, unpacked

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "BadZipFile", "BadZipfile", "LargeZipFile", "ZIP_BZIP2", "ZIP_DEFLATED", "ZIP_LZMA", "ZIP_STORED", "ZIP_ZSTANDARD",
    "ZipExtFile", "ZipFile", "ZipInfo", "error", "is_zipfile",
]  # fmt: skip

BadZipfile = error = BadZipFile


def _is_path(file: object) -> bool:
    return isinstance(file, str) or hasattr(file, "__fspath__")


def _open(path: Any, mode: str) -> Any:
    from _file_objects import open

    return open(path, mode)


def _check_method(method: int) -> None:
    if method not in METHODS:
        raise NotImplementedError("That compression method is not supported")
    if method not in (ZIP_STORED, ZIP_DEFLATED):
        _sandbox.unsupported("compression", f"{METHODS[method]} is not available; only stored and deflated members are")


def is_zipfile(filename: Any) -> bool:
    try:
        if not _is_path(filename):
            position = filename.tell()
            found = find_end(filename)
            filename.seek(position)
            return found is not None
        with _open(filename, "rb") as file:
            return find_end(file) is not None
    except OSError:
        return False


class ZipFile:
    fp: Any = None

    def __init__(
        self,
        file: Any,
        mode: str = "r",
        compression: int = ZIP_STORED,
        allowZip64: bool = True,
        compresslevel: int | None = None,
        *,
        strict_timestamps: bool = True,
        metadata_encoding: str | None = None,
    ) -> None:
        if mode not in ("r", "w", "x", "a"):
            raise ValueError("ZipFile requires mode 'r', 'w', 'x', or 'a'")
        _check_method(compression)
        self.mode, self.compression, self.compresslevel = mode, compression, compresslevel
        self.comment, self.metadata_encoding, self.pwd = b"", metadata_encoding, None
        self.filelist: list[ZipInfo] = []
        self.NameToInfo: dict[str, ZipInfo] = {}
        self._owns_file, self._has_strict_times, self._is_writing = _is_path(file), strict_timestamps, False
        if self._owns_file:
            from os.path import exists

            opening = {"r": "rb", "w": "w+b", "x": "x+b"}.get(mode) or ("r+b" if exists(file) else "w+b")
            file = _open(file, opening)
        self.filename = getattr(file, "name", None)
        try:
            self.start_dir = self._read_directory(file) if mode in "ra" else _position(file)
        except BaseException:
            if self._owns_file:
                file.close()
            raise
        self.fp = file

    def _read_directory(self, file: Any) -> Any:
        """Gives where the next member would go."""
        if (end := find_end(file)) is None:
            if self.mode == "r":
                raise BadZipFile("File is not a zip file")
            return file.tell()
        start, size, shift, self.comment = end
        if start < 0:
            raise BadZipFile("Bad offset for central directory")
        file.seek(start)
        self.filelist = read_directory(file.read(size), shift, self.metadata_encoding)
        self.NameToInfo = {info.filename: info for info in self.filelist}
        return start

    def namelist(self) -> list[str]:
        return [info.filename for info in self.filelist]

    def infolist(self) -> list[ZipInfo]:
        return self.filelist

    def getinfo(self, name: str) -> ZipInfo:
        if name not in self.NameToInfo:
            raise KeyError(f"There is no item named {name!r} in the archive")
        return self.NameToInfo[name]

    def printdir(self, file: Any = None) -> None:
        print(f"{'File Name':46} {'Modified    ':>19} {'Size':>12}", file=file)
        for info in self.filelist:
            moment = "{}-{:02}-{:02} {:02}:{:02}:{:02}".format(*info.date_time)
            print(f"{info.filename:46} {moment} {info.file_size:12}", file=file)

    def setpassword(self, pwd: Any) -> None:
        self.pwd = pwd

    def read(self, name: Any, pwd: Any = None) -> bytes:
        if self.fp is None:
            raise ValueError("Attempt to use ZIP archive that was already closed")
        info = name if isinstance(name, ZipInfo) else self.getinfo(name)
        if info.flag_bits & 1:
            _sandbox.unsupported("compression", f"{info.filename!r} is encrypted, and cannot be read here")
        _check_method(info.compress_type)
        self.fp.seek(max(info.header_offset, 0))
        if len(header := self.fp.read(LOCAL.size)) < LOCAL.size:
            raise BadZipFile("Truncated file header")
        if not header.startswith(LOCAL_MARK):
            raise BadZipFile("Bad magic number for file header")
        self.fp.seek(sum(LOCAL.unpack(header)[-2:]), 1)
        return unpacked(info, self.fp.read(min(info.compress_size, 1 << 62)))

    def open(self, name: Any, mode: str = "r", pwd: Any = None, *, force_zip64: bool = False) -> Any:
        if mode not in ("r", "w"):
            raise ValueError('open() requires mode "r" or "w"')
        if mode == "r":
            return ZipExtFile(getattr(name, "filename", name), self.read(name))
        self._check_writable()
        self._is_writing = True
        return MemberWriter(self, name if isinstance(name, ZipInfo) else self._configured(ZipInfo(name), None, None))

    def testzip(self) -> str | None:
        for info in self.filelist:
            try:
                self.read(info)
            except BadZipFile:
                return info.filename
        return None

    def extract(self, member: Any, path: Any = None, pwd: Any = None) -> str:
        """A name cannot lead out of `path`."""
        import os

        info = member if isinstance(member, ZipInfo) else self.getinfo(member)
        names = [name for name in info.filename.split("/") if name not in ("", ".", "..")]
        if not names and not info.is_dir():
            raise ValueError("Empty filename.")
        target: str = os.path.normpath(os.path.join(os.getcwd() if path is None else path, *names))
        os.makedirs(target if info.is_dir() else os.path.dirname(target) or ".", exist_ok=True)
        if not info.is_dir():
            content = self.read(info)
            with _open(target, "wb") as file:
                file.write(content)
        return target

    def extractall(self, path: Any = None, members: Any = None, pwd: Any = None) -> None:
        for member in self.filelist if members is None else members:
            self.extract(member, path)

    def _check_writable(self) -> None:
        if self.fp is None:
            raise ValueError("Attempt to write to ZIP archive that was already closed")
        if self.mode == "r":
            raise ValueError("write() requires mode 'w', 'x', or 'a'")
        if self._is_writing:
            raise ValueError("Can't write to ZIP archive while an open writing handle exists.")

    def _configured(self, info: ZipInfo, method: int | None, level: int | None) -> ZipInfo:
        info.compress_type = self.compression if method is None else method
        info.compress_level = self.compresslevel if level is None else level
        return info

    def _add(self, info: ZipInfo, content: bytes) -> None:
        self._check_writable()
        _check_method(info.compress_type)
        if info.filename in self.NameToInfo:
            from warnings import warn

            warn(f"Duplicate name: {info.filename!r}", stacklevel=1)
        level = -1 if info.compress_level is None else info.compress_level
        data = zlib.compress(content, level, -zlib.MAX_WBITS) if info.compress_type == ZIP_DEFLATED else content
        info.CRC, info.file_size, info.compress_size = zlib.crc32(content), len(content), len(data)
        info.flag_bits, info.header_offset, info.external_attr = 0, self.start_dir, info.external_attr or 0o600 << 16
        self.start_dir += self._write_at_end(local_header(info) + data)
        self.filelist.append(info)
        self.NameToInfo[info.filename] = info

    def _write_at_end(self, data: bytes) -> int:
        if _position(self.fp, self.start_dir) != self.start_dir:
            self.fp.seek(self.start_dir)
        self.fp.write(data)
        return len(data)

    def writestr(self, zinfo_or_arcname: Any, data: Any, compress_type: Any = None, compresslevel: Any = None) -> None:
        info = zinfo_or_arcname
        if isinstance(info, ZipInfo):
            method = info.compress_type if compress_type is None else compress_type
            self._configured(info, method, info.compress_level if compresslevel is None else compresslevel)
        else:
            from time import localtime

            info = self._configured(ZipInfo(info, tuple(localtime()[:6])), compress_type, compresslevel)
            info.external_attr = 0o40775 << 16 | 0x10 if info.is_dir() else 0
        self._add(info, data.encode() if isinstance(data, str) else bytes(memoryview(data)))

    def write(self, filename: Any, arcname: Any = None, compress_type: Any = None, compresslevel: Any = None) -> None:
        self._check_writable()
        info = ZipInfo.from_file(filename, arcname, strict_timestamps=self._has_strict_times)
        if info.is_dir():
            return self._add(info, b"")
        with _open(filename, "rb") as file:
            return self._add(self._configured(info, compress_type, compresslevel), file.read())

    def mkdir(self, zinfo_or_directory_name: Any, mode: int = 0o777) -> None:
        info = zinfo_or_directory_name
        if not isinstance(info, ZipInfo):
            info = ZipInfo(info.removesuffix("/") + "/")
            info.external_attr = (0o40000 | mode) << 16 | 0x10
        self._add(info, b"")

    def close(self) -> None:
        if self._is_writing and self.fp is not None:
            raise ValueError("Can't close the ZIP file while there is an open writing handle on it.")
        if self.fp is None:
            return
        try:
            if self.mode != "r":
                self._write_at_end(directory(self.filelist, self.start_dir, self.comment))
                if self.mode == "a":
                    self.fp.truncate()
                self.fp.flush()
        finally:
            file, self.fp = self.fp, None
            if self._owns_file:
                file.close()

    def __enter__(self) -> ZipFile:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __del__(self) -> None:
        if self.fp is not None and not getattr(self.fp, "closed", False):
            self.close()

    def __repr__(self) -> str:
        source = f"filename={self.filename!r}" if self._owns_file else f"file={self.fp!r}"
        return f"<zipfile.ZipFile {'[closed]' if self.fp is None else f'{source} mode={self.mode!r}'}>"


def _position(file: Any, unknown: int = 0) -> Any:
    try:
        return file.tell()
    except AttributeError, OSError:
        return unknown
