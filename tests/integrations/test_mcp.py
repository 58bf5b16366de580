import asyncio
import os
import re
import sys

import pytest
import story
from mcp import Client, StdioServerParameters, types
from mcp.server import Server
from mcp.server.mcpserver import Image, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from pydantic import BaseModel

from interpretthis import Config, Interpreter
from interpretthis.integrations.mcp import connect, create_server, load_tools
from interpretthis.workspace import Policy, Workspace


class Outcome(BaseModel):
    result: int


@pytest.fixture(scope="module")
def shop():
    server = MCPServer("shop", log_level="CRITICAL")
    server.add_tool(story.price, annotations=types.ToolAnnotations(read_only_hint=True))

    @server.tool(name="stock-level")
    def stock(sku: str) -> Outcome:
        if sku != "A":
            raise ToolError(f"no such product: {sku}")
        return Outcome(result=5)

    @server.tool(structured_output=False)
    def label(has_image: bool = False):
        return ["A", Image(data=b"PNG", format="png")] if has_image else "A"

    return server


def test_a_servers_tools_are_functions(shop):
    async def main():
        async with Client(shop) as client:
            tools = await load_tools(client)
            assert [name for name, tool in tools.items() if tool.parallelizable] == ["price"]
            interpreter = Interpreter(tools=tools)
            story.assert_described(interpreter.describe())
            assert "def stock_level(sku: str) -> Outcome" in interpreter.describe()
            # It would wait for ever for the loop that it blocks.
            assert "use connect()" in interpreter.execute("price('A')").traceback
            steps = [*story.STEPS, "stock_level('A'), label(), label(True)", "stock_level('Z')"]
            return [await interpreter.execute_async(code) for code in steps]

    fetched, failed, retried, kinds, refused = asyncio.run(main())
    story.assert_told(fetched.stdout, failed.stdout + failed.traceback, repr(retried.value))
    assert kinds.value == ({"result": 5}, "A", ["A", {"type": "image", "mime_type": "image/png", "data": b"PNG"}])
    assert refused.error.tool_name == "stock_level" and "no such product: Z" in refused.traceback


def test_connect_works_from_anywhere_until_it_ends(shop):
    with pytest.raises(KeyError), connect(shop, namespace="shop") as tools:
        interpreter = Interpreter(tools=tools)
        assert interpreter.execute("[shop.price(sku) for sku in 'AB']").check().value == [3, 4]
        assert asyncio.run(interpreter.execute_async("shop.price('B', 2)")).check().value == 8
        raise KeyError
    assert "has been closed" in interpreter.execute("shop.price('A')").traceback


@pytest.mark.parametrize(
    ("title", "value"), [("namesOutput", ["a"]), ("ListOutput", ["a"]), ("SearchOutput", {"result": ["a"]})]
)
def test_the_wrapper_of_an_older_server_is_removed(title, value):
    schema = {"type": "object", "title": title, "properties": {"result": {"type": "array"}}, "required": ["result"]}

    async def list_tools(context, parameters):
        tool = types.Tool(name="List", input_schema={"type": "object"}, output_schema=schema)
        return types.ListToolsResult(tools=[tool])

    async def call_tool(context, parameters):
        return types.CallToolResult(content=[], structured_content={"result": ["a"]})

    with connect(Server("older", on_list_tools=list_tools, on_call_tool=call_tool)) as tools:
        assert Interpreter(tools=tools).execute("List()").check().value == value


def test_a_number_that_json_lacks_is_not_sent_as_null(shop):
    with connect(shop) as tools:
        assert "cannot be sent as JSON" in Interpreter(tools=tools).execute("price('A', float('inf'))").traceback


def paged(pages):
    async def list_tools(context, parameters):
        name, following = pages[parameters and parameters.cursor]
        tool = types.Tool(name=name, input_schema={"type": "object"})
        return types.ListToolsResult(tools=[tool], next_cursor=following)

    return Server("paged", on_list_tools=list_tools)


def test_every_page_of_tools_is_read():
    with connect(paged({None: ("a.b", "2"), "2": ("import", None)})) as tools:
        assert list(tools) == ["a_b", "import_"]
    with pytest.raises(RuntimeError, match="does not end"), connect(paged({None: ("a", "2"), "2": ("b", "2")})):
        pass
    with (
        pytest.raises(ValueError, match="both be called a_b"),
        connect(paged({None: ("a-b", "2"), "2": ("a_b", None)})),
    ):
        pass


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
    assert read == (False, "'old'\nNo file was changed.")
    assert not written[0] and "Committed" in written[1] and "new.txt" in written[1]
    assert [each.id for each in workspace.pending()] == re.findall(r"transaction (\w+)", held[1]) != []
    assert failed[0] and "ZeroDivisionError" in failed[1]
    assert denied[0] and "Denied" in denied[1] and "hidden" not in denied[1]
    assert sorted(path.name for path in tmp_path.iterdir()) == [".env", "new.txt", "old.txt"]


def test_a_workspace_is_no_way_round_the_guard(tmp_path):
    with pytest.raises(ValueError, match="tool_result_guard"):
        create_server(workspace=Workspace(tmp_path), tool_result_guard=lambda call, result: None)
