"""Opens a store from a description, and as a program plays one worker of several that share it."""

import json
import os
import subprocess
import sys
from pathlib import Path

import interpretthis
from interpretthis import ConflictError, Conversation, Tool, stores

KEY = b"a key for tests, of over 32 bytes"


def open_store(kind, arguments, options, **more):
    return getattr(stores, kind)(*arguments, **options, **more)


def effects_on(path):
    """Tools that leave a line for each call. `pay` stops for good if the worker has been told to."""

    def record(line):
        with open(path, "a") as file:
            print(line, file=file)

    def pay(cents):
        record(f"pay {cents}")
        if os.environ.get("HANG_IN_TOOL"):
            print("paying", flush=True)
            sys.stdin.read()
        return f"paid {cents}"

    return {"notify": lambda: record("notify"), "pay": Tool(pay, requires_approval=True)}


class Worker:
    """A process that answers each line of JSON with one."""

    def __init__(self, description, effects, **environment):
        environment |= {"PYTHONPATH": str(Path(interpretthis.__file__).parent.parent)}
        command = [sys.executable, __file__, json.dumps(description), str(effects)]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.process = subprocess.Popen(command, env=os.environ | environment, text=True, **pipes)

    def send(self, *request):
        print(json.dumps(request), file=self.process.stdin, flush=True)

    def line(self):
        return self.process.stdout.readline().strip()

    def answer(self):
        return json.loads(self.line())

    def ask(self, *request):
        self.send(*request)
        return self.answer()

    def kill(self):
        self.process.kill()
        self.process.communicate()


def _attempt(chat, method, *arguments):
    try:
        return getattr(chat, method)(*arguments).value
    except ConflictError as error:
        return type(error).__name__


def _serve(description, effects):
    store = open_store(*json.loads(description))
    for line in sys.stdin:
        id, *request = json.loads(line)
        chat = Conversation(id, store=store, key=KEY, tools=effects_on(effects))
        match request:
            case ["repeat", count, code]:
                answer = [_attempt(chat, "execute", code) for _ in range(count)]
            case ["for ever", code]:
                while True:
                    print(json.dumps(_attempt(chat, "execute", code)), flush=True)
            case _:
                answer = _attempt(chat, *request)
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    _serve(*sys.argv[1:])
