import asyncio

import dspy
import pytest
import story
from dspy.primitives.code_interpreter import CodeExecutionError, CodeInterpreter, CodeInterpreterError, FinalOutput
from dspy.utils import DummyLM

from interpretthis import Config
from interpretthis.integrations.dspy import SandboxInterpreter, interpreter_factory


def scripted(*steps):
    return DummyLM([{"plan": "Next.", "code": code} for code in steps])


@pytest.mark.parametrize("is_async", [False, True])
def test_call_failure_and_retry(is_async):
    lm = scripted(*story.STEPS, "SUBMIT(sum(prices) + bonus, note='all')\nprice('never reached')")
    rlm = dspy.RLM("bonus: int -> total: int, note", tools=[story.price], interpreter_factory=SandboxInterpreter)
    with dspy.context(lm=lm):
        prediction = asyncio.run(rlm.acall(bonus=100)) if is_async else rlm(bonus=100)
    assert (prediction.total, prediction.note) == (111, "all")
    story.assert_told(*(step["output"] for step in prediction.trajectory[:3]))
    assert "Only these can be imported" in str(lm.history[0]["messages"])
    assert "ZeroDivisionError" in str(lm.history[2]["messages"])


def test_a_factory_sets_and_describes_tools_and_limits():
    factory = interpreter_factory([story.price], config=Config(max_while_iterations=77))
    story.assert_described(factory.execution_instructions)
    lm = scripted("while True: pass", "x = (", "SUBMIT()", "SUBMIT(llm_query(f'Is {price(sku)} a lot?'))")
    rlm = dspy.RLM("sku -> verdict", sub_lm=DummyLM([{"answer": "hardly"}]), interpreter_factory=factory)
    with dspy.context(lm=lm):
        prediction = rlm(sku="A")
    assert "hardly" in prediction.verdict
    assert "77 turns" in str(lm.history[0]["messages"])
    limit, syntax, missing = (step["output"] for step in prediction.trajectory[:3])
    assert "max_while_iterations" in limit and "never closed" in syntax and "verdict" in missing


def test_the_protocol():
    interpreter = SandboxInterpreter()
    assert isinstance(interpreter, CodeInterpreter)
    interpreter.tools["__dspy_tool_call__"] = pytest.fail
    with pytest.raises(CodeExecutionError, match="NameError"):
        interpreter.execute("__dspy_tool_call__()")
    assert interpreter.execute("SUBMIT([x])", {"x": 1}) == FinalOutput({"output": [1]})
    with pytest.raises(CodeInterpreterError, match="object"):
        interpreter.execute("x", {"x": object()})
    interpreter.shutdown()
    with pytest.raises(CodeInterpreterError, match="shut down"):
        interpreter.execute("x")
