"""`mcp`."""

from __future__ import annotations

from argparse import Namespace

from . import options, workspace
from .status import Status, UsageError


def add_commands(commands: options.Commands) -> None:
    details = "A client cannot change the limits, the root or the policy, and cannot approve a change."
    parser = options.add_command(commands, "mcp", serve, "serve the sandbox to an MCP client, over stdio", details)
    workspace.add_location(parser, None, "a directory that scripts may work on; without it they have no files")
    options.add_sandbox(parser)


def serve(arguments: Namespace) -> Status:
    config, tools = options.read_config(arguments), options.read_tools(arguments)
    if arguments.root is None and (arguments.policy or arguments.store):
        raise UsageError("--policy and --store need --root")
    opened = None if arguments.root is None else workspace.open_workspace(arguments)
    try:
        from ..integrations.mcp import create_server
    except ImportError as error:
        raise UsageError(str(error)) from error
    create_server(tools, config=config, workspace=opened).run("stdio")
    return Status.OK
