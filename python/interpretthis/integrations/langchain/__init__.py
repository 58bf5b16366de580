"""The sandbox as a LangChain tool."""

from ... import _exports
from .. import _imports

with _imports.needs("langchain-core"):
    from ._tool import SandboxTool

__all__ = ["SandboxTool"]

_exports.publish(globals())
