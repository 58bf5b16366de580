"""Checks a tool's arguments against its annotations."""

import inspect
import types
import typing
from collections.abc import Callable
from typing import Any

from .checking import Check, Mismatch, Walk

# The engine passes a value of one of these types without a word, if its bit is set for the parameter.
_BITS = {type(None): 1, bool: 2, int: 4, float: 8, str: 16}
_UNCHECKED = 255


def _plain_types(annotation: Any) -> int:
    if annotation is Any or annotation is object:
        return _UNCHECKED
    if typing.get_origin(annotation) in (typing.Union, types.UnionType):
        bits = 0
        for option in typing.get_args(annotation):
            bits |= _plain_types(option) & sum(_BITS.values())
        return bits
    return (
        _BITS[float] | _BITS[int]
        if annotation is float
        else _BITS.get(annotation, 0)
        if type(annotation) is type
        else 0
    )


class Parameters:
    """The named ones in order, and then `*args` and `**kwargs`."""

    def __init__(self, function: Callable[..., Any], signature: inspect.Signature, validates: bool) -> None:
        kinds = inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD
        each = list(signature.parameters.values())
        ordered: list[inspect.Parameter | None] = [parameter for parameter in each if parameter.kind not in kinds]
        ordered += [next((parameter for parameter in each if parameter.kind is kind), None) for kind in kinds]
        hints = _hints(function, signature) if validates else {}
        self._annotations = [hints.get(parameter.name, Any) if parameter else Any for parameter in ordered]
        # `limit: int = None` takes None.
        self.plain_types = [
            _plain_types(annotation) | (parameter is not None and parameter.default is None)
            for parameter, annotation in zip(ordered, self._annotations, strict=True)
        ]
        self._checks: dict[int, Check] = {}

    def convert(self, index: int, value: object, has_tags: bool) -> object:
        """Raises a TypeError that has the `path` to the part that does not fit."""
        if (check := self._checks.get(index)) is None:
            from .checks import compile_check

            check = self._checks[index] = compile_check(self._annotations[index])
        try:
            return check(value, Walk(has_tags))
        except RecursionError:
            raise Mismatch("the value holds itself, or is nested too deeply for its annotation") from None
        except (Mismatch, MemoryError):
            raise
        except Exception as error:
            import logging

            # It comes from the host's own class, and may say what a script is not to know.
            logging.getLogger("interpretthis").warning("an argument could not be converted", exc_info=error)
            raise Mismatch(f"converting the value raised {type(error).__name__}") from error


def _hints(function: Callable[..., Any], signature: inspect.Signature) -> dict[str, Any]:
    written = {
        name: each.annotation for name, each in signature.parameters.items() if each.annotation is not each.empty
    }
    if all(type(annotation) is type for annotation in written.values()):
        return written
    from .annotations import hints_of_tool

    return hints_of_tool(function, signature)
