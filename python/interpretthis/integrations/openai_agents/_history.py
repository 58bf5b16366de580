"""Finds a script's variables from a run and its input.

A tool sees the input of its run, with the items of a `Session`, but not the items that the run has made. So each call
is marked for later runs, and the run's context carries the latest state for the rest of this one.
"""

import asyncio
import json
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from agents import RunContextWrapper, ToolApprovalItem
from agents.run_internal.agent_tool_configuration import _current_run
from agents.tool_context import ToolContext

from .._places import MARK, Place, conversation_id, last_step_id, new_token, step_id


@dataclass
class Run:
    """What a sandbox has for one call of `Runner.run`, in this process."""

    turns: asyncio.Lock = field(default_factory=asyncio.Lock)
    description: str | None = None


class Latest(NamedTuple):
    """Where the run's last script ran."""

    state: str
    step: str
    waiting: str | None
    """The id of its call, if it waits for approval."""


def current_run(owner: object) -> Run:
    """Outside a runner, a new one each time."""
    run = _current_run.get()
    found: Run = Run() if run is None else vars(run).setdefault(f"{MARK}_{id(owner)}", Run())
    return found


def place_of(context: ToolContext[Any], conversation: Any) -> Place:
    latest = read_latest(context)
    items: list[Any] = context.turn_input
    calls = [each for each in items if each.get("type") == "function_call"]
    earlier = [each for each in calls if each.get("name") == context.tool_name]
    marked = last_step_id((each.get("provider_data") or {}).get(MARK) for each in earlier)
    # A run goes no further while a script waits, so any other that comes meanwhile is of the same step.
    step = latest.step if latest and latest.waiting else new_token()
    place = Place(id=None, step=step, call=context.tool_call_id, follows_scripts=bool(latest or earlier))
    if conversation:
        return replace(place, id=conversation_id(conversation(context)))
    current = last_step_id([latest.state]) if latest else None
    state = current if latest and latest.waiting else None
    state = state or step_id(context.run_config and context.run_config.group_id, step)
    return replace(place, id=state, parent=current or marked, is_live=marked is not None)


def mark_call(context: ToolContext[Any], state: str) -> None:
    """An output has no room for it. The SDK keeps a call's `provider_data` in histories, and sends it to no model."""
    call: Any = context.tool_call
    if call is not None:
        call.provider_data = {**(getattr(call, "provider_data", None) or {}), MARK: state}


# A decision on a tool's calls is the only text that a tool can put in a `RunState`. No tool can have this name.
def _latest_key(context: ToolContext[Any]) -> str:
    return f"{MARK} state of {context.qualified_tool_name}"


def read_latest(context: ToolContext[Any]) -> Latest | None:
    text = context.get_rejection_message(_latest_key(context), "")
    return Latest(*json.loads(text)) if text else None


def write_latest(context: ToolContext[Any], latest: Latest) -> None:
    agent: Any = context.agent
    item = ToolApprovalItem(agent=agent, raw_item={}, tool_name=_latest_key(context))
    RunContextWrapper.reject_tool(context, item, rejection_message=json.dumps(latest))
