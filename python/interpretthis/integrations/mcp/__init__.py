"""The Model Context Protocol, both ways: a server's tools as functions of a script, and the sandbox as a server."""

from ... import _exports
from .. import _imports

with _imports.needs("mcp"):
    from ._client import connect, load_tools
    from ._server import create_server

__all__ = ["connect", "create_server", "load_tools"]

_exports.publish(globals())
