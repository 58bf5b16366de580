"""Prints, as a Markdown table, which public names of each library module the sandbox has. Run it with CPython 3.14."""

import builtins
import importlib
import types

import suites

from interpretthis import Config, Interpreter

# The regression tests that need these are out of scope.
PARTLY_OFFERED = ["gc", "inspect", "string.templatelib"]
# What needs files is described with them.
FOR_FILES = {"errno", "os", "os.path", "shutil", "stat", "tempfile"}
# What a module without `__all__` holds for its own use.
UNDOCUMENTED = {"uuid": {"Enum", "bytes_", "int_", "main"}}


def public_names(module):
    members = (name for name, value in vars(module).items() if not isinstance(value, types.ModuleType))
    names = set(getattr(module, "__all__", members)) - UNDOCUMENTED.get(module.__name__, set())
    return sorted(name for name in names if name[0] != "_")


def row(title, names, statement):
    interpreter = Interpreter(config=Config(strict=False))
    missing = [name for name in names if not interpreter.execute(statement.format(name)).ok]
    return f"| {title} | {len(names) - len(missing)} of {len(names)} | {', '.join(f'`{name}`' for name in missing)} |"


def main():
    print("| Module | Present | Missing |\n|---|---|---|")
    print(row("built-in names", public_names(builtins), "_ = {}"))
    for module in sorted({*suites.OFFERED, *suites.OFFERED_WITH_FORMATS, *PARTLY_OFFERED} - FOR_FILES):
        if names := public_names(importlib.import_module(module)):
            print(row(f"`{module}`", names, f"from {module} import {{}}"))


if __name__ == "__main__":
    main()
