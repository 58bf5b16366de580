"""The classes behind imports. There is only source."""

from _module_specs import ModuleSpec, SourceFileLoader

__all__ = [
    "BYTECODE_SUFFIXES",
    "EXTENSION_SUFFIXES",
    "ModuleSpec",
    "SOURCE_SUFFIXES",
    "SourceFileLoader",
    "all_suffixes",
]

SOURCE_SUFFIXES = [".py"]
BYTECODE_SUFFIXES: list[str] = []
EXTENSION_SUFFIXES: list[str] = []


def all_suffixes() -> list[str]:
    return SOURCE_SUFFIXES[:]
