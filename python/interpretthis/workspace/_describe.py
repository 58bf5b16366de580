"""The text that tells a model how its scripts can use the workspace."""

from .._describe import USING_FILES
from ._policy import Policy

AFRESH = "Each script starts afresh: only files persist."

_TAKEN_BACK = "A script that fails has its own changes taken back. `print(pending_diff())` shows what is pending."
_LIVES = {
    "preview": ["Changes are virtual until the script has ended without an error. Then all are applied, or none."],
    "session": ["Changes stay pending from one script to the next, and are applied together.", _TAKEN_BACK],
    "agent": [
        "Changes stay pending from one script to the next. Nothing reaches the disk until a script calls "
        "`submit_changes()`, so call that once a piece of work is whole. `discard_changes()` gives them up. Both take "
        "effect when the script ends.",
        _TAKEN_BACK,
    ],
}


def rules_for_files(policy: Policy, purpose: str) -> str:
    protected = (
        "So does naming a protected path, or copying, moving or deleting a directory that holds one. Listings leave "
        f"them out: {', '.join(policy.protected)}"
    )
    rules = [
        USING_FILES,
        "To keep a file's line ends, read and write it with `newline=''`.",
        *_LIVES[purpose],
        *_judgement(policy),
        "Naming a path outside the directory, or writing in `.git`, `.hg`, `.svn` or `.jj`, rejects the script even if "
        "it catches the error.",
        *([protected] if policy.protected else []),
    ]
    return "\n".join(f"- {rule}" for rule in rules)


def _judgement(policy: Policy) -> list[str]:
    if policy.mode == "read_only":
        return ["The directory is read-only: a script that changes anything is rejected."]
    risky = "Deletes, renames, emptied files, new line ends, executables, CI and tool settings, and large changes need"
    return [
        f"{'Every change needs' if policy.mode == 'strict' else risky} a reviewer's approval.",
        f"Deleting or emptying more than {policy.deny_above_deletes:,} files is rejected.",
    ]
