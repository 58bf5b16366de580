"""The `read_file` and `list_files` tools. The rules for paths and secrets are the workspace's, in its native reader."""

import errno
import io
import os
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from itertools import islice
from pathlib import PurePosixPath

from .._decoding import check_encoding, decode, detect
from .._native import DEFAULT_PROTECTED, Reader
from .._tool import Tool
from ._checks import check_counts, check_named_encoding, check_text, listed
from ._names import appearance, at_path

_MAX_PATH_LENGTH = 4096
_MAX_PATTERN_LENGTH = 256
_MAX_ENTRIES_SEARCHED = 100_000


def read_file(
    root: str | os.PathLike[str],
    *,
    deny: Iterable[str] = (),
    allow_hidden: bool = False,
    max_bytes: int = 1024 * 1024,
    max_file_bytes: int = 32 * 1024 * 1024,
    fallback_encoding: str | None = None,
) -> Tool:
    """A tool that reads text files under `root`.

    `deny` adds patterns to the workspace's protected ones. A call returns at most `max_bytes`, from a file of at most
    `max_file_bytes`. `fallback_encoding` is for files that are not Unicode, whose encoding is otherwise detected.
    """
    check_counts(max_bytes=max_bytes, max_file_bytes=max_file_bytes)
    if fallback_encoding is not None:
        check_encoding(fallback_encoding)
    reader = _reader(root, deny, allow_hidden)

    def read(
        path: str,
        start_line: int | None = 1,
        end_line: int | None = None,
        *,
        encoding: str | None = None,
        offset: int = 0,
        length: int | None = None,
    ) -> str:
        """The text of a file, or of its lines from `start_line` to `end_line` inclusive, counted from 1.

        `offset` and `length` choose characters of that text, for long lines. The encoding is detected unless given.
        """
        _check_path(path)
        start = 1 if start_line is None else start_line
        check_counts(start_line=start, end_line=1 if end_line is None else end_line)
        check_counts(length=1 if length is None else length)
        if isinstance(offset, bool) or not isinstance(offset, int) or offset < 0:
            raise ValueError(f"offset must be an integer that is not negative, not {offset!r}")
        if end_line is not None and end_line < start:
            raise ValueError("end_line is before start_line")
        if encoding is not None:
            check_named_encoding(encoding)
        content = at_path(reader, path, lambda found: reader.read(found, max_file_bytes))
        text = decode(content, encoding or detect(content, repr(path), fallback=fallback_encoding), path)
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        excerpt = _lines(text, path, start, end_line)[offset : None if length is None else offset + length]
        _check_size(excerpt, path, start, _count_lines(text), offset > 0 or length is not None, max_bytes)
        return excerpt

    return Tool(read)


def list_files(
    root: str | os.PathLike[str], *, deny: Iterable[str] = (), allow_hidden: bool = False, max_entries: int = 1000
) -> Tool:
    """A tool that lists what is under `root`, but for links, special files and what `read_file` would refuse."""
    check_counts(max_entries=max_entries)
    reader = _reader(root, deny, allow_hidden)

    def find(path: str = ".", pattern: str | None = None) -> list[str]:
        """The paths in a directory, or those under it that match a glob such as "*.md" or "**/*.py".

        They are sorted and relative to the root. Those of directories end with "/".
        """
        _check_path(path)
        parts = _pattern_parts("*" if pattern is None else pattern)
        found = at_path(reader, path, lambda top: list(islice(_search(reader, top, parts), max_entries + 1)))
        if len(found) > max_entries:
            raise ValueError(f"more than {max_entries:,} entries match: give a narrower path or pattern")
        return sorted(found)

    return Tool(find)


def _reader(root: str | os.PathLike[str], deny: Iterable[str], allow_hidden: bool) -> Reader:
    return Reader(root, [*DEFAULT_PROTECTED, *([] if allow_hidden else [".*"]), *listed("deny", deny)])


def _check_path(path: str) -> None:
    check_text("path", path, _MAX_PATH_LENGTH)
    if path.partition("/")[0] == "~":
        raise PermissionError(errno.EACCES, "There is no home directory: paths are relative to the root", path)


def _lines(text: str, path: str, start: int, end: int | None) -> str:
    count = _count_lines(text)
    if start > max(count, 1):
        raise ValueError(f"start_line is past the end of {path!r}, whose last line is {count}")
    if start == 1 and end is None:
        return text
    return "".join(islice(io.StringIO(text), start - 1, min(end or count, count)))


def _count_lines(text: str) -> int:
    return text.count("\n") + (text[-1:] not in ("", "\n"))


def _check_size(excerpt: str, path: str, start: int, line_count: int, is_part: bool, max_bytes: int) -> None:
    """Too much is an error and is never cut, since a script would take the part for the whole."""
    encoded = excerpt.encode()
    if len(encoded) <= max_bytes:
        return
    if not is_part and (fitting := encoded.count(b"\n", 0, max_bytes)):
        advice = f"ask for lines {start} to {start + fitting - 1} of its {line_count}"
    else:
        # No character has more than four bytes, so pieces of this length always fit.
        length = max_bytes if excerpt.isascii() else max(max_bytes // 4, 1)
        advice = f"read it in pieces, with offset=0, {length}, ... and length={length}, until one is empty"
        advice = advice if is_part else f"line {start} alone is longer, so {advice}"
    raise ValueError(f"at most {max_bytes:,} bytes of {path!r} can be read at once: {advice}")


def _pattern_parts(pattern: str) -> tuple[str, ...]:
    """The last is empty if only directories are wanted."""
    check_text("pattern", pattern, _MAX_PATTERN_LENGTH)
    parts = PurePosixPath(appearance(pattern)).parts
    if not parts or pattern.startswith("/") or ".." in parts or "\\" in pattern:
        raise ValueError(
            f"pattern must be a relative glob with '/' and without '..', such as '**/*.md', not {pattern!r}"
        )
    return (*parts, *["*"] * (parts[-1] == "**"), *[""] * pattern.endswith("/"))


def _search(reader: Reader, path: str, parts: tuple[str, ...]) -> Iterator[str]:
    """Visits each directory once, with the positions in the pattern that its path can have reached."""
    wants_files = parts[-1] != ""
    end = len(parts) - (not wants_files)
    budget = _MAX_ENTRIES_SEARCHED
    top = PurePosixPath(path)
    pending = [(top, {0})]
    while pending:
        directory, positions = pending.pop()
        for position in range(end):
            if position in positions and parts[position] == "**":
                positions.add(position + 1)
        try:
            entries = reader.list(str(directory), budget)
        except OSError as error:
            if error.errno == errno.EFBIG:
                raise ValueError(f"the search passed {_MAX_ENTRIES_SEARCHED:,} entries: give a narrower path") from None
            if directory is top or not isinstance(error, PermissionError | FileNotFoundError):
                raise
            continue
        budget -= len(entries)
        for name, kind in entries:
            shown = appearance(name)
            reached = {at + (parts[at] != "**") for at in positions if fnmatchcase(shown, parts[at])}
            if end in reached and (kind == "directory" or (kind == "file" and wants_files)):
                yield str(directory / name) + "/" * (kind == "directory")
            if kind == "directory" and (reached := reached - {end}):
                pending.append((directory / name, reached))
