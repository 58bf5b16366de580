"""`run`, `check` and `describe`."""

from __future__ import annotations

import contextlib
import sys
from argparse import Namespace
from functools import partial

from .._config import Config
from .._display import printable
from .._interpreter import Interpreter
from . import files, options, terminal
from .status import Status, UsageError, status_of


def add_commands(commands: options.Commands) -> None:
    for name, function, summary, details in (
        ("run", run, "run a script", "What it prints goes to standard output, and a traceback to standard error."),
        ("check", check, "find a script's faults without running it", "Give the variables and tools of the run."),
    ):
        parser = options.add_command(commands, name, function, summary, details)
        options.add_script(parser)
        options.add_json(parser)
        options.add_variables(parser)
        files.add_options(parser, has_output=function is run)
        options.add_sandbox(parser)
        if function is check:
            parser.add_argument("--types", action="store_true", help="also find wrong keys, attributes and arguments")
    parser = options.add_command(commands, "describe", describe, "print the tools and limits for a prompt")
    parser.add_argument("--max-characters", type=int, metavar="N", help="name or count the tools that do not fit")
    files.add_options(parser, has_output=False)
    options.add_sandbox(parser)


def run(arguments: Namespace) -> Status:
    config = options.read_config(arguments)
    variables, tools = options.read_variables(arguments, config), options.read_tools(arguments)
    code = options.read_script(arguments, config)
    given = files.read(arguments, config)
    files.check_output(arguments)
    mounts = options.read_mounts(arguments)
    interpreter = Interpreter(tools=tools, config=config, approver=terminal.approve_by_asking, files=given, **mounts)
    if arguments.json:
        # What a tool prints would spoil the document.
        with contextlib.redirect_stdout(sys.stderr):
            result = interpreter.execute(code, variables)
        terminal.print_json(terminal.result_json(result))
    else:
        result = interpreter.execute(code, variables, on_output=partial(terminal.relay, stream=sys.stdout))
        terminal.report_errors(result)
    files.write(arguments, result.files)
    return status_of(result.error)


def _interpreter(arguments: Namespace, config: Config) -> Interpreter:
    tools, given = options.read_tools(arguments), files.read(arguments, config)
    return Interpreter(tools=tools, config=config, files=given, **options.read_mounts(arguments))


def check(arguments: Namespace) -> Status:
    config = options.read_config(arguments)
    interpreter = _interpreter(arguments, config)
    code, variables = options.read_script(arguments, config), options.read_variables(arguments, config)
    try:
        problems = interpreter.validate(code, variables, types=arguments.types)
    except ImportError as error:
        raise UsageError(str(error)) from error
    if arguments.json:
        terminal.print_json(problems)
    else:
        name = "<script>" if arguments.file in (None, "-") else arguments.file
        for problem in problems:
            print(printable(f"{name}:{problem.line}:{problem.column}: {problem.kind}: {problem.message}"))
    return Status.FAILED if problems else Status.OK


def describe(arguments: Namespace) -> Status:
    interpreter = _interpreter(arguments, options.read_config(arguments))
    try:
        terminal.relay(interpreter.describe(max_characters=arguments.max_characters), sys.stdout)
    except ValueError as error:
        raise UsageError(str(error).replace("max_characters", "--max-characters")) from error
    return Status.OK
