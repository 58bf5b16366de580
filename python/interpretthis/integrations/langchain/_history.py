"""Finds a script's variables from a graph's messages."""

from types import SimpleNamespace
from typing import Any

from langchain_core.messages import AIMessage, ToolMessage
from langchain_core.runnables import RunnableConfig

from .._places import MARK, Place, conversation_id, digest, last_step_id, new_token, session_id, step_id


def thread_of(config: RunnableConfig) -> object:
    return config.get("configurable", {}).get("thread_id")


def place_of(name: str, config: RunnableConfig, runtime: Any, conversation: Any) -> Place:
    """For a call of the tool with this name. Only a graph's tool node gives a `runtime`."""
    thread, named = thread_of(config), None
    if conversation is not None:
        named = conversation_id(conversation(runtime or SimpleNamespace(config=config, context=None, state=None)))
    if runtime is None:
        return Place(id=named or (None if thread is None else session_id(thread)))

    request, history = _history(runtime)
    results = [each for each in history if isinstance(each, ToolMessage) and each.name == name]
    parent = last_step_id(each.artifact.get(MARK) for each in results if isinstance(each.artifact, dict))
    follows_scripts = any(each.status == "success" for each in results)
    # A node that resumes starts again from its top, and must find the same step. Time travel has a new checkpoint.
    info = getattr(runtime, "execution_info", None)
    checkpoint, task = (info.checkpoint_id, info.task_id) if info else (new_token(), "")
    step = digest(thread, checkpoint, name, parent, request and request.id, request and request.tool_calls)
    common: dict[str, Any] = {
        "step": step,
        "call": digest(task, runtime.tool_call_id),
        "follows_scripts": follows_scripts,
    }
    if named:
        return Place(id=named, **common)
    if request is None and thread is not None:
        return Place(id=session_id(thread), **common)
    is_live = thread is not None or _has_gone_on(history, name)
    return Place(id=step_id(thread, step), parent=parent, is_live=is_live, **common)


def _history(runtime: Any) -> tuple[AIMessage | None, list[Any]]:
    """The message that has made the call, and the list that it is in. A state may keep that list under any key."""
    state = runtime.state
    fields = (
        [state]
        if isinstance(state, list)
        else (state if isinstance(state, dict) else getattr(state, "__dict__", {})).values()
    )
    for messages in fields:
        for message in reversed(messages) if isinstance(messages, list) else ():
            if isinstance(message, AIMessage) and any(
                each["id"] == runtime.tool_call_id for each in message.tool_calls
            ):
                return message, messages
    return None, []


def _has_gone_on(history: list[Any], name: str) -> bool:
    """Whether the user has written again after a script."""
    kinds = [
        getattr(each, "type", None)
        for each in history
        if getattr(each, "name", None) == name or getattr(each, "type", None) == "human"
    ]
    return "tool" in kinds and "human" in kinds[kinds.index("tool") :]
