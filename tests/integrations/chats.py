"""One way to talk to an agent of each framework, whose offline model sends the scripts in the user's message.

A history is text, as a web service would store it. Every user's model gives its calls the same ids.
"""

import asyncio
import json
import uuid
from typing import NamedTuple


class Turn(NamedTuple):
    history: str
    told: list[str]
    """What the model has heard since the user's last message."""
    asked: list | None
    """The name and arguments of the call that waits for approval."""


def message(steps):
    """A step is a script, or a list of those that the model sends at once."""
    return json.dumps([[step] if isinstance(step, str) else step for step in steps])


def next_scripts(request, responses_since):
    steps = json.loads(request)
    return steps[responses_since] if responses_since < len(steps) else []


class LangGraph:
    def __init__(self, tools=(), *, checkpointer=None, **options):
        from langchain.agents import create_agent
        from langgraph.checkpoint.memory import InMemorySaver

        from interpretthis.integrations.langchain import SandboxTool

        self.sandbox = SandboxTool(tools, **options)
        self.agent = create_agent(self.model(), [self.sandbox], checkpointer=checkpointer or InMemorySaver())

    @staticmethod
    def tool(function):
        from langchain_core.tools import StructuredTool

        return StructuredTool.from_function(function, description="A tool.")

    @staticmethod
    def model():
        from langchain_core.language_models import BaseChatModel
        from langchain_core.messages import AIMessage
        from langchain_core.outputs import ChatGeneration, ChatResult

        class Model(BaseChatModel):
            _llm_type = property(lambda self: "offline")

            def bind_tools(self, tools, **settings):
                return self

            def _generate(self, messages, *given, **settings):
                request, *since = LangGraph.last_turn(messages)
                scripts = next_scripts(request.content, sum(each.type == "ai" for each in since))
                calls = [
                    {"name": "run_python", "args": {"code": code}, "id": f"call{len(messages)}_{index}"}
                    for index, code in enumerate(scripts)
                ]
                return ChatResult(generations=[ChatGeneration(message=AIMessage("", tool_calls=calls))])

        return Model()

    @staticmethod
    def last_turn(messages):
        return messages[max(index for index, each in enumerate(messages) if each.type == "human") :]

    def say(self, history, *steps):
        config = json.loads(history) if history else {"configurable": {"thread_id": uuid.uuid4().hex}}
        return self._invoke({"messages": [("user", message(steps))]}, config)

    def decide(self, history, refusal=None):
        from langgraph.types import Command

        decision = {"type": "approve"} if refusal is None else {"type": "reject", "message": refusal}
        return self._invoke(Command(resume={"decisions": [decision]}), json.loads(history))

    def _invoke(self, given, config):
        state = self.agent.invoke(given, config)
        latest = self.agent.get_state({"configurable": {"thread_id": config["configurable"]["thread_id"]}}).config
        told = [each.text for each in self.last_turn(state["messages"]) if each.type == "tool"]
        asked = [each.value["action_requests"][0] for each in state.get("__interrupt__", ())]
        return Turn(json.dumps(latest), told, [asked[0]["name"], asked[0]["args"]] if asked else None)


class PydanticAI:
    def __init__(self, tools=(), **options):
        import pydantic_ai as ai

        from interpretthis.integrations.pydantic_ai import CodeMode

        self.sandbox = CodeMode(tools, **options)
        self.agent = ai.Agent(self.model(), capabilities=[self.sandbox], output_type=[str, ai.DeferredToolRequests])

    @staticmethod
    def tool(function):
        import pydantic_ai as ai

        return ai.Tool(function)

    @staticmethod
    def model():
        import pydantic_ai as ai
        from pydantic_ai.models.function import FunctionModel

        def respond(messages, info):
            request, *since = PydanticAI.last_turn(messages)
            scripts = next_scripts(request.parts[-1].content, sum(each.kind == "response" for each in since))
            calls = [
                ai.ToolCallPart("run_python", {"code": code}, f"call{len(messages)}_{index}")
                for index, code in enumerate(scripts)
            ]
            return ai.ModelResponse(calls or [ai.TextPart("Done.")])

        return FunctionModel(respond)

    @staticmethod
    def last_turn(messages):
        def is_request(part):
            return part.part_kind == "user-prompt" and isinstance(part.content, str)

        return messages[max(index for index, each in enumerate(messages) if any(map(is_request, each.parts))) :]

    def say(self, history, *steps):
        return self._run(history, user_prompt=message(steps))

    def decide(self, history, refusal=None):
        import pydantic_ai as ai

        answers = {json.loads(history)["waiting"]: True if refusal is None else ai.ToolDenied(refusal)}
        return self._run(history, deferred_tool_results=ai.DeferredToolResults(approvals=answers))

    def _run(self, history, **options):
        import pydantic_ai as ai

        earlier = ai.ModelMessagesTypeAdapter.validate_json(json.loads(history)["messages"]) if history else []
        result = asyncio.run(self.agent.run(message_history=list(earlier), **options))
        # As a service that only appends to what it has stored.
        messages = earlier + result.new_messages()
        parts = [part for each in self.last_turn(messages) for part in each.parts]
        told = [part.content for part in parts if part.part_kind == "tool-return"]
        call = None if isinstance(result.output, str) else result.output.approvals[0]
        stored = {
            "messages": ai.ModelMessagesTypeAdapter.dump_json(messages).decode(),
            "waiting": call and call.tool_call_id,
        }
        return Turn(json.dumps(stored), told, call and [call.tool_name, call.args])


class OpenAIAgents:
    def __init__(self, tools=(), **options):
        import agents

        from interpretthis.integrations.openai_agents import SandboxTool

        self.sandbox = SandboxTool(tools, **options)
        self.agent = agents.Agent("coder", model=self.model(), tools=[self.sandbox])

    @staticmethod
    def tool(function):
        import agents

        return agents.function_tool(function)

    @staticmethod
    def model():
        import agents
        from agents.testing import assistant_message, function_call

        class Model(agents.Model):
            async def get_response(self, system_instructions, input, *args, **settings):
                request, *since = OpenAIAgents.last_turn(input)
                responses = {each["call_id"].split("_")[0] for each in since if "call_id" in each}
                calls = [
                    function_call("run_python", {"code": code}, call_id=f"call{len(input)}_{index}")
                    for index, code in enumerate(next_scripts(request["content"], len(responses)))
                ]
                return agents.ModelResponse(calls or [assistant_message("Done.")], agents.Usage(), None)

            stream_response = None

        return Model()

    @staticmethod
    def last_turn(items):
        return items[max(index for index, each in enumerate(items) if each.get("role") == "user") :]

    def say(self, history, *steps):
        earlier = json.loads(history)["items"] if history else []
        return asyncio.run(self._run([*earlier, {"role": "user", "content": message(steps)}]))

    def decide(self, history, refusal=None):
        import agents

        async def main():
            state = await agents.RunState.from_json(self.agent, json.loads(history)["state"])
            (item,) = state.get_interruptions()
            state.approve(item) if refusal is None else state.reject(item, rejection_message=refusal)
            return await self._run(state)

        return asyncio.run(main())

    async def _run(self, given):
        import agents

        result = await agents.Runner.run(self.agent, given, run_config=agents.RunConfig(tracing_disabled=True))
        items = result.to_input_list()
        told = [each["output"] for each in self.last_turn(items) if each.get("type") == "function_call_output"]
        asked = [[each.name, json.loads(each.arguments)] for each in result.interruptions]
        stored = {"items": items, "state": result.to_state().to_json() if asked else None}
        return Turn(json.dumps(stored), told, asked[0] if asked else None)


FRAMEWORKS = {cls.__name__: cls for cls in (LangGraph, PydanticAI, OpenAIAgents)}
