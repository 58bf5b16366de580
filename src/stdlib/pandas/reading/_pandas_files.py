"""The files and streams that pandas reads and writes."""

import io
import os

from _pandas_support import unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_COMPRESSIONS = {".gz": "gzip", ".zip": "zip", ".bz2": "bz2", ".xz": "xz", ".zst": "zstd", ".tar": "tar"}


def is_path(value: Any) -> bool:
    return isinstance(value, (str, os.PathLike))


def check_local(storage_options: Any) -> None:
    if storage_options:
        raise ValueError("storage_options passed with file object or non-fsspec file path")


def _method(place: Any, compression: Any) -> tuple[Any, dict[str, Any]]:
    """How a file is compressed, and the options for that."""
    options = dict(compression) if isinstance(compression, dict) else {"method": compression}
    method = options.pop("method", None)
    if method == "infer":
        name = os.fspath(place).lower() if is_path(place) else ""
        method = "tar" if ".tar." in name else _COMPRESSIONS.get(os.path.splitext(name)[1])
    if method not in (None, "gzip", "zip"):
        raise unsupported(f"the compression {method!r}")
    return method, options


def _path(place: Any) -> str:
    path: str = os.fspath(place)
    if path.partition("://")[0] in ("http", "https", "ftp", "s3", "gs", "file") and "://" in path:
        raise unsupported("a URL in place of a file (get its text from a tool, and pass io.StringIO(text))")
    return path


def _open(path: Any, mode: str) -> Any:
    from _file_objects import open

    # Reading through a buffer would make another copy of the file.
    return open(_path(path), mode, 0 if mode == "rb" else -1)


def read_content(source: Any, compression: Any = None) -> Any:
    """All of a file or a stream, as text or bytes."""
    if is_path(source):
        with _open(source, "rb") as file:
            content = file.read()
    elif hasattr(source, "read"):
        content = source.read()
    else:
        raise ValueError(f"Invalid file path or buffer object type: {type(source)}")
    method = _method(source, compression)[0]
    if method == "gzip":
        import gzip

        return gzip.decompress(content)
    if method == "zip":
        import zipfile

        archive = zipfile.ZipFile(io.BytesIO(content))
        names = archive.namelist()
        if len(names) != 1:
            raise ValueError(
                f"Multiple files found in ZIP file. Only one file per ZIP: {names}"
                if names
                else f"Zero files found in ZIP file {source}"
            )
        return archive.read(names[0])
    return content


def _decoded(content: bytes, encoding: Any, errors: Any) -> str:
    if encoding is None:
        return str(content, "utf-8", errors or "strict")
    from codecs import getincrementaldecoder

    # As a stream does, this refuses UTF-16 that has no byte order mark.
    return str(getincrementaldecoder(encoding)(errors or "strict").decode(content, True))


def read_text(source: Any, encoding: Any = None, errors: Any = "strict", compression: Any = "infer") -> str:
    content = read_content(source, compression)
    return content if isinstance(content, str) else _decoded(content, encoding, errors)


def read_document(source: Any, encoding: Any, errors: Any, compression: Any) -> Any:
    """Like `read_text`, but plain UTF-8 is left as it is, which saves a copy of a long file."""
    content = read_content(source, compression)
    if isinstance(content, str):
        return content.removeprefix("\ufeff")
    is_plain = (encoding or "utf8").lower().replace("-", "").removesuffix("sig") == "utf8" and errors == "strict"
    # The first is no mark to the reader, and the second starts what stands in for a lone surrogate.
    if is_plain and b"\xff" not in content and b"\xf3\x9d" not in content:
        return content.removeprefix(b"\xef\xbb\xbf")
    return _decoded(content, encoding, errors).removeprefix("\ufeff")


def write_bytes(target: Any, content: bytes, mode: str = "w") -> None:
    if not is_path(target):
        target.write(content)
        return
    folder = os.path.dirname(_path(target))
    if folder and not os.path.isdir(folder):
        raise OSError(f"Cannot save file into a non-existent directory: '{folder}'")
    with _open(target, mode.replace("b", "").replace("t", "") + "b") as file:
        file.write(content)


def _is_binary(stream: Any, mode: str) -> bool:
    own = getattr(stream, "mode", mode)
    return isinstance(stream, (io.RawIOBase, io.BufferedIOBase)) or "b" in (own if isinstance(own, str) else mode)


def write_text(
    target: Any, text: str, mode: str = "w", encoding: Any = None, errors: str = "strict", compression: Any = None
) -> str | None:
    """Writes to a path or a stream. With neither, it gives the text."""
    if target is None:
        return text
    if not is_path(target):
        if not hasattr(target, "write"):
            raise ValueError(f"Invalid file path or buffer object type: {type(target)}")
        if not _is_binary(target, mode):
            target.write(text)
            return None
    content = text.encode(encoding or "utf-8", errors)
    if "a" in mode and is_path(target) and os.path.exists(target) and os.path.getsize(target):
        content = content.removeprefix("".encode(encoding or "utf-8"))
    method, options = _method(target, compression)
    if method == "gzip":
        import gzip

        content = gzip.compress(content, **options)
    elif method == "zip":
        import zipfile

        name = os.path.basename(target).removesuffix(".zip") if is_path(target) else "zip"
        name, packed = options.pop("archive_name", name), io.BytesIO()
        with zipfile.ZipFile(packed, "w", **{"compression": zipfile.ZIP_DEFLATED, **options}) as archive:
            archive.writestr(name, content)
        content = packed.getvalue()
    write_bytes(target, content, mode)
    return None
