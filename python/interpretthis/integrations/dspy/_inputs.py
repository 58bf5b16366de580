"""The inputs that RLM sends in its wire form: `SandboxSerializable` values, images and the like."""

import base64
import json
import re
from dataclasses import dataclass
from typing import Any

from dspy.primitives.sandbox_guest import _VALUE, Wire

from .._script import Script

_DECODING = re.compile(r"(\w+) = __dspy_values\.decode\(.*\b(_raw_\w+)\)\)")


@dataclass(frozen=True)
class _Serialized:
    """What a value's own hooks have written: code, and the data that it reads from a variable."""

    code: str
    name: str
    data: str | bytes


class _Reader(Wire):
    def decode_codec(self, node: dict[str, Any]) -> _Serialized:
        data = node["text"] if "text" in node else base64.b64decode(node["base64"])
        return _Serialized(f"{node['setup']}\n{node['assign']}", node["name"], data)


def scripts_for_input(code: str, variables: dict[str, Any]) -> list[Script] | None:
    """If this is how RLM sends an input, the scripts that bind it in the sandbox."""
    match = _DECODING.fullmatch(code)
    if match is None or match[2] not in variables:
        return None
    scripts: list[Script] = []
    parts: dict[str, Any] = {}
    names: list[str] = []

    def expression(value: Any) -> str:
        """One that builds the value from variables, so that no data becomes code."""
        if isinstance(value, dict) and _holds_serialized(value):
            return "{" + "".join(f"{expression(key)}: {expression(item)}, " for key, item in value.items()) + "}"
        if isinstance(value, list | tuple) and _holds_serialized(value):
            items = "".join(f"{expression(item)}, " for item in value)
            return f"[{items}]" if isinstance(value, list) else f"({items})"
        names.append(name := f"{_VALUE}_{len(names)}")
        if isinstance(value, _Serialized):
            scripts.append(Script(f"{value.code}\n{name} = {_VALUE}\ndel {_VALUE}", {value.name: value.data}))
        else:
            parts[name] = value
        return name

    built = expression(_Reader().decode(json.loads(variables[match[2]])))
    return [*scripts, Script(f"{match[1]} = {built}\ndel {', '.join(names)}", parts)]


def _holds_serialized(value: Any) -> bool:
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple) else ()
    return any(isinstance(item, _Serialized) or _holds_serialized(item) for item in items)
