"""The interpreter."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping

from ._config import DEFAULT, Config
from ._native import Session
from ._result import ExecutionResult
from ._tool import NO_TOOLS, Toolbox, Tools, pack, wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asyncio import AbstractEventLoop
    from typing import Any

    from ._native import _Arguments
    from ._records import Problem


class Interpreter:
    """Runs scripts in a sandbox. Their variables, functions and classes persist from one run to the next.

    `tools` maps the names that scripts call to the host's functions. A dotted name, such as `"crm.search"`, makes a
    namespace. An interpreter runs one script at a time, from any thread.
    """

    __slots__ = ("_config", "_tools", "_toolbox", "_session", "__weakref__")

    def __init__(self, *, tools: Tools | None = None, config: Config | None = None) -> None:
        self._config = DEFAULT if config is None else _checked(config)
        self._tools = {} if tools is None else wrap(tools)
        self._toolbox = pack(self._tools) if self._tools else NO_TOOLS
        self._session = Session(self._config._settings)

    @property
    def config(self) -> Config:
        return self._config

    def execute(
        self,
        code: str,
        /,
        variables: Mapping[str, Any] | None = None,
        *,
        tools: Tools | None = None,
        config: Config | None = None,
        on_output: Callable[[str], object] | None = None,
    ) -> ExecutionResult:
        """Runs a script. Its failure is in the result, and is not raised.

        `variables` are copied in first. `tools` are added to the interpreter's, and `config` takes the place of its
        own, for this run. `on_output` gets each piece of standard output as it is printed.
        """
        arguments = self._prepare(code, variables, tools, config, on_output, None)
        return ExecutionResult(self._session.execute(*arguments, False))

    async def execute_async(
        self,
        code: str,
        /,
        variables: Mapping[str, Any] | None = None,
        *,
        tools: Tools | None = None,
        config: Config | None = None,
        on_output: Callable[[str], object] | None = None,
    ) -> ExecutionResult:
        """As `execute`, on a thread of its own. Cancelling it stops the script.

        Coroutine tools and `on_output`, which may be a coroutine function, run on the caller's event loop.
        """
        from ._background import BackgroundRun

        run = BackgroundRun(self._session)
        relay = run.relay(on_output) if callable(on_output) else on_output
        return ExecutionResult(await run.execute(self._prepare(code, variables, tools, config, relay, run.loop)))

    def _prepare(
        self,
        code: str,
        variables: Mapping[str, Any] | None,
        tools: Tools | None,
        config: Config | None,
        on_output: Callable[[str], object] | None,
        loop: AbstractEventLoop | None,
    ) -> _Arguments:
        if not isinstance(code, str):
            raise TypeError(f"code must be a string, not {type(code).__name__}")
        if variables is not None and not isinstance(variables, Mapping):
            raise TypeError(f"variables must be a mapping, not {type(variables).__name__}")
        if on_output is not None and not callable(on_output):
            raise TypeError(f"on_output must be callable, not {type(on_output).__name__}")
        config, settings = (self._config, None) if config is None else (_checked(config), config._settings)
        clock = None if config.clock is None else config._read_clock
        surroundings = (self._toolbox_with(tools), clock, on_output, loop)
        return code, None if variables is None else dict(variables), settings, surroundings

    def _toolbox_with(self, tools: Tools | None) -> Toolbox:
        return self._toolbox if tools is None else pack(self._tools | wrap(tools))

    def cancel(self) -> None:
        """Stops the run in progress, from any thread. Its result has an `ExecutionCancelledError`."""
        self._session.cancel()

    def describe(self, *, tools: Tools | None = None) -> str:
        """Text for a model's prompt: stubs of the tools, the modules, the limits and what is refused."""
        from ._describe import describe

        return describe(self._tools | wrap(tools or {}), self._config)

    def validate(self, code: str, /, variables: Iterable[str] = (), *, tools: Tools | None = None) -> list[Problem]:
        """What is wrong with a script, as far as can be told without running it.

        `variables` and `tools` are those that `execute` will be given. Only the names of the variables matter.
        """
        from ._records import Problem

        problems = self._session.validate(code, list(variables), self._toolbox_with(tools))
        return [Problem(*problem) for problem in problems]

    def get_variable(self, name: str) -> Any:
        """A copy of a variable's value, or None if it is not set."""
        return self._session.get_variable(name)

    def state_keys(self) -> list[str]:
        """The names of the variables, sorted."""
        return self._session.state_keys()

    def accounted_bytes(self) -> int:
        """The memory that counts against `max_memory_bytes` now."""
        return self._session.accounted_bytes()

    def export_state(self) -> bytes:
        """A checkpoint of the variables and all that they hold. It has neither the tools nor the configuration."""
        return self._session.export_state()

    def import_state(self, state: bytes | bytearray | memoryview, /) -> None:
        """Replaces all variables with those of a checkpoint, or raises `StateFormatError` and changes nothing."""
        self._session.import_state(state if isinstance(state, bytes) else bytes(memoryview(state)))

    def _stress_collector(self) -> None:
        """From now on, collects garbage at every allocation. For testing the engine."""
        self._session.stress_collector()


def _checked(config: Config) -> Config:
    if not isinstance(config, Config):
        raise TypeError(f"config must be a Config, not {type(config).__name__}")
    return config
