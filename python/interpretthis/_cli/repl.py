"""`repl`."""

from __future__ import annotations

import builtins
import keyword
import re
import sys
from argparse import Namespace
from functools import partial
from typing import Any

from .._display import safe_repr, shortened
from .._errors import InternalError
from .._interpreter import Interpreter
from .._native import __version__
from . import files, options, terminal, workspace
from .status import Status, status_of

# The host's own compiler cannot judge this: it may be older than the language, and it has no limits.
_UNFINISHED = re.compile(r"was never closed|unterminated triple-quoted|unexpected EOF")
_BLOCK = re.compile(r"(if|while|for|try|with|def|class|async)\b|@")


def add_commands(commands: options.Commands) -> None:
    parser = options.add_command(commands, "repl", repl, "type Python at a prompt", "Each entry has the limits anew.")
    options.add_variables(parser)
    files.add_options(parser, has_output=True)
    workspace.add_location(parser, None, "a directory to work on; changes wait for submit_changes()")
    options.add_sandbox(parser)


def repl(arguments: Namespace) -> Status:
    config, tools = options.read_config(arguments), options.read_tools(arguments)
    settings: dict[str, Any] = {"tools": tools, "config": config, "approver": terminal.approve_by_asking}
    if opened := workspace.open_if_given(arguments):
        session = opened._session("agent", **settings)
        status = _converse(session, list(tools), arguments)
        # What was not submitted is not lost: it waits in the store.
        if session.changes:
            terminal.complain(
                f"changes are pending as transaction {session.preview().id}; see `interpretthis workspace`"
            )
        return status
    given = files.read(arguments, config)
    files.check_output(arguments)
    return _converse(Interpreter(files=given, **settings, **options.read_mounts(arguments)), list(tools), arguments)


def _converse(interpreter: Interpreter, tools: list[str], arguments: Namespace) -> Status:
    config = interpreter.config
    interpreter._show_values()
    if not (start := interpreter.execute("", options.read_variables(arguments, config))).ok:
        terminal.report_errors(start)
        return status_of(start.error)
    is_interactive = sys.stdin.isatty()
    if is_interactive:
        _set_up_editing(interpreter, tools)
        print(f'interpretthis {__version__}, a sandbox for Python 3.14. Type "help" or "exit".')
    while True:
        try:
            code = _read_entry(interpreter, is_interactive)
            word = None if code.strip() in (*interpreter.state_keys(), *tools) else code.strip().removesuffix("()")
            if word in ("exit", "quit"):
                return Status.OK
            if word == "help":
                terminal.relay(interpreter.describe(), sys.stdout)
            else:
                written = _evaluate(interpreter, code)
                if arguments.out is not None:
                    files.write(arguments, written)
        except KeyboardInterrupt:
            if not is_interactive:
                raise
            print("\nKeyboardInterrupt", file=sys.stderr)
        except UnicodeError:
            terminal.complain("that is not text in the terminal's encoding")
        except EOFError:
            print(end="\n" * is_interactive)
            return Status.OK


def _read_entry(interpreter: Interpreter, is_interactive: bool) -> str:
    lines = [input(">>> " * is_interactive)]
    while _needs_more(interpreter, lines):
        try:
            lines.append(input("... " * is_interactive))
        except EOFError:
            break
    return "\n".join(lines)


def _needs_more(interpreter: Interpreter, lines: list[str]) -> bool:
    """A block goes on until an empty line, and a bracket or a long string until it is closed."""
    source = "\n".join(lines)
    faults = [problem.message for problem in interpreter.validate(source) if problem.kind == "syntax"]
    if lines[-1].endswith("\\") and faults or any(map(_UNFINISHED.search, faults)):
        return True
    is_match = lines[0].startswith("match") and (len(lines) > 1 or any("indented block" in each for each in faults))
    return bool(lines[-1].strip()) and bool(is_match or _BLOCK.match(lines[0]))


def _evaluate(interpreter: Interpreter, code: str) -> dict[str, bytes]:
    """Gives the files that it wrote."""
    result = interpreter.execute(code, on_output=partial(terminal.relay, stream=sys.stdout))
    if isinstance(result.error, InternalError):
        raise result.error
    # The next prompt would overwrite an unfinished line.
    if result.stdout[-1:] not in ("", "\n"):
        print()
    if result.value is not None:
        shown = safe_repr(result.value) if result.finished else result.value
        terminal.relay(shortened(shown, interpreter.config.max_stdout_bytes) + "\n", sys.stdout)
    terminal.report_errors(result)
    return result.files


def _set_up_editing(interpreter: Interpreter, tools: list[str]) -> None:
    if sys.platform == "win32":
        return
    try:
        import readline
    except ImportError:
        return

    def complete(start: str, index: int) -> str | None:
        names = {*interpreter.state_keys(), *tools, *keyword.kwlist, *dir(builtins)}
        matches = sorted(name for name in names if name.startswith(start) and name[0] != "_") if start else ["    "]
        return matches[index] if index < len(matches) else None

    readline.set_completer(complete)
    readline.parse_and_bind("bind ^I rl_complete" if "libedit" in (readline.__doc__ or "") else "tab: complete")
