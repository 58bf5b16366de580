"""ZIP archives whose members are stored or deflated."""

import _sandbox
from _zip_directory import directory, find_content, find_end, has_directory, local_header, read_directory
from _zip_entries import (
    DEFAULT_VERSION,
    HAS_DESCRIPTOR,
    IS_ENCRYPTED,
    IS_PATCH,
    IS_STRONGLY_ENCRYPTED,
    METHODS,
    ZIP_BZIP2,
    ZIP_DEFLATED,
    ZIP_LZMA,
    ZIP_STORED,
    ZIP_ZSTANDARD,
    BadZipFile,
    LargeZipFile,
    ZipInfo,
)
from _zip_streams import Content, MemberWriter, ZipExtFile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "BadZipFile", "BadZipfile", "DEFAULT_VERSION", "LargeZipFile", "ZIP64_LIMIT", "ZIP_BZIP2", "ZIP_DEFLATED",
    "ZIP_FILECOUNT_LIMIT", "ZIP_LZMA", "ZIP_MAX_COMMENT", "ZIP_STORED", "ZIP_ZSTANDARD", "ZipExtFile", "ZipFile",
    "ZipInfo", "error", "is_zipfile",
]  # fmt: skip
__all__ += ["Path"]  # noqa: F822

BadZipfile = error = BadZipFile
ZIP64_LIMIT, ZIP_FILECOUNT_LIMIT, ZIP_MAX_COMMENT = (1 << 31) - 1, 0xFFFF, 0xFFFF

_COPIED_BYTES = 1 << 20


def __getattr__(name: str) -> object:
    from _zip_paths import Path

    return Path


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


def _check_password(pwd: object) -> None:
    if pwd and not isinstance(pwd, bytes):
        raise TypeError(f"pwd: expected bytes, got {type(pwd).__name__}")


def _warn(message: str) -> None:
    from warnings import warn

    warn(message, stacklevel=1)


def _copy(source: Any, target: Any) -> None:
    while piece := source.read(_COPIED_BYTES):
        target.write(piece)


def _position(file: Any) -> int | None:
    """None if it cannot seek."""
    try:
        file.seek(position := file.tell())
    except AttributeError, OSError:
        return None
    return position  # type: ignore[no-any-return]


def is_zipfile(filename: Any) -> bool:
    try:
        if not hasattr(filename, "read"):
            with _open(filename, "rb") as file:
                return has_directory(file)
        position = filename.tell()
        found = has_directory(filename)
        filename.seek(position)
        return found
    except OSError, BadZipFile:
        return False


class ZipFile:
    fp: Any = None
    # For `Path`: how many members there were, and the names of those and of their directories.
    _paths: Any = None, None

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
        if metadata_encoding and mode != "r":
            raise ValueError("metadata_encoding is only supported for reading files")
        _check_method(compression)
        self.mode, self.compression, self.compresslevel = mode, compression, compresslevel
        self.debug, self.metadata_encoding, self.pwd = 0, metadata_encoding, None
        self.filelist: list[ZipInfo] = []
        self.NameToInfo: dict[str, ZipInfo] = {}
        self._owns_file, self._has_strict_times, self._allows_zip64 = _is_path(file), strict_timestamps, allowZip64
        self._comment, self._users, self._is_writing, self._is_changed = b"", 1, False, mode in "wx"
        if self._owns_file:
            from os.path import exists

            opening = {"r": "rb", "w": "w+b", "x": "x+b"}.get(mode) or ("r+b" if exists(file) else "w+b")
            file = _open(file if isinstance(file, str) else file.__fspath__(), opening)
        self.filename = getattr(file, "name", None)
        try:
            position = self._read_directory(file) if mode in "ra" else _position(file)
        except BaseException:
            self._let_go(file)
            raise
        self.fp, self.start_dir, self._can_seek = file, position or 0, position is not None

    def _read_directory(self, file: Any) -> Any:
        """Gives where the next member would go."""
        try:
            try:
                end = find_end(file)
            except OSError:
                end = None
            if end is None:
                raise BadZipFile("File is not a zip file")
            self.filelist = read_directory(file, *end[:3], self.metadata_encoding)
        except BadZipFile:
            if self.mode == "r":
                raise
            self._is_changed = True
            file.seek(0, 2)
            return file.tell()
        self.NameToInfo, self._comment = {info.filename: info for info in self.filelist}, end[3]
        return end[0]

    def _let_go(self, file: Any) -> None:
        self._users -= 1
        if self._owns_file and not self._users:
            file.close()

    @property
    def comment(self) -> bytes:
        return self._comment

    @comment.setter
    def comment(self, comment: bytes) -> None:
        if not isinstance(comment, bytes):
            raise TypeError(f"comment: expected bytes, got {type(comment).__name__}")
        if len(comment) > ZIP_MAX_COMMENT:
            _warn(f"Archive comment is too long; truncating to {ZIP_MAX_COMMENT} bytes")
        self._comment, self._is_changed = comment[:ZIP_MAX_COMMENT], True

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
        _check_password(pwd)
        self.pwd = pwd or None

    def read(self, name: Any, pwd: Any = None) -> Any:
        with self.open(name, "r", pwd) as member:
            return member.read()

    def open(self, name: Any, mode: str = "r", pwd: Any = None, *, force_zip64: bool = False) -> Any:
        if mode not in ("r", "w"):
            raise ValueError('open() requires mode "r" or "w"')
        if pwd and mode == "w":
            raise ValueError("pwd is only supported for reading files")
        if self.fp is None:
            raise ValueError("Attempt to use ZIP archive that was already closed")
        if mode == "r":
            return self._reader(name if isinstance(name, ZipInfo) else self.getinfo(name), pwd or self.pwd)
        info = name if isinstance(name, ZipInfo) else self._configured(ZipInfo(name), None, None)
        return self._writer(info, force_zip64)

    def _reader(self, info: ZipInfo, password: Any) -> ZipExtFile:
        if self._is_writing:
            raise ValueError(
                "Can't read from the ZIP file while there is an open writing handle on it. "
                "Close the writing handle before trying to read."
            )
        start, is_encrypted = find_content(self.fp, info, self.metadata_encoding), info.flag_bits & IS_ENCRYPTED
        if info.flag_bits & IS_PATCH:
            raise NotImplementedError("compressed patched data (flag bit 5)")
        if info.flag_bits & IS_STRONGLY_ENCRYPTED:
            raise NotImplementedError("strong encryption (flag bit 6)")
        if is_encrypted:
            _check_password(password)
            if not password:
                raise RuntimeError(f"File {info.filename!r} is encrypted, password required for extraction")
        _check_method(info.compress_type)
        return ZipExtFile(self, Content(self.fp, start, info, password if is_encrypted else None))

    def testzip(self) -> str | None:
        for info in self.filelist:
            try:
                with self.open(info.filename) as member:
                    member.seek(0, 2)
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
            with self.open(info, pwd=pwd) as source, _open(target, "wb") as file:
                _copy(source, file)
        return target

    def extractall(self, path: Any = None, members: Any = None, pwd: Any = None) -> None:
        for member in self.filelist if members is None else members:
            self.extract(member, path, pwd)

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

    def _admit(self, info: ZipInfo) -> None:
        """Checks a new member, and gives it its place."""
        self._check_writable()
        _check_method(info.compress_type)
        if info.filename in self.NameToInfo:
            _warn(f"Duplicate name: {info.filename!r}")
        if not self._allows_zip64 and len(self.filelist) >= ZIP_FILECOUNT_LIMIT:
            raise LargeZipFile("Files count would require ZIP64 extensions")
        if not self._allows_zip64 and self.start_dir > ZIP64_LIMIT:
            raise LargeZipFile("Zipfile size would require ZIP64 extensions")
        info.header_offset, info._end_offset, self._is_changed = self.start_dir, None, True

    def _writer(self, info: ZipInfo, force_zip64: bool) -> MemberWriter:
        if force_zip64 and not self._allows_zip64:
            raise ValueError("force_zip64 is True, but allowZip64 was False when opening the ZIP file.")
        # Deflating can make data a little larger.
        is_wide = force_zip64 or info.file_size * 1.05 > ZIP64_LIMIT
        if is_wide and not self._allows_zip64:
            raise LargeZipFile("Filesize would require ZIP64 extensions")
        self._admit(info)
        info.flag_bits, info.external_attr = HAS_DESCRIPTOR * (not self._can_seek), info.external_attr or 0o600 << 16
        return MemberWriter(self, info, None if is_wide else ZIP64_LIMIT)

    def _append(self, data: bytes) -> None:
        if self._can_seek:
            self.fp.seek(self.start_dir)
        self.fp.write(data)
        self.start_dir += len(data)

    def _list(self, info: ZipInfo) -> None:
        self.filelist.append(info)
        self.NameToInfo[info.filename] = info

    def _give_up(self, info: ZipInfo) -> None:
        """What comes next overwrites a member that could not be finished."""
        if self._can_seek:
            self.start_dir = info.header_offset

    def writestr(self, zinfo_or_arcname: Any, data: Any, compress_type: Any = None, compresslevel: Any = None) -> None:
        info = zinfo_or_arcname
        if isinstance(info, ZipInfo):
            method = info.compress_type if compress_type is None else compress_type
            self._configured(info, method, info.compress_level if compresslevel is None else compresslevel)
        else:
            from time import localtime

            info = self._configured(ZipInfo(info, tuple(localtime()[:6])), compress_type, compresslevel)
            info.external_attr = 0o40775 << 16 | 0x10 if info.is_dir() else 0
        self._check_writable()
        data = data.encode() if isinstance(data, str) else data
        info.file_size = len(data)
        with self.open(info, "w") as member:
            member.write(data)

    def write(self, filename: Any, arcname: Any = None, compress_type: Any = None, compresslevel: Any = None) -> None:
        self._check_writable()
        info = ZipInfo.from_file(filename, arcname, strict_timestamps=self._has_strict_times)
        if info.is_dir():
            self.mkdir(info)
            return
        self._configured(info, compress_type, compresslevel)
        with _open(filename, "rb") as file, self.open(info, "w") as member:
            _copy(file, member)

    def mkdir(self, zinfo_or_directory_name: Any, mode: int = 0o777) -> None:
        info = zinfo_or_directory_name
        if isinstance(info, str):
            info = ZipInfo(info.removesuffix("/") + "/")
            info.external_attr = ((0o40000 | mode) & 0xFFFF) << 16 | 0x10
        elif not isinstance(info, ZipInfo):
            raise TypeError("Expected type str or ZipInfo")
        elif not info.is_dir():
            raise ValueError("The given ZipInfo does not describe a directory")
        self._admit(info)
        self._append(local_header(info, False))
        self._list(info)

    def close(self) -> None:
        if self.fp is None:
            return
        if self._is_writing:
            raise ValueError(
                "Can't close the ZIP file while there is an open writing handle on it. "
                "Close the writing handle before closing the zip."
            )
        try:
            if self.mode != "r" and self._is_changed:
                start, limits = self.start_dir, (ZIP64_LIMIT, ZIP_FILECOUNT_LIMIT)
                self._append(directory(self.filelist, start, self._comment, limits, self._allows_zip64))
                self.start_dir = start
                if self.mode == "a":
                    self.fp.truncate()
                self.fp.flush()
        finally:
            file, self.fp = self.fp, None
            self._let_go(file)

    def __enter__(self) -> ZipFile:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __del__(self) -> None:
        if self.fp is not None and not self._is_writing and not getattr(self.fp, "closed", False):
            self.close()

    def __repr__(self) -> str:
        source = f"filename={self.filename!r}" if self._owns_file else f"file={self.fp!r}"
        return f"<zipfile.ZipFile {'[closed]' if self.fp is None else f'{source} mode={self.mode!r}'}>"
