"""Writes to a terminal, or to whatever takes its place."""

import dataclasses
import json
import os
import sys
from typing import Any, TextIO

from .._display import printable, safe_repr
from .._records import ToolRequest
from .._result import ExecutionResult
from .._values.arrays import is_array, listed
from .._values.tables import as_columns, is_table

BOLD, RED, GREEN, YELLOW, CYAN = "1", "31", "32", "33", "36"


def complain(message: str) -> None:
    print(f"interpretthis: {printable(message)}", file=sys.stderr)


def relay(text: str, stream: TextIO) -> None:
    """A script's output: exact in a pipe or a file, and harmless on a terminal."""
    stream.write(printable(text) if stream.isatty() else text)
    stream.flush()


def report_errors(result: ExecutionResult) -> None:
    sys.stderr.write(printable(result.stderr))
    if result.error is not None:
        print(printable(result.traceback or str(result.error)).removesuffix("\n"), file=sys.stderr)


def wants_colour(choice: str) -> bool:
    if choice != "auto":
        return choice == "always"
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def paint(text: str, colour: str | None) -> str:
    return f"\x1b[{colour}m{text}\x1b[0m" if colour and text else text


def coloured_diff(diff: str) -> str:
    lines, is_in_hunk = [], False
    for line in diff.replace("\r", "\\r").split("\n"):
        # In a hunk, a removed line that starts with "--" is not a header.
        is_in_hunk = line.startswith("@@") or (is_in_hunk and line[:1] in ("+", "-", " ", "\\"))
        lines.append(paint(line, {"+": GREEN, "-": RED, "@": CYAN}.get(line[:1]) if is_in_hunk else BOLD))
    return "\n".join(lines)


def approve_by_asking(call: ToolRequest) -> bool:
    """The approver of tool calls. With nobody to ask, the answer is no."""
    if not sys.stdin.isatty():
        return False
    arguments = ", ".join(f"{name}={safe_repr(value)}" for name, value in call.arguments.items())
    question = printable(f"Allow {call.name}({arguments})? [y/N] ").replace("\n", "\\n")
    print(question, end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def print_json(document: object) -> None:
    print(json.dumps(document, indent=2, default=_json_form))


def result_json(result: ExecutionResult) -> dict[str, Any]:
    error = result.error
    return {
        "ok": result.ok,
        "stdout": result.stdout,
        "stderr": result.stderr,
        "value": _as_json(result.value),
        "files": list(result.files),
        "error": error
        and {
            "class": type(error).__name__,
            "type_name": error.type_name,
            "message": error.message,
            "line": error.line,
            "limit_name": getattr(error, "limit_name", None),
            "traceback": error.traceback,
        },
        "tool_calls": [
            {
                "name": call.name,
                "arguments": call.arguments and {name: _as_json(each) for name, each in call.arguments.items()},
                "duration": call.duration,
                "error": None if call.error is None else safe_repr(call.error),
            }
            for call in result.tool_calls
        ],
        "usage": result.usage,
    }


def _as_json(value: object) -> object:
    """The value, or its repr if JSON cannot hold it: it has a cycle, a NaN, a tuple as a key, or keys 1 and "1"."""
    try:
        json.loads(json.dumps(value, allow_nan=False, default=_json_form), object_pairs_hook=_refuse_repeated_keys)
    except (TypeError, ValueError, RecursionError):
        return safe_repr(value)
    return value


def _refuse_repeated_keys(pairs: list[tuple[str, object]]) -> None:
    if len(dict(pairs)) < len(pairs):
        raise ValueError("a reader would keep only one of two values")


def _json_form(value: Any) -> object:
    if dataclasses.is_dataclass(value):
        return vars(value)
    if is_array(value):
        return listed(value)
    if is_table(value):
        return as_columns(value)
    if isinstance(value, set | frozenset):
        return sorted(value, key=repr)
    return value.isoformat() if hasattr(value, "isoformat") else str(value)
