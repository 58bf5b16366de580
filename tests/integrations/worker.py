"""A web worker: `worker.py FRAMEWORK DIRECTORY` takes a request on each line, and prints a turn for it."""

import json
import os
import signal
import sqlite3
import sys
from pathlib import Path

from chats import FRAMEWORKS, LangGraph

from interpretthis import Tool, current_call
from interpretthis.stores import SQLiteStore

framework, directory = FRAMEWORKS[sys.argv[1]], Path(sys.argv[2])


def record(effect):
    with (directory / "effects").open("a") as log:
        print(effect, file=log)


def notify(text: str) -> None:
    record(f"notify {text}")


def refund(cents: int, then_die: bool = False) -> str:
    assert current_call().arguments["cents"] == cents
    record(f"refund {cents}")
    if then_die:
        os.kill(os.getpid(), signal.SIGKILL)
    return f"refunded {cents}"


options = {"store": SQLiteStore(directory / "sandbox.db"), "key": b"a key that every worker has"}
if framework is LangGraph:
    from langgraph.checkpoint.sqlite import SqliteSaver

    options["checkpointer"] = SqliteSaver(sqlite3.connect(directory / "graph.db", check_same_thread=False))
chat = framework([framework.tool(notify), Tool(framework.tool(refund), requires_approval=True)], **options)

for line in sys.stdin:
    method, *arguments = json.loads(line)
    print(json.dumps(getattr(chat, method)(*arguments)), flush=True)
