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


class Table(dspy.SandboxSerializable):
    def __init__(self, payload, setup="import csv"):
        self.payload, self.setup = payload, setup

    def sandbox_setup(self):
        return self.setup

    def to_sandbox(self):
        return self.payload

    def sandbox_assignment(self, var_name, data_expr):
        return (
            f"{var_name} = list(csv.reader({data_expr}.splitlines())) if isinstance({data_expr}, str) else {data_expr}"
        )

    def rlm_preview(self, max_chars=500):
        return "A table."


def test_serializable_inputs():
    lm = scripted("1 / 0", "rows.append(['c'])", "SUBMIT(repr((rows, more)))")
    rlm = dspy.RLM("rows, more -> answer", interpreter_factory=SandboxInterpreter)
    with dspy.context(lm=lm):
        prediction = rlm(rows=Table(b"a,1\nb,2"), more={"it's": [Table(b"\xff"), 5]})
        assert prediction.answer == repr(([["a", "1"], ["b", "2"], ["c"]], {"it's": [b"\xff", 5]}))
        assert "line 1" in prediction.trajectory[0]["output"]
    with dspy.context(lm=scripted("rows")), pytest.raises(CodeInterpreterError, match="no_such_module"):
        rlm(rows=Table(b"", "import no_such_module"), more=1)


def test_a_frame_is_an_input_and_is_shown_as_it_prints():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame({"region": ["north", "south"], "total": [10, 5]})
    rlm = dspy.RLM("orders -> answer", interpreter_factory=SandboxInterpreter)
    with dspy.context(lm=scripted("orders", "SUBMIT(orders.set_index('region')['total'].idxmax())")):
        prediction = rlm(orders=frame)
    assert prediction.answer == "north"
    assert repr(frame) in prediction.trajectory[0]["output"]


def test_sub_agents_are_not_offered():
    lm = scripted("SUBMIT(1)")
    with dspy.context(lm=lm):
        dspy.RLM("x -> y", interpreter_factory=SandboxInterpreter)(x=1)
    assert "You may `import dspy`" not in str(lm.history[0]["messages"])


def test_an_image_passes_to_a_tool_a_model_and_the_answer():
    class Pick(dspy.Signature):
        photos: list[dspy.Image] = dspy.InputField()
        best: dspy.Image = dspy.OutputField()

    def size(photo: dspy.Image) -> int:
        return len(photo.url)

    photos = [dspy.Image(url=f"data:image/png;base64,{data}") for data in ("UE5H", "UE5HUE5H")]
    lm, sub_lm = (
        scripted("llm_query(['What is this?', photos[0]])", "SUBMIT(max(photos, key=size))"),
        DummyLM([{"a": "b"}]),
    )
    with dspy.context(lm=lm):
        assert (
            dspy.RLM(Pick, tools=[size], sub_lm=sub_lm, interpreter_factory=SandboxInterpreter)(photos=photos).best
            == photos[1]
        )
    assert "UE5H" in str(sub_lm.history[0])


def test_a_conversation_that_the_host_names():
    rlm = dspy.RLM(
        "user -> n: int", interpreter_factory=interpreter_factory(conversation=lambda inputs: inputs["user"])
    )
    with dspy.context(lm=scripted(*["try:\n    n += 1\nexcept NameError:\n    n = 1\nSUBMIT(n)"] * 3)):
        assert [rlm(user=user).n for user in ("ada", "bob", "ada")] == [1, 1, 2]
