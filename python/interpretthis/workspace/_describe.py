"""The text that tells a model how its scripts can use the workspace."""

from .._describe import describe as describe_sandbox
from .._interpreter import Interpreter
from .._native import FILE_MODULES
from ._policy import Policy

_INTRODUCTION = (
    "Write Python 3.14. It runs in a sandbox that has the files of one directory, and no network, processes or "
    "environment. Each script starts afresh: only files persist. What you print comes back to you, as does the value "
    "of a trailing expression."
)


def describe(policy: Policy, interpreter: Interpreter) -> str:
    protected = (
        "So does naming a protected path, or copying, moving or deleting a directory that holds one. Listings leave "
        f"them out: {', '.join(policy.protected)}"
    )
    rules = [
        "Use `open`, `pathlib`, `os`, `shutil` and `glob` as usual, with relative paths. The encoding is UTF-8.",
        "To keep a file's line ends, read and write it with `newline=''`.",
        "Changes are virtual until the script has ended without an error. Then all are applied, or none.",
        *_judgement(policy),
        "Naming a path outside the directory, or writing in `.git`, `.hg`, `.svn` or `.jj`, rejects the script even if "
        "it catches the error.",
        *([protected] if policy.protected else []),
    ]
    files = "\n".join(f"- {rule}" for rule in rules)
    introduction = f"{_INTRODUCTION}\n\n## Files\n\n{files}"
    return describe_sandbox(interpreter._tools, interpreter.config, (introduction, FILE_MODULES))


def _judgement(policy: Policy) -> list[str]:
    if policy.mode == "read_only":
        return ["The directory is read-only: a script that changes anything is rejected."]
    risky = "Deletes, renames, emptied files, new line ends, executables, CI and tool settings, and large changes need"
    return [
        f"{'Every change needs' if policy.mode == 'strict' else risky} a reviewer's approval.",
        f"Deleting or emptying more than {policy.deny_above_deletes:,} files is rejected.",
    ]
