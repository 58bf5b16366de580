"""Approval through LangGraph's `interrupt`. Only a graph gets here, so LangGraph is installed."""

import itertools
import zlib
from dataclasses import replace
from typing import Any, Literal, NotRequired

from langchain_core.runnables import RunnableConfig, ensure_config
from langgraph.errors import GraphInterrupt
from langgraph.types import interrupt
from pydantic import StrictBool
from typing_extensions import TypedDict

from .._calls import Answer, Question, call_id, not_approved
from .._notices import shown

_SCRATCHPAD = "__pregel_scratchpad"


# These are what LangChain's `HumanInTheLoopMiddleware` takes, so that one interface can answer both.
class Decision(TypedDict):
    type: Literal["approve", "reject"]
    message: NotRequired[str]


class Decisions(TypedDict):
    decisions: tuple[Decision]


def has_answer() -> bool:
    """Whether the node is being resumed with an answer that nothing has taken yet."""
    try:
        interrupt(None)
    except GraphInterrupt:
        return False
    return True


def ask(question: Question) -> Answer:
    """Interrupts the graph, or gives the answer that it has been resumed with."""
    if question.attempt is not None:
        return Answer(question_id=question.id, details=interrupt(question.details))
    request = {
        "action_requests": [{"name": question.name, "args": question.arguments, "description": shown(question)}],
        "review_configs": [{"action_name": question.name, "allowed_decisions": ["approve", "reject"]}],
    }
    # LangGraph refuses any other answer before it stores it, so the question can be answered again.
    schema: Any = StrictBool | Decision | Decisions
    given = interrupt(request, response_schema=schema)
    if isinstance(given, bool):
        given = {"type": "approve" if given else "reject"}
    decision = given["decisions"][0] if "decisions" in given else given
    refusal = None if decision["type"] == "approve" else decision.get("message") or not_approved(question.name)
    return Answer(question_id=question.id, refusal=refusal)


def config_for_call(answered: tuple[Question, Answer] | None) -> RunnableConfig | None:
    """Gives a tool that a script calls its own answer, and its own checkpoints if it runs a graph.

    LangGraph finds both by counting from the top of the node, but a resumed script does not repeat its earlier calls.
    """
    configurable = ensure_config().get("configurable", {})
    if (scratchpad := configurable.get(_SCRATCHPAD)) is None:
        return None
    attempt = answered and answered[0].attempt
    unread = [answered[1].details] if answered and attempt else []
    # The tool reads the answer again, and so puts it back where it was.
    earlier = scratchpad.resume[: len(scratchpad.resume) - len(unread)]
    own = replace(
        scratchpad,
        resume=earlier,
        interrupt_counter=itertools.count(len(earlier)).__next__,
        get_null_resume=lambda consume=False: None if not unread else unread.pop() if consume else unread[0],
        subgraph_counter=itertools.count(zlib.crc32((attempt or call_id()).encode()) << 16).__next__,
    )
    return {"configurable": configurable | {_SCRATCHPAD: own}}
