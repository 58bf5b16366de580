"""Runs the code of a smolagents `CodeAgent` in the sandbox."""

from ... import _exports
from .. import _imports

with _imports.needs("smolagents"):
    from ._executor import SandboxAgent, SandboxExecutor

__all__ = ["SandboxAgent", "SandboxExecutor"]

_exports.publish(globals())
