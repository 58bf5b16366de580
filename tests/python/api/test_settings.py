"""`Config`'s typed signature is held to the engine's table of settings."""

import inspect

from interpretthis import Config
from interpretthis._native import SETTINGS

TYPES = {"count": "int", "bytes": "int", "seed": "int", "flag": "bool", "zone": "str"}


def test_the_signature_has_the_table_s_names_types_and_defaults():
    expected = {
        name: (TYPES.get(sort, "float") + " | None" * is_optional, default)
        for name, sort, _, is_optional, default, _ in SETTINGS
    }
    parameters = inspect.signature(Config).parameters
    declared = {name: (each.annotation, each.default) for name, each in parameters.items()}
    assert {name: each for name, each in declared.items() if name not in ("clock", "trace_content")} == expected
    assert {name: Config.__annotations__[name] for name in expected} == {name: expected[name][0] for name in expected}
