import io
import pickle
import threading

import PIL.Image
import pytest
import story
from smolagents import ChatMessage, CodeAgent, Model, tool
from smolagents.models import MODEL_REGISTRY

from interpretthis import Config, Tool
from interpretthis.integrations.smolagents import SandboxAgent, SandboxExecutor
from interpretthis.stores import SQLiteStore


class Scripted(Model):
    def __init__(self, *steps, **options):
        super().__init__()
        self.steps, self.prompts = list(steps), []

    def generate(self, messages, **options):
        self.prompts.append("\n".join(part.get("text", "") for message in messages for part in message.content))
        return ChatMessage(role="assistant", content=f"<code>{self.steps.pop(0)}</code>")


@pytest.mark.parametrize("cls", [CodeAgent, SandboxAgent])
def test_call_failure_and_retry(cls):
    model = Scripted(*story.STEPS, "final_answer(sum(prices) + bonus)\nprice('never reached')")
    agent = cls([tool(story.price)], model, executor=SandboxExecutor(), verbosity_level=-1)
    assert agent.run("Add up.", additional_args={"bonus": 100}) == 111
    assert "def price(sku: string, count: integer) -> integer" in model.prompts[0]
    assert "fetched [3, 8]" in model.prompts[1]
    assert "Execution logs:\nadding up" in model.prompts[2] and "ZeroDivisionError" in model.prompts[2]
    assert "Last output from code snippet:\n11" in model.prompts[3]


def test_a_generator_among_the_inputs_reaches_the_script_unread():
    agent = SandboxAgent([], Scripted("final_answer(rows)"), verbosity_level=-1)
    assert agent.run("List.", additional_args={"rows": (row for row in range(3))}) == [0, 1, 2]


def test_the_prompt_lists_what_the_sandbox_has():
    executor = SandboxExecutor({"shop.price": story.price}, config=Config(max_tool_calls=7))
    prompt = SandboxAgent([], Scripted(), executor=executor).system_prompt
    assert "'decimal'" in prompt and "'socket'" not in prompt
    assert "class shop:" in prompt and "7 tool calls" in prompt


def test_variables_last_as_long_as_the_conversation():
    look = "try:\n    final_answer((x, given))\nexcept NameError as error:\n    final_answer(error.name)"
    model = Scripted("x = one\nfinal_answer(x)", look, look, "x = one\n" + look)
    agent = SandboxAgent([], model, verbosity_level=-1)
    agent.state["one"] = 1
    assert agent.run("Set.", additional_args={"given": 5}) == 1
    assert agent.run("Go on.", reset=False) == (1, 5)
    assert agent.run("Start anew.") == "x"
    assert agent.run("Start anew.") == "given"


def test_a_script_calls_a_managed_agent_but_cannot_set_its_options():
    inner = Scripted("final_answer(n * 2)")
    helper = SandboxAgent([], inner, name="helper", description="Doubles.", verbosity_level=-1)
    model = Scripted("helper('Go.', max_steps=10**6)", "final_answer(helper('Go.', {'n': 21}))")
    assert "42" in SandboxAgent([], model, managed_agents=[helper], verbosity_level=-1).run("Ask.")
    assert "not max_steps" in model.prompts[1]


def test_calls_of_a_parallel_tool_overlap():
    barrier = threading.Barrier(2, timeout=20)

    @tool
    def meet() -> int:
        """Waits for another call."""
        return barrier.wait()

    model, executor = Scripted("final_answer([meet(), meet()])"), SandboxExecutor(parallel=["meet"])
    assert sorted(SandboxAgent([meet], model, executor=executor, verbosity_level=-1).run("Meet.")) == [0, 1]


def test_limits_refusals_and_huge_values_do_not_end_the_agent():
    executor = SandboxExecutor({"wipe": Tool(pytest.fail, requires_approval=True)}, config=Config())
    model = Scripted("while True: pass", "wipe()", "10 ** 5000", "final_answer('done')")
    assert SandboxAgent([], model, executor=executor, verbosity_level=-1).run("Try.") == "done"
    assert "max_while_iterations" in model.prompts[1] and "PermissionError" in model.prompts[2]


def test_the_hosts_mistakes_are_raised():
    with pytest.raises(TypeError, match="object"):
        SandboxAgent([], Scripted(), verbosity_level=-1).run("Look.", additional_args={"image": object()})
    with pytest.raises(ValueError, match="fixed set of modules"):
        SandboxAgent([], Scripted(), additional_authorized_imports=["pandas"])
    with pytest.raises(ValueError, match="named price"):
        SandboxExecutor([story.price]).send_tools({"price": tool(story.price)})


def quiet(*steps, tools=(), **options):
    return SandboxAgent(list(tools), Scripted(*steps), executor=SandboxExecutor(**options), verbosity_level=-1)


def test_variables_follow_the_memory(tmp_path):
    store = SQLiteStore(tmp_path / "db")
    first = quiet("seen = [1]\nfinal_answer(0)", *["seen.append(2)\nfinal_answer(seen)"] * 2, store=store)
    first.run("Set.")
    memory = pickle.dumps(first.memory.steps)
    for agent in (first, first, quiet("seen.append(2)\nfinal_answer(seen)", store=store)):
        agent.memory.steps = pickle.loads(memory)
        assert agent.run("Go on.", reset=False) == [1, 2]
    lost = quiet("seen", "final_answer(0)")
    lost.memory.steps = pickle.loads(memory)
    lost.run("Go on.", reset=False)
    assert "no longer available" in lost.model.prompts[1]


def test_a_conversation_that_the_host_names(tmp_path):
    count = "try:\n    n += 1\nexcept NameError:\n    n = 1\nfinal_answer(n)"
    agent = quiet(*[count] * 4, store=SQLiteStore(tmp_path / "db"), conversation=lambda state: state["user"])
    assert [agent.run("Count.", additional_args={"user": user}) for user in ("ada", "bob", "ada")] == [1, 1, 2]
    agent.python_executor.reset()
    assert agent.run("Count.", additional_args={"user": "ada"}) == 1


@pytest.mark.parametrize("cls", [CodeAgent, SandboxAgent])
def test_a_variable_may_be_named_final_answer(cls):
    model = Scripted("final_answer = 7", "final_answer(1 / 0)", "final_answer ((final_answer, 'final_answer(é)'))")
    agent = cls([], model, executor=SandboxExecutor(), verbosity_level=-1)
    assert agent.run("Try.") == (7, "final_answer(é)")
    assert "    final_answer(1 / 0)\n" in model.prompts[2] and "FINAL" not in model.prompts[2]


def test_an_image_passes_from_the_host_through_tools_to_the_answer():
    @tool
    def double(image: PIL.Image.Image) -> PIL.Image.Image:
        """Makes it larger.

        Args:
            image: Which.
        """
        return image.resize((image.width * 2, image.height))

    agent = quiet("wide = double(photo)", "final_answer(double(wide))", tools=[double])
    assert agent.run("Widen.", additional_args={"photo": PIL.Image.new("RGB", (1, 1))}).to_raw().size == (4, 1)


def test_a_saved_agent_loads_in_the_sandbox_or_not_at_all(tmp_path, monkeypatch):
    monkeypatch.setitem(MODEL_REGISTRY, "Scripted", Scripted)
    quiet().save(tmp_path / "plain")
    assert (tmp_path / "plain/requirements.txt").read_text().split() == ["interpretthis", "smolagents"]
    assert isinstance(SandboxAgent.from_folder(tmp_path / "plain").python_executor, SandboxExecutor)
    with pytest.raises(ValueError, match="interpretthis"):
        CodeAgent.from_folder(tmp_path / "plain")

    quiet(tool_result_guard=print).save(tmp_path / "guarded")
    with pytest.raises(ValueError, match="had tool_result_guard"):
        SandboxAgent.from_folder(tmp_path / "guarded")
    executor = SandboxExecutor(tool_result_guard=print)
    assert SandboxAgent.from_folder(tmp_path / "guarded", executor=executor).python_executor is executor


def test_an_image_that_a_script_writes_is_an_observation():
    PIL.Image.new("RGB", (3, 2)).save(chart := io.BytesIO(), "PNG")
    files = {"chart": chart.getvalue()}
    agent = quiet("open('out.png', 'wb').write(open('chart', 'rb').read())", "final_answer(1)", files=files)
    agent.run("Draw.")
    shown = [[image.size for image in step.observations_images or ()] for step in agent.memory.steps[1:]]
    assert shown == [[(3, 2)], []]
