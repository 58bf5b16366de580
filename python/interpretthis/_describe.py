"""The text that tells a model what its scripts can use."""

import dataclasses
import enum
import inspect
import textwrap
import typing
from collections.abc import Iterator
from functools import partial
from typing import Any

from ._config import Config
from ._signatures import annotation_text, render
from ._tool import Tool

REFUSED_NAMES = ("eval", "exec", "compile", "__import__", "globals", "locals", "open", "input")
REFLECTION_NAMES = ("getattr", "setattr", "delattr", "vars", "dir")

_INDENT = "    "
_INTRODUCTION = (
    "Write Python 3.14. It runs in a sandbox that has no files, network or processes. Variables, functions and "
    "classes persist from one run to the next. What you print comes back to you, as does the value of a trailing "
    "expression."
)


def describe(tools: dict[str, Tool], config: Config, files: tuple[str, tuple[str, ...]] | None = None) -> str:
    """`files` is a workspace's own introduction, and the modules that it adds."""
    introduction, more_modules = files or (_INTRODUCTION, ())
    sections = [
        introduction,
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
    classes: dict[type, None] = {}
    for tool in tools.values():
        hints = _hints(_documented(tool))
        for name in (*tool._inspect().parameters, "return"):
            _find_classes(hints.get(name), classes)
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
            yield _block(head, _docstring(inspect.getdoc(_documented(tool))))
    for namespace, members in namespaces.items():
        yield _block(f"class {namespace}:", ["\n\n".join(_stubs(members, True))])


def _documented(tool: Tool) -> Any:
    """The function that has the tool's docstring and annotations."""
    function: Any = tool.function
    while isinstance(function, partial) and "__doc__" not in vars(function):
        function = function.func
    if inspect.isroutine(function) or inspect.isclass(function) or hasattr(function, "__wrapped__"):
        return function
    return (
        function.__call__
        if inspect.isfunction(type(function).__call__) and type(function).__call__.__doc__
        else function
    )


def _docstring(text: str | None) -> list[str]:
    if not text:
        return []
    text = text.replace("\\", "\\\\").replace('"""', '\\"\\"\\"')
    return [f'"""{text}\n"""' if "\n" in text or text.endswith('"') else f'"""{text}"""']


def _block(head: str, body: list[str]) -> str:
    return head + "\n" + textwrap.indent("\n".join(body), _INDENT) if body else head + " ..."


def _hints(owner: Any) -> dict[str, Any]:
    """Nothing, if its annotations name what cannot be found."""
    try:
        return typing.get_type_hints(owner)
    except Exception:
        return {}


def _fields(cls: type) -> dict[str, Any] | None:
    """The annotations of a class whose instances cross as data."""
    if dataclasses.is_dataclass(cls):
        hints = _hints(cls)
        return {field.name: hints.get(field.name, field.type) for field in dataclasses.fields(cls)}
    if isinstance(fields := getattr(cls, "model_fields", None), dict):
        return {name: field.annotation for name, field in fields.items() if not field.exclude}
    if typing.is_typeddict(cls) or (issubclass(cls, tuple) and hasattr(cls, "_fields")):
        return _hints(cls)
    return {} if issubclass(cls, enum.Enum) else None


def _find_classes(annotation: object, found: dict[type, None]) -> None:
    for argument in typing.get_args(annotation):
        _find_classes(argument, found)
    if isinstance(annotation, type) and annotation not in found and (fields := _fields(annotation)) is not None:
        found[annotation] = None
        for field in fields.values():
            _find_classes(field, found)


def _class_stub(cls: type) -> str:
    if issubclass(cls, enum.Enum):
        return _block(f"class {cls.__name__}(Enum):", [f"{member.name} = {member.value!r}" for member in cls])
    base = "(TypedDict)" if typing.is_typeddict(cls) else "(NamedTuple)" if issubclass(cls, tuple) else ""
    texts = {name: annotation_text(annotation) for name, annotation in (_fields(cls) or {}).items()}
    optional = getattr(cls, "__optional_keys__", ())
    fields = [f"{name}: NotRequired[{text}]" if name in optional else f"{name}: {text}" for name, text in texts.items()]
    return _block(f"class {cls.__name__}{base}:", fields)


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
