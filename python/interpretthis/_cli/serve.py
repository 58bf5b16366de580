"""`mcp`."""

from __future__ import annotations

from argparse import Namespace

from . import files, options, workspace
from .status import Status, UsageError


def add_commands(commands: options.Commands) -> None:
    details = "A client cannot change the limits, the root or the policy, and cannot approve a change."
    parser = options.add_command(commands, "mcp", serve, "serve the sandbox to an MCP client, over stdio", details)
    workspace.add_location(parser, None, "a directory that scripts may work on")
    files.add_options(parser, has_output=False)
    options.add_sandbox(parser, is_for_agents=True)
    parser.add_argument("--check-types", action="store_true", help="run no script whose types show that it would fail")


def serve(arguments: Namespace) -> Status:
    config, tools = options.read_config(arguments), options.read_tools(arguments)
    opened = workspace.open_if_given(arguments)
    try:
        from ..integrations.mcp import create_server

        given = files.read(arguments, config)
        settings = {"config": config, "check_types": arguments.check_types} | options.read_mounts(arguments)
        server = create_server(tools, files=given, workspace=opened, **settings)
    except ImportError as error:
        raise UsageError(str(error)) from error
    server.run("stdio")
    return Status.OK
