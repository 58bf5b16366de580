"""An MCP server's tools in a script."""

import asyncio
import contextlib
import gc
import json
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest
import story
from hypothesis import given, settings
from hypothesis import strategies as st
from mcp import Client, MCPError, StdioServerParameters, types
from mcp.server import Server
from mcp.server.mcpserver import Context, Image, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from pydantic import BaseModel

from interpretthis import Interpreter, Tool
from interpretthis.integrations._tools import function_from_schema
from interpretthis.integrations.mcp import connect, load_tools

OBJECT = {"type": "object"}
TEXT = {"type": "string"}
RAW_SERVER = Path(__file__).with_name("raw_mcp_server.py")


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


def server_of(*tools, reply=None, pages=None):
    """Its tools answer with their name and arguments. `pages` maps a cursor to names and the next cursor."""

    async def list_tools(context, parameters):
        if pages is None:
            return types.ListToolsResult(tools=list(tools))
        if (cursor := parameters and parameters.cursor) not in pages:
            raise MCPError(types.INVALID_PARAMS, "no such cursor")
        names, following = pages[cursor]
        return types.ListToolsResult(tools=[tool(name) for name in names], next_cursor=following)

    async def call_tool(context, parameters):
        return reply or types.CallToolResult(content=[], structured_content={parameters.name: parameters.arguments})

    return Server("made", on_list_tools=list_tools, on_call_tool=call_tool)


def tool(name, schema=None, output=None):
    return types.Tool(name=name, input_schema=OBJECT | (schema or {}), output_schema=output)


def run(tools, code):
    return Interpreter(tools=tools).execute(code).check().value


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.parametrize(
    "pages",
    [
        {None: ("a", "2"), "2": ("b", None)},
        {None: ("a", ""), "": ("b", None)},
        {None: ("", "2"), "2": ("a", ""), "": ("", "3"), "3": ("b", None)},
        # These servers mean the end by an empty cursor.
        {None: ("ab", ""), "": ("ab", "")},
        {None: ("a", "2"), "2": ("b", ""), "": ("a", "2")},
        {None: ("ab", "")},
    ],
)
def test_every_page_of_tools_is_read(pages):
    with connect(server_of(pages=pages)) as tools:
        assert list(tools) == ["a", "b"]


def test_a_listing_that_does_not_end_is_refused():
    with (
        pytest.raises(RuntimeError, match="does not end"),
        connect(server_of(pages={None: ("a", "2"), "2": ("b", "2")})),
    ):
        pass


@pytest.mark.parametrize("order", [list, reversed])
def test_each_tool_gets_a_name_of_its_own_that_is_no_builtin(order):
    expected = {
        "get_user": "get_user",
        "get-user": "get_user_3",
        "get.user": "get_user_4",
        "get_user_2": "get_user_2",
        "sum": "sum_2",
        "sum_": "sum_",
        "print": "print_",
        "open": "open_",
        "import": "import_",
        "__class__": "_class__",
        "2fa": "_2fa",
        "": "_",
    }
    with connect(server_of(*map(tool, order(expected)))) as tools:
        assert sorted(tools) == sorted(expected.values())
        assert run(tools, f"[{', '.join(f'{name}()' for name in expected.values())}]") == [{n: {}} for n in expected]
        assert run(tools, "sum([1, 2])") == 3


def test_a_namespace_needs_no_renaming():
    with connect(server_of(tool("sum"), tool("__class__")), namespace="maths") as tools:
        assert run(tools, "maths.sum(), maths._class__()") == ({"sum": {}}, {"__class__": {}})
    with pytest.raises(ValueError, match="identifiers"), connect(server_of(), namespace="my-server"):
        pass


BY_ID = {"properties": {"kind": {"const": "id"}, "id": {"type": "integer"}}, "required": ["kind", "id"]}
BY_NAME = {"properties": {"kind": {"const": "name"}, "name": TEXT}, "required": ["kind", "name"]}


@pytest.mark.parametrize(
    ("schema", "shown", "call", "sent"),
    [
        (
            {"oneOf": [BY_ID, BY_NAME]},
            ["kind: Union[Literal['id'], Literal['name']], id: int = ..., name: str = ...)", "id, kind; or kind, name"],
            "f('name', name='x')",
            {"kind": "name", "name": "x"},
        ),
        (
            {"properties": {"a": TEXT, "b": TEXT}, "anyOf": [{"required": ["a"]}, {"required": ["b"]}]},
            ["f(a: str = ..., b: str = ...)", "a; or b"],
            "f(b='x')",
            {"b": "x"},
        ),
        (
            {"allOf": [{"$ref": "#/$defs/A"}, {"properties": {"b": TEXT}}], "$defs": {"A": {"properties": {"a": TEXT}}}}
            | {"required": ["a"]},
            ["f(a: str, b: str = ...)"],
            "f('x', 'y')",
            {"a": "x", "b": "y"},
        ),
        (
            {"$ref": "#/definitions/In", "definitions": {"In": BY_ID}},
            ["f(kind: Literal['id'], id: int)"],
            "f('id', 1)",
            {"kind": "id", "id": 1},
        ),
        (
            {"$ref": "#/nowhere", "properties": {"a": TEXT}},
            ["f(a: str = ..., **kwargs)"],
            "f('x', b=1)",
            {"a": "x", "b": 1},
        ),
        (
            {"properties": {"a": OBJECT | {"required": True, "properties": {"b": TEXT | {"required": True}}}}},
            ["f(a: A)", "class A(TypedDict):\n    b: str"],
            "f({'b': 'x'})",
            {"a": {"b": "x"}},
        ),
        (
            {"properties": {"created>": TEXT, "created<": TEXT, "from": TEXT}},
            ["created_2: Sent as 'created>'.", "created_: Sent as 'created<'."],
            "f(created_2='a', created_='z', from_='me')",
            {"created>": "a", "created<": "z", "from": "me"},
        ),
    ],
)
def test_input_schemas_as_servers_write_them(schema, shown, call, sent):
    with connect(server_of(tool("f", schema))) as tools:
        stubs = (
            Interpreter(tools=tools)
            .describe()
            .replace("Literal['id'] | Literal['name']", "Union[Literal['id'], Literal['name']]")
        )
        assert [text for text in shown if text not in stubs] == []
        assert run(tools, call) == {"f": sent}


KEYWORDS = "type properties required items prefixItems oneOf anyOf allOf $ref enum const format title default a".split()
WORDS = ["object", "array", "string", "#", "#/a", "#/properties/a", "#/oneOf/0", "a", "", "class"]
NONSENSE = st.recursive(
    st.sampled_from([None, True, False, 0, 1.5, *WORDS]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYWORDS), inner, max_size=4),
    max_leaves=12,
)


@settings(max_examples=200, deadline=None, derandomize=True, database=None)
@given(st.dictionaries(st.sampled_from(KEYWORDS), NONSENSE, max_size=4))
def test_any_json_is_taken_as_a_schema(schema):
    for whole in (schema, {"properties": {"a": schema, "b": schema | OBJECT}}):
        assert "def f(" in Interpreter(tools={"f": function_from_schema(dict, whole, "")}).describe()


def raw_server(*tools):
    return StdioServerParameters(command=sys.executable, args=["-S", str(RAW_SERVER), json.dumps(tools)])


def test_a_tool_that_breaks_the_protocol_spoils_no_other(caplog):
    listed = [
        {"name": "untyped", "inputSchema": {"oneOf": [BY_ID, BY_NAME]}},
        {"name": "bare", "description": 7, "annotations": {"readOnlyHint": "no"}, "icons": "none"},
        {"name": "loose", "inputSchema": OBJECT | {"required": True, "properties": {"a": "string"}}},
        {"name": "vague", "inputSchema": OBJECT, "outputSchema": OBJECT | {"properties": {"a": {"required": True}}}},
        {"inputSchema": OBJECT},
        {"name": "plain", "inputSchema": OBJECT},
    ]
    with connect(raw_server(*listed)) as tools:
        assert run(tools, "untyped('id', 1), bare(), loose(1), vague(), plain()") == tuple(tools)
        assert list(tools) == ["untyped", "bare", "loose", "vague", "plain"]
    assert "has no name" in caplog.text and "'vague'" in caplog.text


def text(words):
    return types.TextContent(text=words)


PICTURE = types.ImageContent(data="UE5H", mime_type="image/png")
PICTURE_AS_DICT = {"type": "image", "mime_type": "image/png", "data": b"PNG"}
WRAPPER = OBJECT | {"properties": {"result": {"type": "integer"}}, "required": ["result"]}


@pytest.mark.parametrize(
    ("output", "content", "structured", "value"),
    [
        (None, [], None, None),
        (None, [text('{"n": 1}')], None, '{"n": 1}'),
        (None, [text("a"), text("b")], None, ["a", "b"]),
        (None, [text('{"n": 1}')], {"n": 1}, {"n": 1}),
        (None, [text("a")], {"result": "a"}, {"result": "a"}),
        (None, [], {}, {}),
        (None, [text("one row"), PICTURE], {"n": 1}, {"n": 1, "_content": ["one row", PICTURE_AS_DICT]}),
        (None, [text("x")], {"_content": 1}, {"result": {"_content": 1}, "_content": ["x"]}),
        (OBJECT, [text("one row")], {"n": 1}, {"n": 1}),
        (OBJECT, [text("one row"), PICTURE], {"n": 1}, {"n": 1, "_content": [PICTURE_AS_DICT]}),
        (WRAPPER, [text("1")], {"result": 1}, 1),
        (WRAPPER, [], {"result": 1, "next_page": "2"}, {"result": 1, "next_page": "2"}),
        (WRAPPER, [PICTURE], {"result": 1}, {"result": 1, "_content": [PICTURE_AS_DICT]}),
        (WRAPPER | {"additionalProperties": True}, [], {"result": 1}, {"result": 1}),
        ({"type": "array"}, [text("[1]")], [1], [1]),
    ],
)
def test_nothing_of_an_answer_is_lost(output, content, structured, value):
    reply = types.CallToolResult(content=content, structured_content=structured)
    with connect(server_of(tool("f", output=output), reply=reply)) as tools:
        assert run(tools, "f()") == value


def test_an_error_keeps_its_structured_content():
    reply = types.CallToolResult(content=[text("refused")], structured_content={"retry_in": 5}, is_error=True)
    with connect(server_of(tool("f"), reply=reply)) as tools:
        assert 'refused\n{"retry_in": 5}' in Interpreter(tools=tools).execute("f()").traceback


def test_a_stub_without_an_output_schema_says_what_can_come_back():
    with connect(server_of(tool("f"))) as tools:
        stubs = Interpreter(tools=tools).describe()
    assert "-> str | list | dict | None:" in stubs and "json.loads" in stubs and "a list of one item" in stubs


def slow_server():
    server = MCPServer("slow", log_level="CRITICAL")

    @server.tool()
    async def hang() -> str:
        await asyncio.Event().wait()

    server.add_tool(story.price)
    return server


GIVE_UP = "try:\n    hang()\nexcept TimeoutError as error:\n    print(error)"


def test_a_server_that_does_not_answer_times_out():
    async def main():
        async with Client(slow_server()) as client:
            tools = await load_tools(client, timeout=1)
            return await Interpreter(tools=tools).execute_async(GIVE_UP)

    assert "within 1 seconds; the tool may or may not have run" in asyncio.run(main()).stdout
    with connect(Client(slow_server(), read_timeout_seconds=1)) as tools:
        assert "within 1 seconds" in Interpreter(tools=tools).execute(GIVE_UP).stdout
        assert run(tools, "price('A')") == 3
    with pytest.raises(ValueError, match="timeout"), connect(slow_server(), timeout=0):
        pass


def test_a_server_that_never_starts_times_out():
    silent = StdioServerParameters(command=sys.executable, args=["-S", "-c", "import sys; sys.stdin.read()"])
    with pytest.raises(TimeoutError, match="did not answer"), connect(Client(silent, mode="legacy"), timeout=0.2):
        pass


def test_a_servers_process_is_started_again():
    with connect(raw_server(*({"name": name, "inputSchema": OBJECT} for name in ("die", "plain")))) as tools:
        assert run(tools, "try:\n    die()\nexcept ConnectionError:\n    answer = plain()\nanswer") == "plain"


@contextlib.contextmanager
def http_server(port, *names):
    listed = json.dumps([{"name": name, "inputSchema": OBJECT} for name in names])
    with subprocess.Popen([sys.executable, "-S", RAW_SERVER, listed, str(port)], stdout=subprocess.PIPE) as process:
        try:
            process.stdout.readline()
            yield
        finally:
            process.kill()


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def test_a_network_error_fails_one_call_and_a_lost_session_none(port):
    with contextlib.ExitStack() as connection:
        with http_server(port, "plain", "hang_up"):
            tools = connection.enter_context(connect(f"http://127.0.0.1:{port}/mcp"))
            assert run(tools, "try:\n    hang_up()\nexcept ConnectionError:\n    answer = plain()\nanswer") == "plain"
        assert "ConnectionError" in Interpreter(tools=tools).execute("plain()").traceback
        with http_server(port, "plain", "newer"):
            assert run(tools, "plain()") == "plain"
            assert list(tools) == ["plain", "newer"]


def test_a_server_that_is_not_there_is_a_connection_error(port):
    with pytest.raises(ConnectionError), connect(f"http://127.0.0.1:{port}/mcp"):
        pass


def changing_server():
    server = MCPServer("changing", log_level="CRITICAL")

    @server.tool()
    async def change(context: Context, add: str = "", remove: str = "") -> None:
        for name in remove.split():
            server.remove_tool(name)
        for name in add.split():
            server.add_tool(story.price, name=name, description=str(time.monotonic()))
        await context.notify_tools_changed()
        await context.session.send_tool_list_changed()

    return server


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_the_tools_follow_the_servers(mode):
    heard = []

    async def on_message(message):
        heard.append(message)

    with connect(Client(changing_server(), mode=mode, message_handler=on_message)) as tools:
        run(tools, "change(add='a-b guarded withheld')")
        eventually(lambda: len(tools) == 4)
        assert run(tools, "a_b('A')") == 3
        guarded = tools["guarded"] = Tool(tools["guarded"].function, requires_approval=True)
        del tools["withheld"]

        run(tools, "change(remove='a-b guarded withheld')")
        eventually(lambda: "a_b" not in tools)
        run(tools, "change(add='a_b guarded withheld')")
        # The name of the tool that has gone does not pass to another.
        eventually(lambda: "a_b_2" in tools)
        assert sorted(tools) == ["a_b_2", "change", "guarded"] and tools["guarded"] is guarded
    assert heard


def test_loaded_tools_follow_the_servers_while_they_are_held():
    async def main():
        async with Client(changing_server()) as client, asyncio.timeout(60):
            others = asyncio.all_tasks()
            tools = await load_tools(client)
            await client.call_tool("change", {"add": "price"})
            while "price" not in tools:
                await asyncio.sleep(0.01)
            assert (await Interpreter(tools=tools).execute_async("price('A')")).value == 3
            del tools
            gc.collect()
            while asyncio.all_tasks() - others:
                await asyncio.sleep(0.01)

    asyncio.run(main())
