"""Finds the files of installed packages, and of those that they require. Nothing of them is imported here."""

from __future__ import annotations

import functools
import importlib.util
import os
import re
import sys
import sysconfig
from collections.abc import Callable
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from ._native import Bundle

# These need a process, a network, a terminal, C or the system's randomness. A package that imports one gets a stand-in.
_OUTSIDE = frozenset(
    """antigravity bdb bz2 cProfile compression concurrent.futures.process crypt ctypes curses dbm dis ensurepip
    idlelib lzma multiprocessing nturl2path opcode profile pty pydoc secrets selectors signal site socket socketserver
    sqlite3 ssl subprocess tkinter trace tracemalloc tty turtle turtledemo venv webbrowser zipimport""".split()
)
_METADATA_FILES = ("METADATA", "entry_points.txt")
_COMPILED = (".so", ".pyd")


@dataclass(frozen=True)
class Installed:
    """A distribution, or a package that belongs to none."""

    # What each top-level name is read from.
    bundles: dict[str, Bundle]
    requirements: tuple[str, ...] = ()
    # The dotted names of its modules that are compiled, and that have no source beside them.
    compiled: tuple[str, ...] = ()


def _places(name: str) -> dict[str, list[str]]:
    """Where the file or the directories of a top-level name are. Only the host's finders run."""
    try:
        spec = importlib.util.find_spec(name)
    except (ImportError, ValueError):
        return {}
    if spec is not None and spec.submodule_search_locations is not None:
        directories = [path for path in spec.submodule_search_locations if os.path.isdir(path)]
        return {name: directories} if directories else {}
    is_source = spec is not None and spec.origin and spec.origin.endswith(".py") and os.path.isfile(spec.origin)
    return {f"{name}.py": [spec.origin]} if is_source and spec and spec.origin else {}


def _compiled_modules(places: dict[str, list[str]]) -> tuple[str, ...]:
    found = []
    for top, path in [(top, path) for top, paths in places.items() for path in paths]:
        for directory, _, names in os.walk(path):
            stems = {name.partition(".")[0] for name in names if name.endswith(_COMPILED)}
            package = [top, *Path(directory).relative_to(path).parts]
            found += [".".join([*package, stem]) for stem in sorted(stems) if f"{stem}.py" not in names]
    return tuple(found)


def public_modules(package: str) -> list[str]:
    """The dotted names of the modules directly in a top-level package, compiled or not."""
    entries = [entry for directory in _places(package).get(package, ()) for entry in Path(directory).iterdir()]
    modules = [it for it in entries if it.name.endswith((".py", *_COMPILED)) or (it / "__init__.py").is_file()]
    names = {entry.name.partition(".")[0] for entry in modules}
    return [f"{package}.{name}" for name in sorted(names) if name.isidentifier() and not name.startswith("_")]


def _top_names(distribution: metadata.Distribution) -> set[str]:
    paths = (distribution.read_text("top_level.txt") or "").split()
    paths = paths or re.findall(r"^([^,/\n]+)(?:/[^,\n]*)?\.py,", distribution.read_text("RECORD") or "", re.MULTILINE)
    return {name for path in paths if (name := path.partition("/")[0]).isidentifier()}


def _normalised(name: str) -> str:
    return re.sub(r"[-.]", "_", name).lower()


@functools.cache
def distribution_named(name: str) -> Installed | None:
    try:
        found = metadata.distribution(name)
    except (metadata.PackageNotFoundError, ValueError):
        return None
    fields = found.metadata
    if _normalised(fields["Name"]) != name:
        return distribution_named(_normalised(fields["Name"]))
    places = {path: where for top in _top_names(found) for path, where in _places(top).items()}
    bundle = Bundle.on_disk(fields["Version"], places)
    bundles = {path.removesuffix(".py"): bundle for path in places}
    directory = f"{name}.dist-info"
    texts = {f"{directory}/{file}": text for file in _METADATA_FILES if (text := found.read_text(file)) is not None}
    bundles[directory] = Bundle.in_memory(fields["Version"], texts)
    needed = [line for line in fields.get_all("Requires-Dist") or () if not re.search(r";.*\bextra\b", line)]
    requirements = tuple(_normalised(re.split(r"[^\w.-]", line)[0]) for line in needed)
    is_pure = "root-is-purelib: true" in (found.read_text("WHEEL") or "").lower()
    beside = [name for name in _top_names(found) if name not in bundles]
    return Installed(bundles, requirements, () if is_pure else (*_compiled_modules(places), *beside))


@functools.cache
def package_named(name: str) -> Installed:
    """The distribution that has this top-level package."""
    places = _places(name) if name.isidentifier() else {}
    if not places:
        raise ValueError(_why_missing(name))
    if (namesake := distribution_named(_normalised(name))) and name in namesake.bundles:
        return namesake
    beside = {str(Path(path).parent) for paths in places.values() for path in paths}
    for candidate in metadata.distributions(path=sorted(beside)):
        if name in _top_names(candidate) and (found := distribution_named(_normalised(candidate.name))):
            if name in found.bundles:
                return found
    requirements = namesake.requirements if namesake else ()
    return Installed({name: Bundle.on_disk("", places)}, requirements, _compiled_modules(places))


def _why_missing(name: str) -> str:
    if name.isidentifier() and name not in sys.modules and (spec := importlib.util.find_spec(name)) and spec.origin:
        return f"the package '{name}' cannot be mounted: it is compiled, or is not in a directory"
    if found := distribution_named(_normalised(name)):
        names = sorted(top for top in found.bundles if top.isidentifier() and not top.startswith("_"))
        if names:
            return f"'{name}' is the name of a distribution; give the name that is imported: {', '.join(names)}"
    return f"the package '{name}' is not installed here as Python source"


@functools.cache
def standard_library() -> tuple[dict[str, Bundle], frozenset[str]]:
    """The host's own modules that are Python, and the names of those that cannot be had."""
    root = Path(sysconfig.get_path("stdlib"))
    entries = os.listdir(root) if root.is_dir() else []
    usable = sys.stdlib_module_names - _OUTSIDE
    places = {entry: [str(root / entry)] for entry in entries if entry.removesuffix(".py") in usable}
    bundle = Bundle.on_disk(f"of Python {sys.version_info.major}.{sys.version_info.minor}", places)
    bundles = {entry.removesuffix(".py"): bundle for entry in places}
    # Those of other systems, such as `winreg`, are simply absent.
    compiled = [name for name in usable - bundles.keys() if name in sys.modules or importlib.util.find_spec(name)]
    return bundles, _OUTSIDE.union(compiled)


def with_requirements(package: Installed, leaving_out: Callable[[str], bool]) -> list[Installed]:
    found = [package]
    for each in found:
        required = filter(None, [distribution_named(name) for name in each.requirements if not leaving_out(name)])
        found += [other for other in required if not any(other is known for known in found)]
    return found
