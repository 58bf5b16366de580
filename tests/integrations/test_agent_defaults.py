"""What every adapter does for a model's first script: the preset, the prompt's size, checks, advice and metadata."""

import asyncio
import json
from typing import TypedDict

import agents
import mcp
import pydantic_ai
import pytest
import smolagents
from agents.testing import ScriptedModel, assistant_message, function_call
from dspy.primitives.code_interpreter import CodeExecutionError
from langchain.agents import create_agent
from langchain_core.messages import AIMessage
from langchain_core.tools import tool as langchain_tool
from pydantic_ai.models.function import FunctionModel
from smolagents.local_python_executor import InterpreterError
from test_langchain import Scripted

from interpretthis import Config
from interpretthis.integrations import dspy, langchain, openai_agents
from interpretthis.integrations.mcp import create_server
from interpretthis.integrations.pydantic_ai import CodeMode
from interpretthis.integrations.smolagents import SandboxExecutor

# Each runs one script, and gives the description, what the model is told, and the calls in the result's metadata.


def in_langchain(code, tools, **options):
    sandbox = langchain.SandboxTool(tools, **options)
    call = {"name": sandbox.name, "args": {"code": code}, "id": "1"}
    model = Scripted(messages=iter([AIMessage("", tool_calls=[call]), AIMessage("Done.")]))
    message = create_agent(model, [sandbox]).invoke({"messages": ["Go."]})["messages"][2]
    return sandbox.description, message.content, message.artifact.get("tool_calls", [])


def in_pydantic_ai(code, tools, **options):
    shown = []

    def respond(messages, info):
        shown.extend(info.function_tools)
        part = pydantic_ai.TextPart("Done.") if messages[1:] else pydantic_ai.ToolCallPart("run_python", {"code": code})
        return pydantic_ai.ModelResponse([part])

    agent = pydantic_ai.Agent(FunctionModel(respond), capabilities=[CodeMode(tools, **options)])
    part = asyncio.run(agent.run("Go.")).all_messages()[2].parts[0]
    assert {each.name for each in shown} == {"run_python"}
    return shown[0].description, part.content, part.metadata.get("tool_calls", [])


def in_openai_agents(code, tools, **options):
    sandbox = openai_agents.SandboxTool(tools, **options)
    model = ScriptedModel([[function_call("run_python", {"code": code}, call_id="1")], [assistant_message("Done.")]])
    agent, config = agents.Agent("coder", model=model, tools=[sandbox]), agents.RunConfig(tracing_disabled=True)
    item = asyncio.run(agents.Runner.run(agent, "Go.", run_config=config)).new_items[1]
    return sandbox.description, item.output, (item.custom_data or {}).get("tool_calls", [])


def in_mcp(code, tools, **options):
    async def main():
        async with mcp.Client(create_server(tools, **options)) as client:
            listed, result = await client.list_tools(), await client.call_tool("run_python", {"code": code})
        calls = (result.meta or {}).get("interpretthis/tool_calls", [])
        return listed.tools[0].description, result.content[0].text, calls

    return asyncio.run(main())


def in_smolagents(code, tools, **options):
    executor = SandboxExecutor(tools, **options)
    try:
        told = executor(code).logs
    except InterpreterError as error:
        told = f"{executor.state['_print_outputs']}{error}"
    return executor.describe(), told, executor.state["tool_calls"]


def in_dspy(code, tools, **options):
    factory = dspy.interpreter_factory(tools, **options)
    interpreter = factory()
    try:
        told = interpreter.execute(code)
    except CodeExecutionError as error:
        told = str(error)
    return factory.execution_instructions, told, interpreter.tool_calls


everywhere = pytest.mark.parametrize(
    "run", [in_langchain, in_pydantic_ai, in_openai_agents, in_mcp, in_smolagents, in_dspy]
)


class Order(TypedDict):
    id: str
    cents: int


def order(id: str) -> Order:
    """Looks up an order."""
    return {"id": id, "cents": {"A": 5}[id]}


@everywhere
def test_the_preset_is_the_default(run):
    code = "import os, sys\nprint(getattr(os.path, 'sep'), 'x' in globals())"
    assert run(code, {})[1] == "/ False\n"
    assert "ModuleNotFoundError" in run(code, {}, config=Config())[1]


@everywhere
def test_five_hundred_tools_fit_the_prompt_and_are_found(run):
    tools = {f"service_{number % 20}.operation_number_{number}": order for number in range(500)}
    description, told, _ = run("print(search_tools('operation 499')[0]['name'])", tools)
    assert len(description) < 8000 and "search_tools(" in description and told == "service_19.operation_number_499\n"
    assert len(run("1", tools, max_description_characters=None)[0]) > 30_000


@everywhere
def test_messages_stand_alone(run):
    told = run("try:\n    eval('1')\nexcept Exception as error:\n    print(error)\nimport requests", {})[1]
    assert "is not allowed" in told and "no network access" in told and "CONFORMANCE" not in told


@everywhere
def test_a_script_that_only_assigns_is_told_how_to_see_the_value(run):
    assert "print it or end the script with it, as in `total`" in run("total = 1 + 1", {})[1]
    assert run("print(1)\ntotal = 1 + 1", {})[1] == "1\n"


@everywhere
def test_a_wrong_key_is_caught_before_the_first_call(run):
    code = "print('started')\nprint(order('A')['cent'])"
    _, told, calls = run(code, {"order": order}, check_types=True)
    assert "was not run" in told and 'line 2, column 18: Order has no key "cent"' in told and calls == []
    assert run("print(order('A')['cents'])", {"order": order}, check_types=True)[1] == "5\n"
    assert "started" in run(code, {"order": order})[1]


@everywhere
def test_the_calls_are_in_the_metadata_also_of_a_failure(run):
    _, _, calls = run("order('A')\norder('B' * 10**5)", {"order": order})
    assert [(each["name"], each["error"]) for each in calls] == [("order", None), ("order", "KeyError")]
    assert calls[0]["arguments"] == {"id": "A"} and len(json.dumps(calls)) < 3000


@pytest.mark.parametrize(
    ("run", "deferred"),
    [
        (in_langchain, langchain_tool(extras={"defer_loading": True})(order)),
        (in_pydantic_ai, pydantic_ai.Tool(order, defer_loading=True)),
        (in_openai_agents, agents.function_tool(order, defer_loading=True)),
    ],
)
def test_a_deferred_tool_is_found_and_called_from_a_script(run, deferred):
    description, told, _ = run("print(search_tools('look up orders')[0]['name'], order('A')['cents'])", [deferred])
    assert "def order" not in description and "search_tools(" in description and told == "order 5\n"


def test_the_check_knows_what_a_framework_takes():
    def double(n: int) -> int:
        """Doubles."""
        return 2 * n

    assert in_pydantic_ai("print(double('2'))", [pydantic_ai.Tool(double)], check_types=True)[1] == "4\n"
    assert "was not run" in in_pydantic_ai("double([2])", [pydantic_ai.Tool(double)], check_types=True)[1]


def test_the_tools_of_a_smolagents_agent_have_their_descriptions():
    def price(sku: str) -> int:
        """The cost of a product.

        Args:
            sku: Which product.
        """
        return 1

    executor = SandboxExecutor()
    executor.send_tools({"price": smolagents.tool(price)})
    assert "sku: Which product." in executor("help(price)").logs


@everywhere
def test_modules_and_packages_are_described_and_imported(run):
    options = {"modules": {"shop": "def cents(id):\n    return order(id)['cents']"}, "packages": ["yaml"]}
    code = "import shop, yaml\nprint(yaml.dump([shop.cents('A')]), end='')"
    description, told, calls = run(code, {"order": order}, check_types=True, **options)
    assert "def cents(id)" in description and "yaml" in description
    assert (told, [call["name"] for call in calls]) == ("- 5\n", ["order"])
