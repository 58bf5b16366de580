"""Listing the modules of a package, and reading its data."""

from collections import namedtuple

import _files  # type: ignore[import-not-found]
import _mounts
from _module_specs import is_file, read

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

__all__ = ["ModuleInfo", "extend_path", "get_data", "iter_modules", "resolve_name", "walk_packages"]

ModuleInfo = namedtuple("ModuleInfo", "module_finder name ispkg", module="pkgutil")


def get_data(package: str, resource: str) -> bytes | None:
    path = getattr(_mounts.import_for_caller(package), "__file__", None)
    return None if path is None else read(f"{path.rpartition('/')[0]}/{resource}")


def extend_path(path: Any, name: str) -> Any:
    """All the parts of a package are mounted in one directory."""
    return path[:] if isinstance(path, list) else path


def iter_modules(path: Iterable[str] | None = None, prefix: str = "") -> Any:
    found: dict[str, Any] = {}
    for directory in [_mounts.ROOT] if path is None else path:
        for name, _ in _files.entries(directory) if is_file(directory) is False else ():
            stem, is_package = name.removesuffix(".py"), bool(is_file(f"{directory}/{name}/__init__.py"))
            if (is_package or stem != name) and stem != "__init__" and "." not in stem:
                found.setdefault(stem, ModuleInfo(None, prefix + stem, is_package))
    return iter(found.values())


def walk_packages(path: Iterable[str] | None = None, prefix: str = "", onerror: Any = None) -> Any:
    found = []
    for info in iter_modules(path, prefix):
        found.append(info)
        try:
            inner = _mounts.import_for_caller(info.name).__path__ if info.ispkg else ()
        except Exception as error:
            if onerror is not None:
                onerror(info.name)
            elif not isinstance(error, ImportError):
                raise
        else:
            found += walk_packages(inner, f"{info.name}.", onerror)
    return iter(found)


def resolve_name(name: str) -> Any:
    """The object that `package.module:attribute` names. With a dot for the colon, the longest module is taken."""
    module, colon, rest = name.partition(":")
    attributes = rest.split(".") if rest else []
    if not colon:
        module, *attributes = name.split(".")
    found = _mounts.import_for_caller(module)
    while attributes and not colon:
        try:
            found = _mounts.import_for_caller(f"{module}.{attributes[0]}")
        except ImportError:
            break
        module += f".{attributes.pop(0)}"
    for attribute in attributes:
        found = getattr(found, attribute)
    return found
