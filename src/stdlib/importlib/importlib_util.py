"""Finding a module without importing it, and importing a file by its path."""

import _importer
from _module_specs import ModuleSpec, module_from_spec, spec_of_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "LazyLoader", "cache_from_source", "decode_source", "find_spec", "module_from_spec", "resolve_name",
    "spec_from_file_location", "spec_from_loader",
]  # fmt: skip


def resolve_name(name: str, package: str | None) -> str:
    rest = name.lstrip(".")
    return _importer.absolute_name(rest, package, len(name) - len(rest))


def find_spec(name: str, package: str | None = None) -> Any:
    return _importer.spec_of(resolve_name(name, package))


def spec_from_loader(name: str, loader: Any, *, origin: str | None = None, is_package: Any = None) -> ModuleSpec:
    if is_package is None and hasattr(loader, "is_package"):
        try:
            is_package = loader.is_package(name)
        except ImportError:
            pass
    return ModuleSpec(name, loader, origin=origin, is_package=is_package)


def spec_from_file_location(
    name: str, location: Any = None, *, loader: Any = None, submodule_search_locations: Any = None
) -> ModuleSpec | None:
    from os.path import abspath

    spec = spec_of_file(name, abspath(location))
    if loader is not None:
        spec.loader = loader
    elif not str(spec.origin).endswith(".py"):
        return None
    if submodule_search_locations is not None:
        spec.submodule_search_locations = submodule_search_locations
    return spec


def decode_source(source_bytes: bytes) -> str:
    from _source_text import decode

    return decode(source_bytes).replace("\r\n", "\n").replace("\r", "\n")


def cache_from_source(path: Any, debug_override: Any = None, *, optimization: Any = None) -> str:
    """It fails as it does wherever no bytecode is kept."""
    raise NotImplementedError("sys.implementation.cache_tag is None")


class LazyLoader:
    """It runs the module at once, and not when an attribute is first read."""

    def __init__(self, loader: Any) -> None:
        self.loader = loader

    def create_module(self, spec: Any) -> Any:
        return self.loader.create_module(spec)

    def exec_module(self, module: Any) -> None:
        self.loader.exec_module(module)
