"""Asks a client's user to approve a call."""

import hashlib
import json
from typing import Any

from mcp import types
from mcp.server.mcpserver import Context
from mcp.server.request_state import RequestStateSecurity
from mcp_types.version import MODERN_PROTOCOL_VERSIONS

from .._calls import Answer, Question, not_approved
from .._notices import shown

# There is nothing to fill in: to accept is to approve.
_FORM: Any = {"type": "object", "properties": {}}
_KEY = "approval"
_SECONDS_TO_ANSWER = 24 * 3600


def security(key: bytes | None) -> RequestStateSecurity:
    """With a `key`, any worker that has it can take the answer to another's question."""
    if key is None:
        return RequestStateSecurity.ephemeral(ttl=_SECONDS_TO_ANSWER)
    derived = hashlib.sha256(b"interpretthis request state\0" + key).digest()
    return RequestStateSecurity(keys=[derived], ttl=_SECONDS_TO_ANSWER)


def can_ask(context: Context[Any, Any]) -> bool:
    if context.protocol_version is None:
        return False
    elicitation = context.client_capabilities.elicitation if context.client_capabilities else None
    has_forms = elicitation is not None and (elicitation.form is not None or elicitation.url is None)
    return has_forms and (context.protocol_version in MODERN_PROTOCOL_VERSIONS or context.session.can_send_request)


async def ask(context: Context[Any, Any], step: str, question: Question) -> Answer | types.InputRequiredResult:
    """From protocol 2026-07-28 the question is the call's result, and the client calls again with the answer."""
    message = f"A script wants to call {shown(question)}. Accept to let it."
    if context.protocol_version in MODERN_PROTOCOL_VERSIONS:
        request = types.ElicitRequest(params=types.ElicitRequestFormParams(message=message, requested_schema=_FORM))
        state = json.dumps([step, question.id, question.name])
        return types.InputRequiredResult(input_requests={_KEY: request}, request_state=state)
    response = await context.session.elicit_form(message, _FORM, context.request_id)
    return _answer(question.id, question.name, response)


def answered(context: Context[Any, Any]) -> tuple[str, Answer] | None:
    """The step and the answer, if this call brings one. The SDK has checked that the state is this server's."""
    if context.request_state is None:
        return None
    step, question_id, name = json.loads(context.request_state)
    return step, _answer(question_id, name, (context.input_responses or {}).get(_KEY))


def _answer(question_id: str, name: str, response: object) -> Answer:
    is_accepted = isinstance(response, types.ElicitResult) and response.action == "accept"
    return Answer(question_id=question_id, refusal=None if is_accepted else not_approved(name))
