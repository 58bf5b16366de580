"""The options that several commands have: the script, its variables, tools and limits."""

from __future__ import annotations

import argparse
import contextlib
import importlib
import importlib.util
import json
import keyword
import os
import re
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, TypeAlias

from .._config import DEFAULT, Config
from .._decoding import check_encoding, decode, detect
from .._errors import LimitExceededError
from .._interpreter import Interpreter
from .._native import SETTINGS
from .._tool import Tool
from .status import UsageError

if TYPE_CHECKING:
    Commands: TypeAlias = argparse._SubParsersAction[argparse.ArgumentParser]


def size(text: str) -> int:
    if not (match := re.fullmatch(r"([\d_]+)(?:([KMG])(?:i?B)?)?", text, re.IGNORECASE)):
        raise argparse.ArgumentTypeError(f"{text!r} is not a size, such as 4096, 64K, 128M or 1G")
    return int(match[1]) << 10 * " KMG".index((match[2] or " ").upper())


_READERS: dict[str, tuple[Callable[[str], object], str]] = {
    "count": (int, "N"),
    "bytes": (size, "SIZE"),
    "seconds": (float, "SECONDS"),
    "positive seconds": (float, "SECONDS"),
    "zone": (str, "NAME"),
    "seed": (int, "N"),
}

# How each setting's option is read and shown. Its help is the first sentence of the setting's own.
_SETTINGS = {
    name: (*_READERS[sort], (meaning[0].lower() + meaning[1:]).split(". ")[0].rstrip(".").replace("`", ""))
    for name, sort, _, _, _, meaning in SETTINGS
    if sort != "flag"
}


def add_command(
    commands: Commands, name: str, function: Callable[[argparse.Namespace], object], summary: str, details: str = ""
) -> argparse.ArgumentParser:
    description = f"{summary[0].upper()}{summary[1:]}. {details}"
    parser = commands.add_parser(name, help=summary, description=description, allow_abbrev=False)
    parser.set_defaults(command=function)
    return parser


def add_script(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument("file", nargs="?", metavar="FILE", help="the script; with - or nothing, standard input")
    source.add_argument("-c", dest="code", metavar="CODE", help="the script itself")


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON document in place of text")


def add_variables(parser: argparse.ArgumentParser) -> None:
    repeated: dict[str, Any] = {"action": "append", "default": []}
    parser.add_argument("--var", metavar="NAME=VALUE", help="a variable: JSON if it is JSON, else text", **repeated)
    parser.add_argument("--var-file", metavar="NAME=FILE", help="a variable from a .json or text file", **repeated)
    parser.add_argument("--var-encoding", metavar="NAME=ENCODING", help="the encoding of a variable's file", **repeated)


def add_sandbox(parser: argparse.ArgumentParser, *, is_for_agents: bool = False) -> None:
    """The options for `read_tools`, `read_mounts` and `read_config`."""
    parser.add_argument(
        "--tools",
        action="append",
        default=[],
        metavar="MODULE:NAME",
        help="trusted functions for scripts to call: NAME is a function, or a dict or list of them",
    )
    repeated: dict[str, Any] = {"action": "append", "default": []}
    parser.add_argument("--module", metavar="[NAME=]FILE", help="a Python file that scripts can import", **repeated)
    parser.add_argument("--package", metavar="NAME", help="an installed package that scripts can import", **repeated)
    parser.add_argument(
        "--import-files", action="store_true", help="let scripts import the .py files among their files"
    )
    group = parser.add_argument_group("limits and settings", "A SIZE is in bytes, or such as 64K, 128M or 1G.")
    group.add_argument(
        "--agent",
        action=argparse.BooleanOptionalAction,
        default=is_for_agents,
        help="start from the settings for scripts that a model writes, as in Config.agent()",
    )
    defaults = Config.agent() if is_for_agents else DEFAULT
    for name, (convert, metavar, meaning) in _SETTINGS.items():
        flags = [_flag(name), *["--timeout"] * (name == "max_execution_time")]
        default = getattr(defaults, name)
        shown = meaning if default is None else f"{meaning} (default: {default:,})"
        group.add_argument(*flags, type=convert, metavar=metavar, help=shown)
    group.add_argument("--no-strict", action="store_true", help="allow getattr, vars, __class__ and the like")


def _flag(setting: str) -> str:
    return "--" + setting.replace("_", "-")


def read_config(arguments: argparse.Namespace) -> Config:
    changes = {name: value for name in _SETTINGS if (value := getattr(arguments, name)) is not None}
    changes |= {"strict": False} if arguments.no_strict else {}
    changes |= {"import_files": arguments.import_files}
    try:
        return Config.agent(**changes) if arguments.agent else Config(**changes)
    except (ValueError, OverflowError) as error:
        first, space, rest = str(error).partition(" ")
        raise UsageError((_flag(first) if first in _SETTINGS else first) + space + rest) from error


def read_script(arguments: argparse.Namespace, config: Config) -> str:
    if arguments.code is not None:
        name, source = "-c", arguments.code.encode(errors="surrogateescape")
    elif arguments.file not in (None, "-"):
        name, source = arguments.file, read_at_most(arguments.file, config.max_source_bytes)
    elif arguments.file is None and sys.stdin.isatty():
        raise UsageError("give a FILE, -c CODE, or a script on standard input")
    else:
        name, source = "standard input", _read_stream(sys.stdin.buffer, config.max_source_bytes)
    if len(source) > config.max_source_bytes:
        raise LimitExceededError(f"{name} is larger than --max-source-bytes, which is {config.max_source_bytes:,}")
    try:
        return source.decode() if arguments.code is not None else importlib.util.decode_source(source)
    except (SyntaxError, ValueError, LookupError) as error:
        raise UsageError(f"{name} is not UTF-8 text, and declares no encoding that fits it: {error}") from error


def read_at_most(path: str, limit: int) -> bytes:
    try:
        with open(path, "rb") as file:
            return _read_stream(file, limit)
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from error


def _read_stream(stream: BinaryIO, limit: int) -> bytes:
    """All of it, or enough to show that it is over the limit."""
    content = bytearray()
    while len(content) <= limit and (piece := stream.read(1 << 20)):
        content += piece
    return bytes(content)


def read_variables(arguments: argparse.Namespace, config: Config) -> dict[str, Any]:
    variables = {}
    for name, text in map(_assignment, arguments.var):
        try:
            variables[name] = json.loads(text, parse_constant=_refuse_constant)
        except (ValueError, RecursionError) as error:
            if text.startswith(("[", "{", '"')) or not isinstance(error, json.JSONDecodeError):
                raise UsageError(f"--var {name} is not valid JSON ({error}); for text, use a JSON string") from error
            variables[name] = text
    variables |= _file_variables(arguments, config.max_memory_bytes)
    try:
        Interpreter(config=config).execute("", variables)
    except (TypeError, ValueError) as error:
        raise UsageError(str(error)) from error
    return variables


def _file_variables(arguments: argparse.Namespace, limit: int) -> dict[str, Any]:
    paths, encodings = (dict(map(_assignment, given)) for given in (arguments.var_file, arguments.var_encoding))
    for name, encoding in encodings.items():
        if name not in paths:
            raise UsageError(f"--var-encoding {name} needs a --var-file {name}=FILE")
        try:
            check_encoding(encoding)
        except LookupError as error:
            raise UsageError(f"--var-encoding {name}: {error}") from error
    variables = {}
    for name, path in paths.items():
        content = read_at_most(path, limit)
        if len(content) > limit:
            raise UsageError(f"{path} is larger than --max-memory-bytes")
        try:
            encoding = encodings.get(name) or detect(content, "it", example=f"--var-encoding {name}=cp1252")
            text = decode(content, encoding, path)
            variables[name] = json.loads(text) if Path(path).suffix.lower() == ".json" else text
        except (ValueError, RecursionError) as error:
            raise UsageError(f"cannot read {path}: {error}") from error
    return variables


def _refuse_constant(name: str) -> None:
    raise json.JSONDecodeError(f"JSON has no {name}", name, 0)


def _assignment(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals or not name.isidentifier() or keyword.iskeyword(name):
        raise UsageError(f"{text!r} does not start with the name of a variable and =")
    return name, value


def read_mounts(arguments: argparse.Namespace) -> dict[str, Any]:
    """The options `modules` and `packages`."""
    from importlib.util import decode_source

    modules = {}
    for given in getattr(arguments, "module", ()):
        name, _, path = given.partition("=") if re.match(r"[\w.]+=", given) else (Path(given).stem, "", given)
        try:
            modules[name] = decode_source(Path(path).read_bytes())
        except OSError as error:
            raise UsageError(f"--module {given}: {error.strerror}") from error
        except (SyntaxError, UnicodeError) as error:
            raise UsageError(f"--module {given}: save it as UTF-8, or declare its encoding ({error})") from error
    mounts: dict[str, Any] = {"modules": modules or None, "packages": getattr(arguments, "package", None) or None}
    try:
        Interpreter(**mounts)
    except ValueError as error:
        raise UsageError(str(error)) from error
    return mounts


def read_tools(arguments: argparse.Namespace) -> dict[str, Any]:
    tools: dict[str, Any] = {}
    for reference in arguments.tools:
        try:
            found = _tools_at(reference)
            Interpreter(tools=found)
        except (TypeError, ValueError) as error:
            raise UsageError(f"--tools {reference}: {error}") from error
        if clashes := tools.keys() & found.keys():
            raise UsageError(f"--tools {reference}: there is already a tool named {min(clashes)}")
        tools |= found
    return tools


def _tools_at(reference: str) -> dict[str, Any]:
    from ..integrations._tools import by_name

    module_name, _, name = reference.rpartition(":")
    if not module_name or not name:
        raise ValueError("expected MODULE:NAME, such as shop:TOOLS for TOOLS in shop.py")
    # Last, so that a file here cannot take the place of a library.
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    try:
        with contextlib.redirect_stdout(sys.stderr):
            found = getattr(importlib.import_module(module_name), name)
    except (Exception, SystemExit) as error:
        raise ValueError(f"{type(error).__name__}: {error}") from error
    if isinstance(found, Tool) or callable(found):
        return {name: found}
    if not isinstance(found, Mapping | list | tuple):
        raise TypeError(f"expected a function, or a dict or list of them, not {type(found).__name__}")
    return by_name(found)
