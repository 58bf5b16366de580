"""The `interpretthis` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from .._errors import InterpretThisError
from .._native import __version__
from . import repl, scripts, serve, workspace
from .status import EXPLANATION, Status, UsageError, status_of
from .terminal import complain

_EXAMPLES = """\
examples:
  interpretthis run report.py --var year=2026 --tools shop:TOOLS --timeout 5
  interpretthis run -c 'sum(range(10))' --json
  interpretthis workspace preview tidy.py --root project
"""


def main(argv: Sequence[str] | None = None) -> int:
    _prepare_streams()
    # The REPL would end a piped script's block at an empty line, and carry on after an error.
    default = "repl" if sys.stdin.isatty() else "run"
    arguments = _parser().parse_args((sys.argv[1:] if argv is None else argv) or [default])
    try:
        status: Status = arguments.command(arguments)
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        complain("interrupted")
        return Status.INTERRUPTED
    except BrokenPipeError:
        # Python flushes once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return Status.BROKEN_PIPE
    except (UsageError, OSError, UnicodeError) as error:
        complain(str(error))
        return Status.USAGE
    except InterpretThisError as error:
        complain(str(error))
        return status_of(error, otherwise=Status.NOT_APPLIED)


def _prepare_streams() -> None:
    """A closed stream becomes an empty one, and text that an encoding lacks is written as escapes."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))
        elif mode == "w" and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="interpretthis",
        description="Runs untrusted Python in a sandbox. With no command, runs piped input or starts the REPL.",
        epilog=f"{_EXAMPLES}\n{EXPLANATION}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        # An abbreviation would stop working when a flag is added.
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"interpretthis {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in (scripts, repl, workspace, serve):
        module.add_commands(commands)
    return parser
