"""Runs the code of a smolagents `CodeAgent` in the sandbox."""

from ... import _exports
from .. import _imports

with _imports.needs("smolagents"):
    from ._agent import SandboxAgent
    from ._executor import SandboxExecutor

__all__ = ["SandboxAgent", "SandboxExecutor"]

_exports.publish(globals())
