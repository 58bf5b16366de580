"""The classes behind imports. There is only source."""

import _mounts
from _module_specs import ModuleSpec, SourceFileLoader, search

__all__ = [
    "BYTECODE_SUFFIXES",
    "EXTENSION_SUFFIXES",
    "ModuleSpec",
    "PathFinder",
    "SOURCE_SUFFIXES",
    "SourceFileLoader",
    "all_suffixes",
]

SOURCE_SUFFIXES = [".py"]
BYTECODE_SUFFIXES: list[str] = []
EXTENSION_SUFFIXES: list[str] = []


def all_suffixes() -> list[str]:
    return SOURCE_SUFFIXES[:]


class PathFinder:
    @classmethod
    def find_spec(cls, fullname: str, path: list[str] | None = None, target: object = None) -> ModuleSpec | None:
        return search(fullname, [_mounts.ROOT] if path is None else path)
