"""The files that a script is given in memory, and the directory for those that it writes."""

from __future__ import annotations

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Mapping
from pathlib import Path

from .._config import Config
from .._display import printable
from .._errors import LimitExceededError
from .._interpreter import Interpreter
from . import terminal
from .options import read_at_most
from .status import UsageError


def add_options(parser: ArgumentParser, *, has_output: bool) -> None:
    meaning = "a file or a directory for scripts to open, under its own name or as NAME; it is copied into memory"
    parser.add_argument("--file", dest="files", action="append", default=[], metavar="[NAME=]PATH", help=meaning)
    if has_output:
        parser.add_argument("--out", metavar="DIR", help="where to put the files that a script makes or changes")


def read(arguments: Namespace, config: Config) -> dict[str, bytes] | None:
    """None unless scripts are to have files."""
    if not arguments.files and getattr(arguments, "out", None) is None:
        return None
    files: dict[str, bytes] = {}
    room = config.max_memory_bytes
    for name, path in (each for given in arguments.files for each in _sources(given)):
        if name in files:
            raise UsageError(f"--file: two files would be called {name}; give one as NAME=PATH")
        files[name] = read_at_most(path, room)
        if (room := room - len(files[name])) < 0:
            raise UsageError(f"--file: with {path} the files are larger than --max-memory-bytes")
    try:
        Interpreter(config=config, files=files)
    except (ValueError, LimitExceededError) as error:
        raise UsageError(f"--file: {error}") from error
    return files


def _sources(given: str) -> Iterator[tuple[str, str]]:
    name, equals, path = given.partition("=")
    if not equals or os.path.lexists(given):
        name, path = Path(os.path.abspath(given)).name, given
    if not os.path.isdir(path):
        yield name, path
        return
    # Hidden files are where secrets and repositories are, and a link may lead anywhere.
    for directory, inner, names in os.walk(path):
        inner[:] = sorted(each for each in inner if not each.startswith("."))
        for file in (Path(directory, each) for each in sorted(names) if not each.startswith(".")):
            if file.is_file() and not file.is_symlink():
                yield f"{name}/{file.relative_to(path).as_posix()}", str(file)


def check_output(arguments: Namespace) -> None:
    """A script chooses the names, so it must not be able to replace anything."""
    if arguments.out is None:
        return
    try:
        os.makedirs(arguments.out, exist_ok=True)
        if os.listdir(arguments.out):
            raise UsageError(f"--out {arguments.out} is not empty, and a script's files could replace what is there")
    except OSError as error:
        raise UsageError(f"--out {arguments.out}: {error.strerror}") from error


def write(arguments: Namespace, files: Mapping[str, bytes]) -> None:
    if arguments.out is None:
        if files:
            terminal.complain(f"the script wrote {printable(', '.join(files))[:200]}; give --out DIR to keep its files")
        return
    root = Path(arguments.out).resolve()
    for name, content in files.items():
        try:
            if not (path := (root / name).resolve()).is_relative_to(root):
                raise UsageError(f"the script's file {name!r} would lie outside --out")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        except OSError as error:
            raise UsageError(f"cannot write {name!r} in {arguments.out}: {error.strerror}") from error
