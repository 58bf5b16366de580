"""The sandbox as an MCP server."""

import asyncio
import contextlib
import os
import re
import shutil
import socket
import subprocess
import sys
import threading
import tomllib

import pytest
import story
import uvicorn
from mcp import Client, StdioServerParameters, types
from mcp.server.mcpserver import Image
from mcp.server.mcpserver.exceptions import ToolError

from interpretthis import Config, Tool
from interpretthis.integrations.mcp import create_server
from interpretthis.stores import SQLiteStore
from interpretthis.workspace import Policy, Workspace

MODES = pytest.mark.parametrize("mode", ["auto", "legacy"])


def call_all(server, *calls):
    """The server's tools, and its answer to each call as whether it failed and the text."""

    async def main():
        async with Client(server) as client:
            answers = [await client.call_tool(name, arguments) for name, arguments in calls]
            tools = {tool.name: tool for tool in (await client.list_tools()).tools}
            return tools, [(answer.is_error, answer.content[0].text) for answer in answers]

    return asyncio.run(main())


def test_the_command_serves_the_sandbox_over_stdio(tmp_path):
    (tmp_path / "file.txt").write_text("kept")
    command = ["-m", "interpretthis", "mcp", "--tools", "story:price", "--max-while-iterations", "9"]
    command += ["--root", str(tmp_path), "--policy", "read-only"]
    server = StdioServerParameters(command=sys.executable, args=command, env=os.environ, cwd=os.path.dirname(__file__))
    tools, answers = call_all(
        server,
        *(("run_python", {"code": code}) for code in story.STEPS),
        ("run_python", {"code": "n = 99\nwhile n: n -= 1", "max_while_iterations": 1000}),
        ("reset", {}),
        ("run_python", {"code": "prices"}),
        ("run_in_workspace", {"code": "open('file.txt', 'w').write('lost')", "policy": "balanced"}),
    )
    failures, texts = zip(*answers, strict=True)
    assert failures == (False, True, False, True, False, True, True)
    story.assert_told(*texts[:3])
    story.assert_described(tools["run_python"].description)
    assert "max_while_iterations" in texts[3] and "NameError" in texts[5]
    assert (tmp_path / "file.txt").read_text() == "kept"
    parameters = {name: list(tool.input_schema["properties"]) for name, tool in tools.items()}
    assert parameters == {"run_python": ["code"], "reset": [], "run_in_workspace": ["code"]}


def test_a_workspace_commits_only_what_needs_no_review(tmp_path):
    (tmp_path / "old.txt").write_text("old")
    (tmp_path / ".env").write_text("TOKEN=hidden")
    workspace = Workspace(tmp_path, policy=Policy.balanced())
    steps = [
        "open('old.txt').read()",
        "with open('new.txt', 'w') as file: file.write('new')",
        "import os\nos.remove('old.txt')",
        "open('lost.txt', 'w').close()\n1 / 0",
        "try:\n    print(open('.env').read())\nexcept OSError:\n    pass",
    ]
    server = create_server(workspace=workspace, config=Config(max_execution_time=60))
    _, (read, written, held, failed, denied) = call_all(server, *(("run_in_workspace", {"code": c}) for c in steps))
    assert not read[0] and read[1].startswith("'old'\n(No changes are pending")
    assert not written[0] and "was committed: create new.txt" in written[1]
    assert [each.id for each in workspace.pending()] == re.findall(r"Transaction (\w+)", held[1]) != []
    assert failed[0] and "ZeroDivisionError" in failed[1]
    assert denied[0] and "protected" in denied[1] and "hidden" not in denied[1]
    assert sorted(path.name for path in tmp_path.iterdir()) == [".env", "new.txt", "old.txt"]


def test_a_workspace_is_no_way_round_the_guard(tmp_path):
    guards = {"tool_result_guard": lambda call, result: "guarded"}
    for given, own in ((guards, {}), ({}, guards)):
        server = create_server({"look": lambda: "secret"}, workspace=Workspace(tmp_path, **own), **given)
        assert call_all(server, ("run_python", {"code": "look()"}))[1] == [(False, "'guarded'")]
    with pytest.raises(ValueError, match="tool_result_guard"):
        create_server(workspace=Workspace(tmp_path, **guards), tool_result_guard=lambda call, result: None)


def test_a_refactoring_of_three_turns_ends_as_one_reviewed_diff(tmp_path):
    """The package is this Python's own `tomllib`, whose module `_re` becomes `_patterns`."""
    package = tmp_path / "project" / "toml"
    shutil.copytree(os.path.dirname(tomllib.__file__), package, ignore=shutil.ignore_patterns("__pycache__"))
    workspace = Workspace(package.parent, store=tmp_path / "store")
    turns = [
        "from pathlib import Path\nusers = [p for p in Path().rglob('*.py') if 'from ._re import' in p.read_text()]",
        "for path in users: path.write_text(path.read_text().replace('from ._re ', 'from ._patterns '))",
        "Path('toml/_re.py').rename('toml/_patterns.py')\nprint(pending_diff())\nsubmit_changes()",
    ]
    _, answers = call_all(create_server(workspace=workspace), *(("run_python", {"code": code}) for code in turns))
    (transaction,) = workspace.history()
    assert [failed for failed, _ in answers] == [False] * 3 and transaction.diff() in answers[2][1]
    assert list(map(str, transaction.changes)) == ["modify toml/_parser.py", "rename toml/_re.py -> toml/_patterns.py"]
    assert transaction.decision == "review" and (package / "_re.py").exists()
    workspace.commit(workspace.approve(transaction.id, by="a person").id)
    program = [sys.executable, "-B", "-c", "import toml; print(toml.loads('day = 2026-01-02')['day'])"]
    assert subprocess.run(program, cwd=package.parent, capture_output=True, text=True).stdout == "2026-01-02\n"


def test_images_that_a_script_writes_reach_the_client():
    async def main():
        async with Client(create_server(files={"in.gif": b"GIF89a"})) as client:
            code = "import shutil; shutil.copy('in.gif', 'a'); open('b.svg', 'w').write('<svg/>')"
            return (await client.call_tool("run_python", {"code": code})).content

    assert [each.mime_type for each in asyncio.run(main())[1:]] == ["image/gif", "image/svg+xml"]


async def said(client, code, **arguments):
    return (await client.call_tool("run_python", {"code": code, **arguments})).content[0].text


@contextlib.contextmanager
def over_http(server):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        web = uvicorn.Server(uvicorn.Config(server.streamable_http_app(), log_level="critical"))
        thread = threading.Thread(target=web.run, args=([listener],))
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}/mcp"
        finally:
            web.should_exit = True
            thread.join()


@pytest.mark.parametrize(("mode", "is_http"), [("auto", False), ("legacy", False), ("legacy", True)])
def test_each_client_has_its_own_variables(mode, is_http):
    async def main(server):
        async with Client(server, mode=mode) as ada, Client(server, mode=mode) as bob:
            assert list((await ada.list_tools()).tools[0].input_schema["properties"]) == ["code"]
            await said(ada, "salary = 90_210")
            assert "NameError" in await said(bob, "salary")
            await bob.call_tool("reset", {})
            assert await said(ada, "salary") == "90210"

    with (over_http if is_http else contextlib.nullcontext)(create_server()) as server:
        asyncio.run(main(server))


def test_a_client_without_a_session_passes_on_its_state():
    async def main(url):
        async with Client(url) as ada, Client(url) as bob:
            assert list((await ada.list_tools()).tools[0].input_schema["properties"]) == ["code", "state"]
            result = await ada.call_tool("run_python", {"code": "salary = 90_210"})
            (state,) = re.findall(r'state="(.*)"', result.content[-1].text)
            assert "NameError" in await said(bob, "salary")
            assert "no longer available" in await said(bob, "salary", state="ada")
            assert await said(ada, "salary", state=state) == "90210"

    with over_http(create_server()) as url:
        asyncio.run(main(url))


def shop(effects):
    return {"note": effects.append, "pay": Tool(lambda cents: effects.append(cents), requires_approval=True)}


@pytest.mark.parametrize("is_http", [False, True])
@MODES
def test_approval_is_elicited(mode, is_http):
    effects, questions = [], []

    async def decide(context, parameters):
        questions.append(parameters.message)
        return types.ElicitResult(action="accept" if len(questions) == 1 else "decline")

    async def main(server):
        async with Client(server, mode=mode, elicitation_callback=decide) as client:
            text = await said(client, "note(0)\nprint('paying')\npay(1)\npay('\\u202e2')")
            assert text.startswith("paying\n") and "PermissionError" in text
        async with Client(server, mode=mode) as client:
            assert "nobody can be asked" in await said(client, "pay(3)")

    with (over_http if is_http else contextlib.nullcontext)(create_server(shop(effects))) as server:
        asyncio.run(main(server))
    assert effects == [0, 1] and "pay(cents=1)" in questions[0] and r'pay(cents="\u202e2")' in questions[1]


def test_another_worker_takes_the_answer_once(tmp_path):
    effects = []

    def worker():
        options = {"store": SQLiteStore(tmp_path / "db"), "key": b"k" * 32, "conversation": lambda context: "ada"}
        return Client(create_server(shop(effects), **options), elicitation_callback=pytest.fail)

    async def main():
        arguments = {"code": "note(0)\npay(1)\nx = 5\nx"}
        async with worker() as client:
            question = await client.session.call_tool("run_python", arguments, allow_input_required=True)
        answer = dict.fromkeys(question.input_requests, types.ElicitResult(action="accept"))
        for _ in range(2):
            async with worker() as client:
                given = {"input_responses": answer, "request_state": question.request_state}
                assert (await client.call_tool("run_python", arguments, **given)).content[0].text == "5"

    asyncio.run(main())
    assert effects == [0, 1]


def test_only_a_tool_error_is_shown():
    def fail(is_expected):
        raise ToolError("No such product.") if is_expected else OSError("made-up-password")

    _, (expected, other) = call_all(create_server([fail]), *(("run_python", {"code": f"fail({n})"}) for n in (1, 0)))
    assert "No such product." in expected[1] and "OSError" in other[1] and "password" not in other[1]


def test_a_script_shows_the_client_an_image():
    async def main():
        async with Client(create_server({"chart": lambda: Image(data=b"PNG", format="png")})) as client:
            await said(client, "image = chart()")
            return (await client.call_tool("run_python", {"code": "image"})).content[1]

    assert asyncio.run(main()).data == "UE5H"
