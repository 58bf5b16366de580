"""Lists what is public in a module or on the command line, and compares that with what has been released."""

import argparse
import ast
import importlib
import inspect
import re
import sys
import textwrap
import types
import typing
from collections.abc import Iterator
from pathlib import Path

MANUAL = Path(__file__).parents[2] / "docs"


def check_listing(found: list[str], path: Path) -> None:
    lines = path.read_text(encoding="utf-8").splitlines()
    released = [line for line in lines if line and not line.startswith("#")]
    gone, new = (
        [line for line in some if line not in others] for some, others in ((released, found), (found, released))
    )
    assert not gone, "\n".join(["These are released, and may only gain an optional keyword:", *gone, "Now:", *new])
    assert not new, "\n".join([f"Make these private, or add them to {path.name} and the manual:", *new])


def undocumented(lines: list[str]) -> set[str]:
    """The names in a listing that no page of the manual has."""
    manual = " ".join(page.read_text(encoding="utf-8") for page in MANUAL.glob("*.md"))
    names = (re.sub(r"=('[^']*'|[^,)]*)|\*+\w+| < .*", "", line) for line in lines)
    return {word for line in names for word in re.findall(r"\w+", line) if not re.search(rf"\b{word}\b", manual)}


def list_module(name: str) -> Iterator[str]:
    """Every name without a leading underscore counts, whether or not it is in `__all__`."""
    module = importlib.import_module(name)
    prefix = name.removeprefix("interpretthis").lstrip(".")
    exported = getattr(module, "__all__", ())
    for attribute in sorted({*exported, *filter(_is_public, dir(module))}):
        value = getattr(module, attribute)
        if isinstance(value, types.ModuleType) and value.__name__ == f"{name}.{attribute}":
            continue
        path = f"{prefix}.{attribute}".lstrip(".")
        assert attribute in exported, f"{name}.{attribute} is not in __all__, and so must be private"
        if isinstance(value, type):
            yield from _list_class(path, value)
        else:
            yield _function(path, value) if callable(value) else path


def _is_public(name: str) -> bool:
    return not name.startswith("_")


def _is_ours(cls: type) -> bool:
    return cls.__module__.startswith("interpretthis")


def _list_class(path: str, cls: type) -> Iterator[str]:
    """Without what a class inherits from a public one, or has because a framework's base class does."""
    bases = [base for base in cls.__mro__[1:] if not (_is_ours(base) and "._" in base.__module__)]
    own = [each for each in cls.__mro__ if each not in bases]
    nearest = [base for base in bases if not any(base in other.__mro__[1:] for other in bases)]
    shown = [base.__name__ for base in nearest if base.__name__ not in ("object", "ABC")]
    yield f"{path} < {', '.join(shown)}" if shown else path
    has_constructor = any("__init__" in vars(each) for each in own) and typing.Protocol not in bases
    # A constructor whose parameters are all positional-only is for the package itself.
    if has_constructor and not (constructor := _function(path, cls.__init__)).endswith("/)"):
        yield constructor
    for name in sorted({name for each in own for name in _members(each)}):
        if _is_public(name) and not any(hasattr(base, name) or name in _annotated(base) for base in bases):
            member = getattr(cls, name, None)
            yield _function(f"{path}.{name}", member) if inspect.isroutine(member) else f"{path}.{name}"


def _annotated(cls: type) -> set[str]:
    return set(inspect.get_annotations(cls))


def _members(cls: type) -> Iterator[str]:
    """Those of the class, and the attributes that its methods set."""
    yield from (*vars(cls), *_annotated(cls))
    for method in filter(inspect.isfunction, vars(cls).values()):
        if "interpretthis" in Path(method.__code__.co_filename).parts:
            for node in ast.walk(ast.parse(textwrap.dedent(inspect.getsource(method)))):
                match node:
                    case ast.Attribute(ast.Name("self"), name, ast.Store()):
                        yield name


class _Text(str):
    __repr__ = str.__str__


def _function(path: str, function: typing.Any) -> str:
    """Without annotations, which versions of Python spell differently."""
    parameters = [
        parameter.replace(annotation=parameter.empty, default=_default(parameter.default))
        for parameter in inspect.signature(function).parameters.values()
        if parameter.name != "self"
    ]
    return "async " * inspect.iscoroutinefunction(function) + f"{path}{inspect.Signature(parameters)}"


def _default(value: object) -> object:
    """Those that are not the same everywhere, or are a constant of the API, are not written out."""
    is_plain = type(value) in (bool, float, int, str, types.NoneType) or value in ((), inspect.Parameter.empty)
    return value if is_plain and value != sys.executable else _Text("...")


def list_commands(parser: argparse.ArgumentParser) -> Iterator[str]:
    """A line for each command, and for each of its arguments."""
    yield parser.prog
    assert not parser.allow_abbrev, f"{parser.prog} takes abbreviations, which a new flag would break"
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for command in action.choices.values():
                yield from list_commands(command)
        elif action.dest != "help":
            value = "|".join(action.choices) if action.choices else action.metavar or action.dest.upper()
            flags = " ".join([*action.option_strings, *[value] * (action.nargs != 0)])
            yield f"{parser.prog} {flags if action.required else f'[{flags}]'}"
