"""Whose variables a script gets.

The scripts of one response of a model are a step, and take turns on one state. In a history, each step has a state of
its own, which starts as a copy of the last one that the history names. A conversation that the host names has one
state for all its steps.
"""

import hashlib
import json
import re
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

# The key under which a framework's messages hold the id of a state.
MARK = "interpretthis"

# A history may come from a client, so it can name nothing but states of this shape.
_STEP_ID = re.compile(r"interpretthis/[0-9a-f]{32}/[0-9a-f]{32}")

# How many scripts are waiting for the tool that this code runs in. An agent that a script calls may name the script's
# own conversation, and would wait for it for ever.
_depth: ContextVar[int] = ContextVar("interpretthis_depth", default=0)


@dataclass(frozen=True, kw_only=True)
class Place:
    id: str | None
    """The state that the script changes. With None, it starts from nothing and nothing is kept."""
    parent: str | None = None
    """What the state starts as a copy of."""
    step: str | None = None
    """With None, the call is looked for in whichever step came last."""
    call: str | None = None
    """Names the script within its step. A call that has a name runs once, however often the framework makes it."""
    follows_scripts: bool = False
    """Whether the model has seen earlier scripts run, and so expects their variables."""
    is_live: bool = True
    """False where this may be a run that nobody will continue."""


def new_token() -> str:
    return secrets.token_hex(16)


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, default=str).encode()).hexdigest()[:32]


def family(label: object) -> str:
    """The start of the ids that `forget(label)` removes. A label gives no access to any of them."""
    return f"interpretthis/{digest(None if label is None else str(label))}/"


def step_id(label: object, token: str) -> str:
    return family(label) + token


def is_step_id(mark: object) -> bool:
    return isinstance(mark, str) and _STEP_ID.fullmatch(mark) is not None


def last_step_id(marks: Iterable[object]) -> str | None:
    return next((str(mark) for mark in reversed(list(marks)) if is_step_id(mark)), None)


def conversation_id(name: object) -> str:
    """The id for what the host's `conversation` function has returned. It is that of `Conversation(name)`."""
    if not isinstance(name, str) or not name:
        raise TypeError(f"conversation must return a string that is not empty, not {name!r}")
    return session_id(name, name)


def session_id(label: object, outermost: str | None = None) -> str:
    """The id of the one state of a framework's session."""
    depth = _depth.get()
    return outermost if outermost and not depth else f"{family(label)}session-{depth}"


def check_conversation(conversation: object) -> None:
    if conversation is not None and not callable(conversation):
        raise TypeError(f"conversation must be a function that returns an id, not {type(conversation).__name__}")


@contextmanager
def inside_script() -> Iterator[None]:
    token = _depth.set(_depth.get() + 1)
    try:
        yield
    finally:
        _depth.reset(token)
