"""The text that tells a model what its scripts can use."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ._config import Config
from ._listing import listing, size
from ._native import FILE_MODULES
from ._tool import Tool

if TYPE_CHECKING:
    from ._mounts import Mounts

REFUSED_NAMES = ("eval", "exec", "compile", "__import__", "open", "input")
REFLECTION_NAMES = ("globals", "locals", "getattr", "setattr", "delattr", "vars", "dir")

_INTRODUCTION = (
    "Write Python 3.14. It runs in a sandbox that has {reach}. {memory} What you print comes back to you, as does the "
    "value of a trailing expression."
)
_NO_FILES = "no files, network or processes"
_FILES = "the files of one directory, and no network, processes or environment"
_PERSISTS = "Variables, functions and classes persist from one run to the next."
_NAMED_FILES = 50
_OUR_OWN = {
    "numpy": "numpy is the sandbox's own implementation of the interface of numpy 2.6: what it lacks, such as "
    "structured dtypes, float16 and `numpy.ma`, raises NotImplementedError.",
    "pandas": "pandas is likewise its own implementation of pandas 3.1, without plotting, SQL or Parquet.",
}

USING_FILES = "Use `open`, `pathlib`, `os`, `shutil` and `glob` as usual, with relative paths. The encoding is UTF-8."


def files_in_memory(paths: list[str]) -> str:
    more = f" and {len(paths) - _NAMED_FILES:,} more" * (len(paths) > _NAMED_FILES)
    listed = f"It has {', '.join(map(repr, paths[:_NAMED_FILES]))}{more}." if paths else "It starts empty."
    return f"- {USING_FILES}\n- The directory persists from one run to the next. {listed}"


def describe(
    tools: dict[str, Tool],
    config: Config,
    max_characters: int | None,
    mounts: Mounts | None,
    files: str | None = None,
    memory: str = _PERSISTS,
) -> str:
    """`files` is the rules for the files, if scripts have any. `memory` says what lasts from one script to the next."""
    if max_characters is not None and (not isinstance(max_characters, int) or isinstance(max_characters, bool)):
        raise TypeError(f"max_characters must be an integer or None, not {type(max_characters).__name__}")
    modules = {*config._settings.modules(), *FILE_MODULES}
    modules = {name for name in modules if not name.startswith(tuple(f"{library}." for library in _OUR_OWN))}
    if files is None:
        modules -= {*FILE_MODULES} - (set() if config.strict else {"os", "os.path"})
    opening = [_INTRODUCTION.format(reach=_NO_FILES if files is None else _FILES, memory=memory)]
    opening += [] if files is None else ["## Files", files]
    opening += [] if mounts is None else _mounted(mounts, max_characters)
    own = ", and the `.py` files in the directory" * (config.import_files and files is not None)
    importable = f"Only these can be imported{' besides' * bool(mounts)}: {', '.join(sorted(modules))}{own}."
    rules = [
        ["## Modules", "\n".join([importable, *(note for name, note in _OUR_OWN.items() if name in modules)])],
        ["## Limits", "\n".join(f"- {limit}" for limit in _limits(config))],
        ["## Not allowed", "\n".join(f"- {refusal}" for refusal in _refusals(config, files is not None))],
    ]
    # A script that breaks a rule is told so, and so the rules are the first to go from a very short text.
    while True:
        closing = [paragraph for section in rules for paragraph in section]
        # The last paragraph has no blank line after it.
        room = None if max_characters is None else max_characters + 1 - size(opening + closing)
        text = "\n\n".join(opening + listing(tools, room) + closing) + "\n"
        if max_characters is None or len(text) <= max_characters:
            return text
        if not rules:
            raise ValueError(f"max_characters is {max_characters}, and the shortest description has {len(text)}")
        rules.pop()


def _mounted(mounts: Mounts, max_characters: int | None) -> list[str]:
    """The outlines of modules take at most a third of the room."""
    outlines, left = [], None if max_characters is None else max_characters // 3
    for outline in (every := mounts.outlines()):
        if left is None or len(outline) <= left:
            outlines.append(outline)
            left = None if left is None else left - len(outline) - 2
    more = " `help(module)` tells what one has." * (len(outlines) < len(every))
    listed = ["## Provided modules", f"These can be imported: {', '.join(mounts.names())}.{more}"]
    return listed + ["```python\n" + "\n\n".join(outlines) + "\n```"] * bool(outlines)


def _limits(config: Config) -> Iterator[str]:
    yield f"{config.max_operations:,} operations in a run (loop turns, calls and the work inside builtins)"
    if config.max_while_iterations is not None:
        yield f"{config.max_while_iterations:,} turns of a while loop"
    yield f"{config.max_memory_bytes:,} bytes of memory"
    cut = ", past which the middle is cut out" * config.truncate_output
    yield f"{config.max_stdout_bytes:,} bytes of printed output in a run{cut}"
    yield f"{config.max_recursion_depth:,} nested calls"
    yield f"{config.max_sleep_seconds:g} seconds of sleep in a run"
    if config.max_execution_time is not None:
        yield f"{config.max_execution_time:g} seconds for a run"
    if config.max_tool_calls is not None:
        yield f"{config.max_tool_calls:,} tool calls in a run"


def _refusals(config: Config, has_files: bool) -> Iterator[str]:
    names = tuple(name for name in REFUSED_NAMES if not (has_files and name == "open"))
    yield "The builtins " + ", ".join(names + REFLECTION_NAMES * config.strict)
    attributes = ("__class__", "__dict__", "__bases__") * config.strict + ("__subclasses__", "__globals__", "__code__")
    yield "Attributes that inspect the interpreter, such as " + ", ".join(attributes)
    if config.strict:
        yield "Custom metaclasses, relative imports, `import *`"
