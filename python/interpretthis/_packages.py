"""Finds the files of installed packages, and of those that they require. Nothing of them is imported here."""

from __future__ import annotations

import functools
import importlib.util
import os
import re
import sys
import sysconfig
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from ._native import Bundle

# These need a process, a network, a terminal or C. A package that imports one gets a stand-in.
_OUTSIDE = frozenset(
    """antigravity bdb bz2 cProfile compression concurrent.futures.process crypt ctypes curses dbm dis ensurepip
    idlelib lzma multiprocessing nturl2path opcode pdb profile pty pydoc selectors signal site socket socketserver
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
    has_compiled_parts: bool = False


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


def _has_compiled_parts(places: dict[str, list[str]]) -> bool:
    directories = [directory for paths in places.values() for directory in paths]
    return any(name.endswith(_COMPILED) for top in directories for _, _, names in os.walk(top) for name in names)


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
    return Installed(bundles, requirements, not is_pure)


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
    return Installed({name: Bundle.on_disk("", places)}, requirements, _has_compiled_parts(places))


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
    return bundles, _OUTSIDE | (sys.stdlib_module_names - bundles.keys())


def with_requirements(package: Installed) -> list[Installed]:
    found = [package]
    for each in found:
        required = filter(None, map(distribution_named, each.requirements))
        found += [other for other in required if not any(other is known for known in found)]
    return found
