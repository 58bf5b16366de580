"""Code mode for pydantic-ai: the model calls an agent's tools from Python."""

from ... import _exports
from .. import _imports

with _imports.needs("pydantic-ai-slim"):
    from ._code_mode import CodeMode

__all__ = ["CodeMode"]

_exports.publish(globals())
