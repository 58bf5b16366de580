"""Imports by name. A script can import nothing this way that an `import` statement would refuse it."""

import _importer
import _mounts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["import_module", "invalidate_caches", "reload"]


def import_module(name: str, package: str | None = None) -> Any:
    rest = name.lstrip(".")
    if rest != name and not package:
        raise TypeError(f"the 'package' argument is required to perform a relative import for {name!r}")
    if not name:
        raise ValueError("Empty module name")
    return _mounts.import_for_caller(_importer.absolute_name(rest, package, len(name) - len(rest)))


def invalidate_caches() -> None:
    """Each import looks at the files anew."""


def reload(module: Any) -> Any:
    if _mounts.is_library(module):
        return module
    if not isinstance(module, type(_mounts)):
        raise TypeError("reload() argument must be a module")
    spec = module.__dict__.get("__spec__")
    if spec is None:
        raise ModuleNotFoundError(f"spec not found for the module {module.__name__!r}", name=module.__name__)
    if _importer.modules.get(spec.name) is not module:
        raise ImportError(f"module {spec.name} not in sys.modules", name=spec.name)
    _importer.execute(spec, module)
    return _importer.modules[spec.name]
