"""The sandbox as a tool of the OpenAI Agents SDK."""

from ... import _exports
from .. import _imports

with _imports.needs("openai-agents"):
    from ._tool import SandboxTool

__all__ = ["SandboxTool"]

_exports.publish(globals())
