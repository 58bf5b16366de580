"""The life of a tool call, as a table of cases.

tests/dispatch.rs and tests/python/api/test_dispatch.py run each case through their embedding, with sync, parallel and
async tools. The Rust test evaluates this file as a script, so it holds only data.

| Tool | What it does |
|---|---|
| `echo(value)` | Returns the value |
| `fail(message)` | Raises ValueError |
| `finish(value)` | Finishes the run |
| `deep()` | Returns a value that is nested too deeply to enter |
| `pay(cents)` | Returns `cents`. It needs approval. |
| `spend(cents)` | The same, but needs approval only over 100 |
| `hang()` | Is async, and never returns |

The approver refuses over 500 with "too much". The guard puts "[hidden]" for "secret" in a string, and raises KeyError
for one with "poison". `log` is what ran, in order: the name of a tool, or `ask`. `records` are each call's name
and ending. `error` is a part of the traceback's last line.
"""

CASES = [
    {"name": "bound", "script": "print(echo(1), echo(value=2))", "stdout": "1 2\n", "log": "echo echo"},
    {"name": "wrong arguments", "script": "pay()", "approver": True, "error": "missing 1 required", "records": ""},
    {"name": "a keyword that hides", "script": "echo(**{'*': 1})", "error": "TypeError", "records": ""},
    {"name": "cannot leave", "script": "echo([print])", "error": "at echo() argument value[0]", "records": ""},
    {
        "name": "keys that would be equal",
        "script": "import enum\nclass Mode(enum.Enum): A = 1\necho({Mode.A: 1, 1: 2})",
        "error": "would become equal",
        "records": "",
    },
    {
        "name": "memory before approval",
        "script": "import asyncio\nlong = 'x' * 5_000_000\nawait asyncio.gather(pay(long))",
        "only_in_background": True,
        "approver": True,
        "max_memory_bytes": 8_000_000,
        "error": "max_memory_bytes",
        "records": "",
    },
    {
        "name": "admitted before approval",
        "script": "print(pay(1))\npay(2)",
        "approver": True,
        "max_tool_calls": 1,
        "stdout": "1\n",
        "error": "max_tool_calls",
        "log": "ask pay",
    },
    {
        "name": "refused",
        "script": "pay(501)",
        "approver": True,
        "guard": True,
        "error": "PermissionError: too much",
        "log": "ask",
        "records": "pay:failed",
    },
    {
        "name": "approval by condition",
        "script": "print(spend(100))\nprint(spend(101))",
        "approver": True,
        "stdout": "100\n101\n",
        "log": "spend ask spend",
    },
    {
        "name": "paused by condition",
        "script": "print(spend(100))\nprint(spend(101))",
        "stdout": "100\n",
        "error": "needs approval",
        "log": "spend",
        "records": "spend:returned",
        "resumed": "101\n",
    },
    {
        "name": "failure",
        "script": "try: fail('x')\nexcept ValueError as error: print(error)\nfail('y')",
        "stdout": "x\n",
        "error": "ValueError: y",
        "blamed": "fail",
        "log": "fail fail",
        "records": "fail:failed fail:failed",
    },
    {"name": "finish", "script": "try: finish(1)\nfinally: print('no')", "log": "finish", "records": "finish:returned"},
    {
        "name": "a result that cannot enter",
        "script": "for _ in range(3):\n    try: print(deep())\n    except BaseException: print('again')",
        "error": "deep() did run",
        "blamed": "deep",
        "log": "deep",
        "records": "deep:returned",
    },
    {"name": "guarded", "script": "print(echo('a secret'))", "guard": True, "stdout": "a [hidden]\n", "log": "echo"},
    {
        "name": "the guard fails",
        "script": "echo('poison')",
        "guard": True,
        "error": "KeyError",
        "blamed": "echo",
        "log": "echo",
        "records": "echo:failed",
    },
    {
        "name": "guarded failure",
        "script": "try: fail('a secret')\nexcept ValueError as error: print(error.args)",
        "guard": True,
        "stdout": "('a [hidden]',)\n",
        "log": "fail",
    },
    {
        "name": "withheld failure",
        "script": "fail('poison')",
        "guard": True,
        "error": "ValueError: fail() failed, and the host withheld the message",
        "blamed": "fail",
        "log": "fail",
    },
    {
        "name": "cancelled",
        "script": "import asyncio\ntry: await asyncio.wait_for(hang(), 0.01)\nexcept TimeoutError: print('late')",
        "stdout": "late\n",
        "log": "hang",
        "records": "hang:cancelled",
    },
    {
        "name": "a tool that does not wait lets no other task run",
        "script": "import asyncio\nasync def job():\n    await echo(1)\n    await spend(1)\n"
        "await asyncio.gather(job(), job())",
        "only_async": True,
        "log": "echo spend echo spend",
    },
]
CASES  # noqa: B018
