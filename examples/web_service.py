"""A web service whose workers share conversations. It needs `pip install starlette uvicorn`.

    export AGENT_KEY=$(openssl rand -hex 32)
    python examples/web_service.py 8000

    ada='Authorization: Bearer token-of-ada'
    curl -H "$ada" localhost:8000/chats/1 -d 'cents = 450'
    curl -H "$ada" localhost:8000/chats/1 -d 'refund("A-1", cents)'
    curl -H "$ada" localhost:8000/chats/1/calls/ID/approve -X POST

Each request may reach another worker, and any of them may be killed. In a real service, a model writes the scripts.
"""

import os
import sys
from collections.abc import Mapping
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from interpretthis import Config, ConflictError, Conversation, ExecutionResult, Tool, ToolRequest, current_call
from interpretthis.stores import SQLiteStore

KEY = (os.environ.get("AGENT_KEY") or sys.exit("Set AGENT_KEY to a long random secret.")).encode()
# On several machines, use a RedisStore or a PostgresStore.
STORE = SQLiteStore("agent.db", expires_after=30 * 86400)
CONFIG = Config(max_execution_time=30)
# Stands in for your own authentication.
USERS = {"Bearer token-of-ada": "ada", "Bearer token-of-grace": "grace"}


def refund(order_id: str, cents: int) -> str:
    """Pays money back to the customer."""
    # A payment service would get the call's id as its idempotency key.
    call = current_call()
    assert call is not None
    with open("refunds.log", "a", encoding="utf-8") as log:
        print(call.id, repr(order_id), repr(cents), file=log)
    return f"refunded {cents}"


TOOLS = {"refund": Tool(refund, requires_approval=True)}


def conversation(request: Request) -> Conversation:
    """The id starts with the user whom the service has authenticated, so nobody can name another's."""
    if (user := USERS.get(request.headers.get("Authorization", ""))) is None:
        raise HTTPException(401)
    try:
        return Conversation(f"{user}/{request.path_params['chat']}", store=STORE, key=KEY, tools=TOOLS, config=CONFIG)
    except ValueError as error:
        raise HTTPException(400, str(error)) from None


def shown(call: ToolRequest | None) -> Mapping[str, Any] | None:
    return None if call is None else {"id": call.id, "name": call.name, "arguments": repr(call.arguments)}


def reply(result: ExecutionResult) -> Response:
    error = None if result.pending else result.traceback
    answer = {"output": result.stdout + result.stderr, "value": repr(result.value), "error": error}
    return JSONResponse({**answer, "pending": shown(result.pending), "worker": os.getpid()})


async def run(request: Request) -> Response:
    chat = conversation(request)
    try:
        code = (await request.body()).decode()
    except UnicodeDecodeError:
        raise HTTPException(400, "the script is not UTF-8") from None
    return reply(await chat.execute_async(code))


async def approve(request: Request) -> Response:
    return reply(await conversation(request).resume_async(request.path_params["call"]))


async def refuse(request: Request) -> Response:
    return reply(await conversation(request).resume_async(request.path_params["call"], error="the user said no"))


def status(request: Request) -> Response:
    """A call under `claimed` is running now, or its worker has died and an operator must `settle` it."""
    chat = conversation(request)
    claim = chat.claim
    return JSONResponse({"pending": shown(chat.pending), "claimed": shown(claim.call if claim else None)})


def delete(request: Request) -> Response:
    conversation(request).delete()
    return Response(status_code=204)


def conflict(request: Request, error: Exception) -> Response:
    return JSONResponse({"error": str(error)}, status_code=409)


app = Starlette(
    routes=[
        Route("/chats/{chat}", run, methods=["POST"]),
        Route("/chats/{chat}", status, methods=["GET"]),
        Route("/chats/{chat}", delete, methods=["DELETE"]),
        Route("/chats/{chat}/calls/{call}/approve", approve, methods=["POST"]),
        Route("/chats/{chat}/calls/{call}/refuse", refuse, methods=["POST"]),
    ],
    exception_handlers={ConflictError: conflict},
)

if __name__ == "__main__":
    STORE.prune()
    uvicorn.run("web_service:app", host="127.0.0.1", port=int(sys.argv[1]) if sys.argv[1:] else 8000, workers=3)
