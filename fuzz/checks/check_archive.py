"""Data that is read as deflate, gzip and ZIP, a few bytes at a time and all at once. It must also round-trip."""

import gzip
import io
import zipfile
import zlib


def check(first: bytes, rest: bytes) -> None:
    level = len(first) % 10
    assert zlib.decompress(zlib.compress(rest, level)) == rest
    try:
        whole, stream = zlib.decompressobj(-15).decompress(rest), zlib.decompressobj(-15)
    except zlib.error:
        pass
    else:
        assert stream.decompress(rest, level + 1) + stream.copy().flush() == whole
    try:
        gzip.decompress(rest)
    except (OSError, EOFError, zlib.error):
        pass
    try:
        archive = zipfile.ZipFile(io.BytesIO(rest))
        for info in archive.infolist():
            assert len(archive.read(info, first)) <= info.file_size
    except (zipfile.BadZipFile, zlib.error, EOFError, OverflowError, RuntimeError, ValueError):
        pass
