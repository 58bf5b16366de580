"""A `CodeAgent` that knows its sandbox."""

import contextlib
import io
from collections.abc import Generator
from typing import Any

from PIL import Image
from smolagents import CodeAgent, Model
from smolagents import Tool as AgentTool
from smolagents.memory import ActionStep

from ..._pictures import Picture
from .._metadata import TOOL_CALLS
from .._places import MARK, last_step_id
from ._executor import SandboxExecutor

_MAX_PIXELS = 16_000_000
# smolagents has no executor of this type, so only this class can load an agent that was saved with it.
_EXECUTOR_TYPE = "interpretthis"


class SandboxAgent(CodeAgent):
    """A `CodeAgent` whose prompt describes the sandbox, and whose variables follow its memory.

    Other arguments are those of `CodeAgent`.
    """

    python_executor: SandboxExecutor

    def __init__(
        self, tools: list[AgentTool], model: Model, *, executor: SandboxExecutor | None = None, **options: Any
    ) -> None:
        if options.get("additional_authorized_imports"):
            raise ValueError("additional_authorized_imports has no effect: the sandbox has a fixed set of modules")
        # The base class builds the prompt before it keeps its executor.
        self.python_executor = executor or SandboxExecutor()
        self._conversation_names: set[str] = set()
        self._last_state: str | None = None
        super().__init__(tools, model, executor=self.python_executor, **options)

    def initialize_system_prompt(self) -> str:
        self.authorized_imports = self.python_executor._sandbox.config._settings.modules()
        return f"{super().initialize_system_prompt()}\n\n{self.python_executor.describe()}"

    def run(
        self,
        task: str,
        stream: bool = False,
        reset: bool = True,
        images: list[Any] | None = None,
        additional_args: dict[str, Any] | None = None,
        *args: Any,
        **options: Any,
    ) -> Any:
        # What the host has put in `state` itself, or in the executor before the first run, is not a conversation's.
        if reset and self.task is not None:
            self.python_executor._start_anew()
            while self._conversation_names:
                self.state.pop(self._conversation_names.pop(), None)
        self._conversation_names.update(additional_args or ())
        return super().run(task, stream, reset, images, additional_args, *args, **options)

    def _step_stream(self, memory_step: ActionStep) -> Generator[Any, None, None]:
        executor, steps = self.python_executor, self.memory.steps
        executor._follows_scripts = any(getattr(step, "code_action", None) for step in steps)
        # They differ if the host has replaced or cut the memory.
        if (marked := last_step_id(getattr(step, MARK, None) for step in steps)) != self._last_state:
            executor._last_state = marked
        executor._pictures, executor.state[TOOL_CALLS] = [], []
        try:
            yield from super()._step_stream(memory_step)
        finally:
            self._last_state = executor._last_state
            setattr(memory_step, MARK, self._last_state)
            memory_step.script_tool_calls = executor.state[TOOL_CALLS]  # type: ignore[attr-defined]
            if images := _images(executor._pictures):
                memory_step.observations_images = [*(memory_step.observations_images or ()), *images]

    def to_dict(self) -> dict[str, Any]:
        # That of `CodeAgent` would list the sandbox's modules as packages to install.
        modules, self.authorized_imports = self.authorized_imports, []
        try:
            saved: dict[str, Any] = super().to_dict()
        finally:
            self.authorized_imports = modules
        return saved | {
            "requirements": sorted({*saved["requirements"], "interpretthis"}),
            "executor_type": _EXECUTOR_TYPE,
            "executor_kwargs": {"settings": self.python_executor._given},
        }

    @classmethod
    def from_dict(cls, agent_dict: dict[str, Any], **kwargs: Any) -> Any:
        settings = (agent_dict.get("executor_kwargs") or {}).get("settings")
        if settings and kwargs.get("executor") is None:
            raise ValueError(
                f"this agent was saved with an executor that had {', '.join(settings)}, which cannot be saved: "
                "load it with executor=SandboxExecutor(...)"
            )
        without = ("authorized_imports", "executor_type", "executor_kwargs")
        return super().from_dict({key: each for key, each in agent_dict.items() if key not in without}, **kwargs)


def _images(pictures: list[Picture]) -> list[Any]:
    """A script chose these bytes, so one that is damaged or has too many pixels is passed over."""
    images = []
    for picture in pictures:
        with contextlib.suppress(OSError, ValueError, SyntaxError, Image.DecompressionBombError):
            image = Image.open(io.BytesIO(picture.data), formats=["PNG", "JPEG", "GIF", "WEBP"])
            if image.width * image.height <= _MAX_PIXELS:
                images.append(image.copy())
    return images
