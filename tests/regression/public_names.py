"""Prints, as a Markdown table, which public names of each library module the sandbox has. Run it with CPython 3.14."""

import builtins
import importlib
import types

import suites

from interpretthis import Interpreter


def public_names(module):
    if hasattr(module, "__all__"):
        return sorted(set(module.__all__))
    members = vars(module).items()
    return sorted(name for name, value in members if name[0] != "_" and not isinstance(value, types.ModuleType))


def missing_from(module, names):
    source = f"import {module} as module\n[name for name in names if not hasattr(module, name)]"
    result = Interpreter().execute(source, {"names": names})
    return result.value if result.ok else names


def row(title, names, missing):
    return f"| {title} | {len(names) - len(missing)} of {len(names)} | {', '.join(f'`{name}`' for name in missing)} |"


def main():
    print("| Module | Present | Missing |\n|---|---|---|")
    names = public_names(builtins)
    print(row("built-in names", names, [name for name in names if not Interpreter().execute(f"_ = {name}").ok]))
    for module in suites.OFFERED:
        if names := public_names(importlib.import_module(module)):
            print(row(f"`{module}`", names, missing_from(module, names)))


if __name__ == "__main__":
    main()
