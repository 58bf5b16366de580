"""Imports of mounted modules and of the script's own files. The engine has checked the right to each."""

import _mounts
import _sandbox
from _module_specs import ModuleSpec, SourceFileLoader, module_from_spec, read, search, spec_in_host_library

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The engine looks here first.
modules: dict[str, Any] = {"__main__": _mounts.MAIN}
meta_path: list[Any] = []
# The path and the content of each imported module that the host or a script may change between runs.
_changeable: dict[str, tuple[str, bytes]] = {}

# What the standard library keeps under a second name. The host's copy would define other classes than ours.
_ALIASES = {
    "_ast": "ast",
    "_collections_abc": "collections.abc",
    "_contextvars": "contextvars",
    "_io": "io",
    "_operator": "operator",
    "_struct": "struct",
    "_weakref": "weakref",
    "_weakrefset": "weakref",
    "posixpath": "os.path",
}


def all_modules() -> dict[str, Any]:
    """`sys.modules`. The library's modules are entered only when somebody looks."""
    for module in _mounts.loaded_library():
        modules.setdefault(module.__name__, module)
    if "builtins" not in modules and _sandbox.in_package():
        load("builtins")
    return modules


def _has_changed(path: str, content: bytes) -> bool:
    try:
        return read(path) != content
    except OSError, NotImplementedError:
        return True


def begin_run() -> None:
    """Drops what a limit has left half imported, and all that could have used a file that has changed."""
    if any(_has_changed(*each) for each in _changeable.values()):
        for name in _changeable:
            _mounts.forget(modules.get(name))
        _changeable.clear()
    for name, module in list(modules.items()):
        if _mounts.is_forgotten(module):
            del modules[name]
            parent, _, last = name.rpartition(".")
            if parent in modules and not _mounts.is_library(modules[parent]):
                getattr(modules[parent], "__dict__", {}).pop(last, None)


def _directories(parent_name: str, parent: Any) -> Any:
    if parent is None or _mounts.is_library(parent):
        return [f"{_mounts.ROOT}/{parent_name.replace('.', '/')}".rstrip("/")]
    return getattr(parent, "__path__", None)


def _own_directories() -> list[str]:
    import os
    import sys

    return [os.path.abspath(directory) for directory in [*sys.path, "."]] if _mounts.imports_files() else []


def find_spec(name: str, parent: Any) -> Any:
    """For a module that is not the library's."""
    parent_name = name.rpartition(".")[0]
    directories = _directories(parent_name, parent)
    if directories is None:
        raise ModuleNotFoundError(f"No module named {name!r}; {parent_name!r} is not a package", name=name)
    for finder in meta_path:
        if (spec := finder.find_spec(name, directories if parent_name else None)) is not None:
            return spec
    if parent is None and not _sandbox.in_package() and not _mounts.offers(name):
        directories = _own_directories()
    return search(name, directories)


def execute(spec: Any, module: Any) -> None:
    if type(spec.loader) is SourceFileLoader and not _mounts.is_packaged(spec.origin):
        _changeable[spec.name] = spec.origin, read(spec.origin)
    if spec.loader is not None:
        spec.loader.exec_module(module)


def load(name: str, is_guarded: bool = True) -> Any:
    """Imports a module and its parents. An import that `is_guarded` stands in a `try`, and so is ready to fail."""
    if _mounts.gives_way(modules.get(name)) and spec_in_host_library(name):
        del modules[name]
    if name not in modules:
        if name in _ALIASES:
            modules[name] = load(_ALIASES[name])
        elif _mounts.is_unavailable(name) and not _mounts.is_in_library(name):
            if is_guarded:
                raise ModuleNotFoundError(f"No module named {name!r}: it cannot work in the sandbox", name=name)
            from _unavailable import stand_in

            return stand_in(name)
        else:
            _load_anew(name)
    if (module := modules[name]) is None:
        raise ModuleNotFoundError(f"import of {name} halted; None in sys.modules", name=name)
    return module


def _load_anew(name: str) -> None:
    parent_name, _, last = name.rpartition(".")
    parent = load(parent_name) if parent_name else None
    if name in modules:
        return
    module = _mounts.library_module(name)
    if module is not None and not (_mounts.gives_way(module) and spec_in_host_library(name)):
        modules[name] = module
        return
    if (spec := find_spec(name, parent)) is None:
        raise ModuleNotFoundError(f"No module named {name!r}", name=name)
    module = modules[name] = module_from_spec(spec)
    try:
        execute(spec, module)
    except BaseException as error:
        modules.pop(name, None)
        _mounts.forget(module)
        # Where it could not have imported what it has used, its importer may have another way.
        if type(error) is NotImplementedError and (needed := error.__dict__.get("missing_module")):
            raise ImportError(f"{name} needs {needed}, which cannot work in the sandbox", name=needed) from error
        raise
    # A module may put another object in its own place.
    module = modules.setdefault(name, module)
    if parent is not None and not _mounts.is_library(parent):
        setattr(parent, last, module)


def load_own(name: str) -> Any:
    """One of the script's files, or what it has put in `sys.modules`. None if there is no such thing."""
    root = name.partition(".")[0]
    if root in modules:
        # It may be one that only packages can import.
        is_own = root in _changeable or _mounts.offers(root) is None
    else:
        is_own = _mounts.offers(root) is None or search(root, _own_directories()) is not None
        is_own = is_own and find_spec(root, None) is not None
    return load(name) if is_own else None


def missing_member(module: Any, name: str) -> Any:
    """What `from module import name` gives where the module has no such attribute."""
    parent = getattr(module, "__name__", "<unknown module name>")
    dotted = f"{parent}.{name}"
    if hasattr(module, "__path__") or dotted in modules:
        try:
            return load(dotted, False)
        except ModuleNotFoundError as error:
            if error.name != dotted:
                raise
    path = getattr(module, "__file__", None)
    message = f"cannot import name {name!r} from {parent!r} ({path or 'unknown location'})"
    raise ImportError(message, name=parent, path=path, name_from=name)  # type: ignore[call-arg]


def starred_names(module: Any) -> Any:
    names = getattr(module, "__all__", None)
    return [name for name in module.__dict__ if not name.startswith("_")] if names is None else list(names)


def absolute_name(name: str, package: Any, level: int) -> str:
    if level == 0:
        return name
    if not package:
        raise ImportError("attempted relative import with no known parent package")
    parts = package.rsplit(".", level - 1)
    if len(parts) < level:
        raise ImportError("attempted relative import beyond top-level package")
    return f"{parts[0]}.{name}".rstrip(".")


def import_by_call(name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
    """`__import__`"""
    absolute = absolute_name(name, level and globals.get("__package__"), level)
    if not absolute:
        raise ValueError("Empty module name")
    module = _mounts.import_for_caller(absolute)
    if not fromlist:
        return _mounts.import_for_caller(absolute.removesuffix(name) + name.partition(".")[0])
    for member in fromlist:
        if member != "*" and hasattr(module, "__path__") and not hasattr(module, member):
            try:
                load(f"{absolute}.{member}")
            except ModuleNotFoundError as error:
                if error.name != f"{absolute}.{member}":
                    raise
    return module


def spec_of(name: str) -> Any:
    """`importlib.util.find_spec`"""
    parent_name = name.rpartition(".")[0]
    parent = _mounts.import_for_caller(parent_name) if parent_name else None
    if _mounts.is_in_library(name):
        spec = spec_in_host_library(name) if _sandbox.in_package() else None
        return spec or ModuleSpec(name, None, origin="built-in")
    if name in modules and (_sandbox.in_package() or _mounts.offers(name) is not False):
        return getattr(modules[name], "__spec__", None) if _sandbox.in_package() else modules[name].__spec__
    is_hidden = _mounts.is_unavailable(name) or _mounts.is_library(parent) and not _mounts.offers(name)
    return None if is_hidden and not _sandbox.in_package() else find_spec(name, parent)


def _saved_state() -> Any:
    return [modules, meta_path, _changeable]


def _restore_state(state: Any) -> None:
    global modules, meta_path, _changeable
    modules, meta_path, _changeable = state
