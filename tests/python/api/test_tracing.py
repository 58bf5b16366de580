"""Spans, as OpenTelemetry's SDK exports them."""

import asyncio
import subprocess
import sys

import pytest
from opentelemetry import trace
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

from interpretthis import Config, Interpreter, Tool, current_call

RUN = "execute_code python"


@pytest.fixture
def spans(monkeypatch):
    """Gives the finished spans by name. The API lets a process set its provider only once, so this goes round it."""
    monkeypatch.delenv("OTEL_SDK_DISABLED", raising=False)
    exporter, provider = InMemorySpanExporter(), TracerProvider()
    provider.add_span_processor(SimpleSpanProcessor(exporter))
    monkeypatch.setattr(trace, "_TRACER_PROVIDER", provider)
    return lambda: {span.name: span for span in exporter.get_finished_spans()}


def inner(text: str) -> str:
    with trace.get_tracer("tool").start_as_current_span(f"inside {text}"):
        return current_call().id


async def inner_async(text: str) -> str:
    await asyncio.sleep(0)
    return inner(text)


@pytest.mark.parametrize("is_async", [False, True])
@pytest.mark.parametrize(
    "tool",
    [inner, inner_async, Tool(inner, parallelizable=True), Tool(inner, timeout=60), lambda text: inner_async(text)],
)
def test_a_call_is_under_its_run_and_a_run_under_its_caller(spans, tool, is_async):
    interpreter = Interpreter(tools={"crm.look": tool})
    with trace.get_tracer("host").start_as_current_span("caller"):
        code = "crm.look('it')"
        result = asyncio.run(interpreter.execute_async(code)) if is_async else interpreter.execute(code)
    chain = [spans()[name] for name in ("caller", RUN, "execute_tool crm.look", "inside it")]
    assert [span.parent.span_id for span in chain[1:]] == [span.context.span_id for span in chain[:-1]]
    assert dict(chain[2].attributes) == {
        "gen_ai.operation.name": "execute_tool",
        "gen_ai.tool.name": "crm.look",
        "gen_ai.tool.type": "function",
        "gen_ai.tool.call.id": result.check().value,
    }
    assert chain[1].attributes["interpretthis.usage.operations"] == result.usage.operations
    assert chain[1].attributes["interpretthis.usage.tool_calls"] == 1
    assert result.tool_calls[0].id == result.value


def refuse(secret: str):
    raise KeyError(secret)


SECRETIVE = "print(echo('hunter2'))\nrefuse('hunter2')"


def test_errors_are_recorded_and_content_is_not(spans):
    Interpreter(tools={"refuse": refuse, "echo": lambda text: text}).execute(SECRETIVE)
    for name in RUN, "execute_tool refuse":
        assert (spans()[name].attributes["error.type"], spans()[name].status.is_ok) == ("KeyError", False)
    assert spans()["execute_tool echo"].status.is_ok
    assert not any("hunter2" in span.to_json() for span in spans().values())


@pytest.mark.parametrize("by_variable", [False, True])
def test_content_is_recorded_on_request(spans, monkeypatch, by_variable):
    monkeypatch.setenv("OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT", str(by_variable))
    tools = {"refuse": refuse, "echo": lambda text: text}
    Interpreter(tools=tools, config=Config(trace_content=not by_variable)).execute(SECRETIVE)
    run, call = spans()[RUN], spans()["execute_tool echo"].attributes
    assert (run.attributes["interpretthis.code"], run.attributes["interpretthis.stdout"]) == (SECRETIVE, "hunter2\n")
    assert (call["gen_ai.tool.call.arguments"], call["gen_ai.tool.call.result"]) == ('{"text": "hunter2"}', "hunter2")
    assert "hunter2" in run.status.description


def test_a_limit_is_named(spans):
    Interpreter().execute("while True: pass")
    assert spans()[RUN].attributes["interpretthis.limit"] == "max_while_iterations"


def test_a_pause_is_no_error_and_a_refused_call_has_a_span(spans):
    interpreter = Interpreter(tools={"pay": Tool(lambda: None, requires_approval=True)})
    pending = interpreter.execute("pay()").pending
    assert list(spans()) == [RUN] and spans()[RUN].status.is_ok
    assert spans()[RUN].attributes["interpretthis.pending_call.id"] == pending.id
    interpreter.resume(pending.id, error="no")
    assert spans()[RUN].attributes["interpretthis.resumed_call.id"] == pending.id
    assert spans()["execute_tool pay"].attributes["error.type"] == "PermissionError"


def test_a_timeout_is_an_error_of_the_call(spans):
    async def stall():
        await asyncio.sleep(60)

    async def main():
        await Interpreter(tools={"stall": Tool(stall, timeout=0.01)}).execute_async("stall()")
        while "execute_tool stall" not in spans():
            await asyncio.sleep(0.01)

    asyncio.run(asyncio.wait_for(main(), 60))
    assert spans()["execute_tool stall"].attributes["error.type"] == "TimeoutError"


@pytest.mark.parametrize("prelude", ["", "import opentelemetry.trace"])
def test_without_a_provider_nothing_of_it_is_loaded(prelude):
    code = f"""
{prelude}
import sys, interpretthis
before = set(sys.modules)
interpretthis.Interpreter(tools={{"f": lambda: 1}}).execute("f()").check()
assert not [name for name in set(sys.modules) - before if "opentelemetry" in name or "_spans" in name]
"""
    subprocess.run([sys.executable, "-c", code], check=True)
