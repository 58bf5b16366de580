"""The text that tells a model what its scripts can use."""

import enum
import inspect
import textwrap
import typing
from collections.abc import Iterator
from typing import Any

from ._config import Config
from ._native import FILE_MODULES
from ._signatures import annotation_text, render
from ._tool import Tool
from ._values.annotations import documented, shown_fields
from ._values.classes import is_typed_dict, shape_of
from ._values.names import classes_of

REFUSED_NAMES = ("eval", "exec", "compile", "__import__", "globals", "locals", "open", "input")
REFLECTION_NAMES = ("getattr", "setattr", "delattr", "vars", "dir")

_INDENT = "    "
_INTRODUCTION = (
    "Write Python 3.14. It runs in a sandbox that has {reach}. {memory} What you print comes back to you, as does the "
    "value of a trailing expression."
)
_NO_FILES = "no files, network or processes"
_FILES = "the files of one directory, and no network, processes or environment"
_PERSISTS = "Variables, functions and classes persist from one run to the next."
_NAMED_FILES = 50

USING_FILES = "Use `open`, `pathlib`, `os`, `shutil` and `glob` as usual, with relative paths. The encoding is UTF-8."


def files_in_memory(paths: list[str]) -> str:
    more = f" and {len(paths) - _NAMED_FILES:,} more" * (len(paths) > _NAMED_FILES)
    listed = f"It has {', '.join(map(repr, paths[:_NAMED_FILES]))}{more}." if paths else "It starts empty."
    return f"- {USING_FILES}\n- The directory persists from one run to the next. {listed}"


def describe(tools: dict[str, Tool], config: Config, files: str | None = None, memory: str = _PERSISTS) -> str:
    """`files` is the rules for the files, if scripts have any. `memory` says what lasts from one script to the next."""
    more_modules = () if files is None else FILE_MODULES
    sections = [
        _INTRODUCTION.format(reach=_NO_FILES if files is None else _FILES, memory=memory),
        *([] if files is None else ["## Files", files]),
        *_tools(tools),
        "## Modules",
        "Only these can be imported: " + ", ".join(sorted([*config._settings.modules(), *more_modules])) + ".",
        "## Limits",
        "\n".join(f"- {limit}" for limit in _limits(config)),
        "## Not allowed",
        "\n".join(f"- {refusal}" for refusal in _refusals(config, files is not None)),
    ]
    return "\n\n".join(sections) + "\n"


def _tools(tools: dict[str, Tool]) -> Iterator[str]:
    if not tools:
        return
    yield "## Tools"
    yield "These functions are already defined. Call them as plain functions. Their exceptions can be caught."
    if classes := classes_of(tools.values()):
        yield "So are the classes. A tool also takes a dict for a record, and a value for a member of an Enum."
    yield "```python\n" + "\n\n".join([*map(_class_stub, classes), *_stubs(tools)]) + "\n```"
    if parallel := [name for name, tool in tools.items() if tool.parallelizable]:
        yield f"Calls of {', '.join(parallel)} overlap by themselves, in a plain loop or comprehension."


def _stubs(tools: dict[str, Tool], is_nested: bool = False) -> Iterator[str]:
    """A namespace is shown as a class of static methods."""
    namespaces: dict[str, dict[str, Tool]] = {}
    for name, tool in tools.items():
        namespace, dot, rest = name.partition(".")
        if dot:
            namespaces.setdefault(namespace, {})[rest] = tool
        else:
            head = "@staticmethod\n" * is_nested + f"def {name}{render(tool._inspect())}:"
            yield _block(head, _docstring(inspect.getdoc(documented(tool.function))))
    for namespace, members in namespaces.items():
        yield _block(f"class {namespace}:", ["\n\n".join(_stubs(members, True))])


def _docstring(text: str | None) -> list[str]:
    if not text:
        return []
    text = text.replace("\\", "\\\\").replace('"""', '\\"\\"\\"')
    return [f'"""{text}\n"""' if "\n" in text or text.endswith('"') else f'"""{text}"""']


def _block(head: str, body: list[str]) -> str:
    return head + "\n" + textwrap.indent("\n".join(body), _INDENT) if body else head + " ..."


def _class_stub(cls: type) -> str:
    if issubclass(cls, enum.Enum):
        mixin = "".join(f"{each.__name__}, " for each in (str, int, float) if issubclass(cls, each))
        head = f"class {cls.__name__}({mixin}{'Flag' if issubclass(cls, enum.Flag) else 'Enum'}):"
        return _block(head, [f"{member.name} = {member.value!r}" for member in cls])
    base = "(TypedDict)" if is_typed_dict(cls) else "(NamedTuple)" if issubclass(cls, tuple) else ""
    fields = [_field_stub(cls, name, annotation) for name, annotation in (shown_fields(cls) or {}).items()]
    return _block(f"class {cls.__name__}{base}:", fields)


def _field_stub(cls: type, name: str, annotation: Any) -> str:
    while getattr(typing.get_origin(annotation), "_name", None) in ("Required", "NotRequired"):
        annotation = typing.get_args(annotation)[0]
    text = annotation_text(annotation)
    if name in getattr(cls, "__optional_keys__", ()):
        return f"{name}: NotRequired[{text}]"
    traits, default, _ = shape_of(cls).fields.get(name, ((), None, name))
    if "default" in traits:
        is_member = isinstance(default, enum.Enum)
        return f"{name}: {text} = {enum.Enum.__str__(default) if is_member else repr(default)}"
    return f"{name}: {text}" + " = ..." * ("optional" in traits) + "  # computed" * ("computed" in traits)


def _limits(config: Config) -> Iterator[str]:
    yield f"{config.max_operations:,} operations in a run (loop turns, calls and the work inside builtins)"
    yield f"{config.max_while_iterations:,} turns of a while loop"
    yield f"{config.max_memory_bytes:,} bytes of memory"
    yield f"{config.max_stdout_bytes:,} bytes of printed output in a run"
    yield f"{config.max_recursion_depth:,} nested calls"
    yield f"{config.max_sleep_seconds:g} seconds of sleep in a run"
    if config.max_execution_time is not None:
        yield f"{config.max_execution_time:g} seconds for a run"
    if config.max_tool_calls is not None:
        yield f"{config.max_tool_calls:,} tool calls in a run"


def _refusals(config: Config, has_files: bool) -> Iterator[str]:
    names = tuple(name for name in REFUSED_NAMES if not (has_files and name == "open"))
    yield "The builtins " + ", ".join(names + REFLECTION_NAMES * config.strict)
    attributes = ("__class__", "__dict__") * config.strict + ("__bases__", "__subclasses__", "__globals__", "__code__")
    yield "Attributes that inspect the interpreter, such as " + ", ".join(attributes)
    yield "Custom metaclasses, relative imports" + ", `import *`" * config.strict
