"""What an interpreter can import besides the library: the host's modules, and installed packages."""

from __future__ import annotations

import functools
import re
import sys
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from ._config import Config
from ._native import Library

# How many modules of a partly compiled package are tried.
_MOST_TRIALS = 10

# Lists what a module offers. It runs in the sandbox, which reads newer syntax than the host may.
_OUTLINE = """
import ast

def shorten(nodes, is_class=False):
    kept = []
    for node in nodes:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            if not node.name.startswith("_") or is_class and node.name == "__init__":
                doc = (ast.get_docstring(node) or "").partition("\\n\\n")[0]
                inner = shorten(node.body, True) if isinstance(node, ast.ClassDef) else []
                node.body = [ast.Expr(ast.Constant(doc))] * bool(doc) + inner or [ast.Expr(ast.Constant(...))]
                kept.append(node)
        elif isinstance(node, ast.AnnAssign | ast.Assign):
            target = node.target if isinstance(node, ast.AnnAssign) else node.targets[0]
            if isinstance(target, ast.Name) and not target.id.startswith("_"):
                node.value = node.value and ast.Constant(...)
                kept.append(node)
    return kept

tree = ast.parse(source)
doc = ast.get_docstring(tree)
tree.body = [ast.Expr(ast.Constant(doc))] * bool(doc) + shorten(tree.body)
ast.unparse(tree)
"""


@dataclass(frozen=True)
class Mounts:
    modules: tuple[tuple[str, str], ...]
    packages: tuple[str, ...]
    library: Library

    def names(self) -> list[str]:
        return [*dict(self.modules), *self.packages]

    def outlines(self) -> list[str]:
        """For each of the host's modules, its public definitions without their bodies."""
        public = [(name, source) for name, source in self.modules if not name.rpartition(".")[2].startswith("_")]
        return [f"# {name}\n{outline}" for name, source in public if (outline := _outline(source))]


@functools.lru_cache(maxsize=256)
def _outline(source: str) -> str:
    from ._interpreter import Interpreter

    config = Config.agent(max_source_bytes=4 * len(source) + len(_OUTLINE), max_memory_bytes=1 << 30)
    result = Interpreter(config=config).execute(_OUTLINE, {"source": source})
    return str(result.value).replace("\n\n", "\n") if result.ok else ""


def check_mounts(modules: Mapping[str, str] | None, packages: Collection[str] | None) -> None:
    if modules is not None and not isinstance(modules, Mapping):
        raise TypeError(f"modules must be a mapping of dotted names to source, not {type(modules).__name__}")
    if packages is not None and (isinstance(packages, str | bytes) or not isinstance(packages, Collection)):
        raise TypeError(f"packages must be a list of names, not {type(packages).__name__}")
    for name, source in (modules or {}).items():
        if not isinstance(name, str) or not isinstance(source, str):
            raise TypeError(f"modules must map names to source text, not {name!r} to {type(source).__name__}")
        if name.endswith(".py") and name[:-3] not in (modules or {}):
            raise ValueError(f"{name!r} is the name of a file; give the name that is imported: {name[:-3]}")
    for name in packages or ():
        if not isinstance(name, str):
            raise TypeError(f"packages must be names, such as 'sympy', not {type(name).__name__}")


def mounts_of(modules: Mapping[str, str] | None, packages: Collection[str] | None) -> Mounts | None:
    check_mounts(modules, packages)
    if not modules and not packages:
        return None
    return _mounts(tuple((modules or {}).items()), tuple(sorted(set(packages or ()))))


# Interpreters that have the same mounts share the compiled code.
@functools.lru_cache(maxsize=256)
def _mounts(modules: tuple[tuple[str, str], ...], packages: tuple[str, ...]) -> Mounts:
    library = _library_with(packages) if packages else Library()
    return Mounts(modules, packages, library.with_modules(list(modules)) if modules else library)


@functools.cache
def _library_with(names: tuple[str, ...]) -> Library:
    from ._packages import package_named, standard_library, with_requirements

    standard, unavailable = standard_library()
    bundles, offered, own = dict(standard), set(), Library()
    # The names whose import is to be tried at once, each with the compiled modules that it will have to do without.
    doubtful: dict[str, list[str]] = {}
    for name in names:
        root = name.partition(".")[0]
        offered.add(root)
        if root in sys.stdlib_module_names:
            doubtful[name] = []
            continue
        if own.has(root):
            raise ValueError(
                f"the package '{name}' cannot be mounted: it is compiled. The sandbox has a {root} of its own, which "
                "scripts can import without it"
            )
        needed = with_requirements(package_named(root), leaving_out=own.has)
        compiled = [module for each in needed for module in each.compiled]
        if compiled or name != root:
            doubtful[name] = compiled
        for each in needed:
            bundles |= {top: bundle for top, bundle in each.bundles.items() if top not in sys.stdlib_module_names}
            offered |= {top for top in each.bundles if top.isidentifier() and not top.startswith("_")}
    library = Library([(top, bundle, top in offered) for top, bundle in bundles.items()], sorted(unavailable))
    for name, compiled in doubtful.items():
        if (fault := library.try_import(name) or _fault_of_most_modules(library, name, compiled)) is not None:
            raise ValueError(
                f"the package '{name}' cannot be mounted: only Python source runs in the sandbox, and importing it "
                f"there fails with {fault}"
            )
    return library


def _fault_of_most_modules(library: Library, package: str, compiled: list[str]) -> str | None:
    """A package such as Pillow has next to nothing at its top, so only its modules tell whether it has a fallback."""
    from ._packages import public_modules

    stems = {module.rpartition(".")[2] for module in compiled}
    modules = public_modules(package) if stems and "." not in package else []
    tried = modules[:: 1 + len(modules) // _MOST_TRIALS]
    faults: list[str] = []
    for count, module in enumerate(tried, 1):
        if (fault := library.try_import(module)) and stems.intersection(re.findall(r"\w+", fault)):
            faults.append(fault)
        if 2 * len(faults) > len(tried):
            return faults[0]
        if 2 * (count - len(faults)) >= len(tried):
            break
    return None
