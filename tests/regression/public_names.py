"""Prints, as a Markdown table, which public names of each library module the sandbox has. Run it with CPython 3.14."""

import builtins
import importlib
import types

import suites

from interpretthis import Config, Interpreter


def public_names(module):
    if hasattr(module, "__all__"):
        return sorted(set(module.__all__))
    members = vars(module).items()
    return sorted(name for name, value in members if name[0] != "_" and not isinstance(value, types.ModuleType))


def row(title, names, statement):
    interpreter = Interpreter(config=Config(strict=False))
    missing = [name for name in names if not interpreter.execute(statement.format(name)).ok]
    return f"| {title} | {len(names) - len(missing)} of {len(names)} | {', '.join(f'`{name}`' for name in missing)} |"


def main():
    print("| Module | Present | Missing |\n|---|---|---|")
    print(row("built-in names", public_names(builtins), "_ = {}"))
    for module in suites.OFFERED:
        if names := public_names(importlib.import_module(module)):
            print(row(f"`{module}`", names, f"from {module} import {{}}"))


if __name__ == "__main__":
    main()
