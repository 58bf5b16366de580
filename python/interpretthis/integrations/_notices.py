"""What the model is told when its variables, or its script, are not where it left them."""

import itertools
import json

from .._display import printable
from .._records import Problem
from ._calls import Question

GONE = "The variables of earlier scripts are no longer available, so this script started without them."
STARTED_EMPTY = "This script started without any variables from earlier ones."
GIVEN_UP = "An earlier script that waited for approval was given up, and its variables were not kept."
GIVEN_UP_UNKNOWN = f"{GIVEN_UP} The call that it waited for may or may not have been made."
LOST_RACE = "Another run changed this conversation meanwhile, so this script went no further and kept no variables."
ABORTED = "An error in a tool stopped this script. Its earlier calls were made."
NOT_RUN = "This script was not run, because another one was waiting for approval. Send it again if it is still needed."
NOT_WAITING = (
    "This script waited for approval, but its state is no longer available, so it was not resumed. "
    "Its earlier calls were made. Check what has been done before repeating any of it."
)

_MAX_NAMED = 50
_MAX_PROBLEMS = 10


def outcome_unknown(printed: str, question: Question) -> str:
    return (
        f"{printed}The outcome of {shown(question)} is unknown: another process took the call, and is still making it "
        "or has died. It was not made again, and the script went no further. Check before repeating it."
    )


def shown(question: Question) -> str:
    arguments = (
        f"{name if name.isidentifier() else repr(name)}={json.dumps(value, ensure_ascii=False)}"
        for name, value in question.arguments.items()
    )
    return printable(f"{question.name}({', '.join(arguments)})")


def only_assigned(name: str) -> str:
    return f"no output: to see a value, print it or end the script with it, as in `{name}`"


def not_run(problems: list[Problem]) -> str:
    return "\n".join(["The script was not run, because it would fail:", *map(str, problems[:_MAX_PROBLEMS])]) + "\n"


def not_stored(variables: dict[str, str]) -> str:
    return f"These variables could not be saved, so a later script may have to make them again: {_names(variables)}."


def missing(variables: dict[str, str]) -> str:
    return f"These variables could not be saved, so this script started without them: {_names(variables)}."


def _names(variables: dict[str, str]) -> str:
    rest = len(variables) - _MAX_NAMED
    return ", ".join(itertools.islice(variables, _MAX_NAMED)) + f" and {rest} more" * (rest > 0)
