"""The sandbox as the code interpreter of DSPy's `RLM`."""

from ... import _exports
from .. import _imports

with _imports.needs("dspy"):
    from ._interpreter import SandboxInterpreter, interpreter_factory

__all__ = ["SandboxInterpreter", "interpreter_factory"]

_exports.publish(globals())
