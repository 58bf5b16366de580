"""The interpreter."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping

from ._arguments import (
    NO_OVERRIDES,
    Overrides,
    check_call_id,
    check_hooks,
    checked_config,
    checked_converters,
    checked_key,
    checked_script,
    checked_state,
)
from ._config import DEFAULT, Config
from ._native import Session
from ._result import ExecutionResult
from ._tool import NO_TOOLS, Toolbox, Tools, pack, wrap
from ._tracing import is_tracing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asyncio import AbstractEventLoop
    from typing import Any, Self

    from ._mounts import Mounts
    from ._native import Settings, _Decision, _Entries, _Hooks, _Surroundings
    from ._records import Problem, ToolRequest
    from ._spans import RunSpan
    from ._values.recipes import Converters

_NOT_GIVEN: Any = object()


def _entries(files: Mapping[Any, Any] | None) -> _Entries | None:
    if files is None:
        return None
    from ._files import entries_of

    return entries_of(files)


def _mounts(modules: Mapping[str, str] | None, packages: Collection[str] | None) -> Mounts | None:
    from ._mounts import mounts_of

    return mounts_of(modules, packages)


class Interpreter:
    """Runs scripts in a sandbox. Their variables, functions and classes persist from one run to the next.

    `tools` maps the names that scripts call to the host's functions. A dotted name, such as `"crm.search"`, makes a
    namespace. An interpreter runs one script at a time, from any thread.

    `approver` decides on each call of a tool that requires approval, by returning True, or else False or a reason.
    Without one, such a call pauses the run. `tool_result_guard` gets each call and its result, and returns what the
    script is to see, or raises. Either may be async.

    `converters` maps the host's classes to functions that give what is to enter the sandbox in place of an instance.

    `files` maps paths to text or bytes. With it, even if it is empty, scripts have files that exist only in memory.

    `modules` maps dotted names to source that scripts can import. `packages` names installed packages that they can
    import. Both run in the sandbox, and never on the host.
    """

    __slots__ = (
        "_config", "_tools", "_toolbox", "_hooks", "_converters", "_mounts", "_paused_with", "_session", "__weakref__",
    )  # fmt: skip

    def __init__(
        self,
        *,
        tools: Tools | None = None,
        config: Config | None = None,
        approver: Callable[[ToolRequest], object] | None = None,
        tool_result_guard: Callable[[ToolRequest, Any], object] | None = None,
        converters: Converters | None = None,
        files: Mapping[Any, Any] | None = None,
        modules: Mapping[str, str] | None = None,
        packages: Collection[str] | None = None,
    ) -> None:
        check_hooks(approver, tool_result_guard)
        self._converters = None if converters is None else checked_converters(converters)
        self._hooks: _Hooks = (approver, tool_result_guard)
        self._paused_with = NO_OVERRIDES
        self._config = DEFAULT if config is None else checked_config(config)
        self._tools = {} if tools is None else wrap(tools)
        self._toolbox = pack(self._tools) if self._tools else NO_TOOLS
        self._mounts = None if modules is None and packages is None else _mounts(modules, packages)
        self._session = Session(
            self._config._settings, self._converters, None if self._mounts is None else self._mounts.library
        )
        if (entries := _entries(files)) is not None:
            self._session.add_files(entries)

    @property
    def files(self) -> Mapping[str, bytes]:
        """Its files in memory, to read and list."""
        from ._files import FileView

        return FileView(self._session)

    @property
    def config(self) -> Config:
        """Its limits and settings."""
        return self._config

    def execute(
        self,
        code: str,
        /,
        variables: Mapping[str, Any] | None = None,
        *,
        files: Mapping[Any, Any] | None = None,
        tools: Tools | None = None,
        config: Config | None = None,
        on_output: Callable[[str], object] | None = None,
    ) -> ExecutionResult:
        """Runs a script. Its failure is in the result, and is not raised.

        `variables` and `files` are copied in first. `tools` are added to the interpreter's, and `config` takes the
        place of its own, for this run. `on_output` gets each piece of standard output as it is printed.
        """
        variables, overrides = checked_script(code, variables), NO_OVERRIDES.updated(tools, config)
        inputs = variables, None if files is None else _entries(files)
        if code and is_tracing():
            return self._run_traced(self._session.execute, (code, inputs), overrides, on_output)
        report = self._session.execute(code, inputs, *self._prepare(overrides, on_output, None), False)
        return self._concluded(ExecutionResult(report), overrides)

    async def execute_async(
        self,
        code: str,
        /,
        variables: Mapping[str, Any] | None = None,
        *,
        files: Mapping[Any, Any] | None = None,
        tools: Tools | None = None,
        config: Config | None = None,
        on_output: Callable[[str], object] | None = None,
    ) -> ExecutionResult:
        """As `execute`, on a thread of its own. Cancelling it stops the script.

        Coroutine tools and `on_output`, which may be a coroutine function, run on the caller's event loop.
        """
        variables, overrides = checked_script(code, variables), NO_OVERRIDES.updated(tools, config)
        return await self._run_async(self._session.execute, (code, (variables, _entries(files))), overrides, on_output)

    @property
    def pending(self) -> ToolRequest | None:
        """The call at which a run is paused, if one is."""
        return self._session.pending(self._toolbox_with(self._paused_with.tools or None))

    def resume(
        self,
        call_id: str,
        *,
        result: Any = _NOT_GIVEN,
        error: str | Exception | None = None,
        tools: Tools | None = None,
        config: Config | None = None,
        on_output: Callable[[str], object] | None = None,
    ) -> ExecutionResult:
        """Runs the pending call's tool, and goes on with the script. The result has only the new output and calls.

        With `result`, the script gets that and the tool does not run. With `error`, the call raises that exception, or
        a PermissionError with that text. The run keeps its own `tools` and `config` unless it came from a checkpoint.
        """
        check_call_id(call_id)
        overrides = self._paused_with.updated(tools, config)
        decision = self._decision(result, error, overrides)
        if is_tracing():
            return self._run_traced(self._session.resume, (call_id, decision), overrides, on_output)
        report = self._session.resume(call_id, decision, *self._prepare(overrides, on_output, None), False)
        return self._concluded(ExecutionResult(report), overrides)

    async def resume_async(
        self,
        call_id: str,
        *,
        result: Any = _NOT_GIVEN,
        error: str | Exception | None = None,
        tools: Tools | None = None,
        config: Config | None = None,
        on_output: Callable[[str], object] | None = None,
    ) -> ExecutionResult:
        """As `resume`, in the manner of `execute_async`."""
        check_call_id(call_id)
        overrides = self._paused_with.updated(tools, config)
        return await self._run_async(
            self._session.resume, (call_id, self._decision(result, error, overrides)), overrides, on_output
        )

    def abandon(self) -> None:
        """Gives up the paused run, if there is one. The variables are those from before that run."""
        self._session.abandon()
        self._paused_with = NO_OVERRIDES

    def _decision(self, result: Any, error: str | Exception | None, overrides: Overrides) -> _Decision:
        if error is not None:
            if result is not _NOT_GIVEN:
                raise TypeError("give a result or an error, not both")
            if not isinstance(error, str | Exception):
                raise TypeError(f"error must be a string or an Exception, not {type(error).__name__}")
            return False, PermissionError(error) if isinstance(error, str) else error
        if result is _NOT_GIVEN:
            return None
        # A value that cannot enter is the host's mistake, and must not use up the call. A guard may yet replace it.
        _, guard = self._hooks
        if guard is None:
            self._trial_with({"result": result}, overrides.config)
        return True, result

    def _trial_with(self, variables: Mapping[str, Any], config: Config | None = None) -> Interpreter:
        """Another interpreter, which the variables have entered. A generator stays unread, for its real use."""
        from types import GeneratorType

        converters = {**(self._converters or {}), GeneratorType: lambda _: None}
        trial = Interpreter(config=config or self._config, converters=converters)
        trial.execute("", variables).check()
        return trial

    def _run_traced(
        self,
        run: Callable[..., Any],
        leading: tuple[str, object],
        overrides: Overrides,
        on_output: Callable[[str], object] | None,
    ) -> ExecutionResult:
        """`run` is the session's `execute` or `resume`, and `leading` its first two arguments."""
        with self._span(run, leading[0], overrides) as span:
            report = run(*leading, *self._prepare(overrides, on_output, None, span), False)
            return self._concluded(span.ended(ExecutionResult(report)), overrides)

    async def _run_async(
        self,
        run: Callable[..., Any],
        leading: tuple[str, object],
        overrides: Overrides,
        on_output: Callable[[str], object] | None,
    ) -> ExecutionResult:
        from ._background import BackgroundRun

        background = BackgroundRun(self._session)
        relay = background.relay(on_output) if callable(on_output) else on_output

        async def result(span: RunSpan | None) -> ExecutionResult:
            arguments = (*leading, *self._prepare(overrides, relay, background.loop, span))
            return ExecutionResult(await background.execute(lambda: run(*arguments, is_claimed=True)))

        if not (leading[0] and is_tracing()):
            return self._concluded(await result(None), overrides)
        with self._span(run, leading[0], overrides) as span:
            return self._concluded(span.ended(await result(span)), overrides)

    def _span(self, run: Callable[..., Any], code_or_call: str, overrides: Overrides) -> RunSpan:
        from ._spans import RunSpan

        return RunSpan(code_or_call, run == self._session.resume, (overrides.config or self._config).trace_content)

    def _prepare(
        self,
        overrides: Overrides,
        on_output: Callable[[str], object] | None,
        loop: AbstractEventLoop | None,
        span: RunSpan | None = None,
    ) -> tuple[Settings | None, _Surroundings]:
        if on_output is not None and not callable(on_output):
            raise TypeError(f"on_output must be callable, not {type(on_output).__name__}")
        config = overrides.config or self._config
        settings = None if overrides.config is None else config._settings
        clock = None if config.clock is None else config._read_clock
        toolbox = self._toolbox_with(overrides.tools or None)
        return settings, (toolbox if span is None else span.around(toolbox), clock, on_output, loop, self._hooks)

    def _concluded(self, result: ExecutionResult, overrides: Overrides) -> ExecutionResult:
        # A failure clears nothing: a run that fails on its way back to the pending call stays paused as it was.
        if result.error is None:
            self._paused_with = NO_OVERRIDES
        elif result.pending:
            self._paused_with = overrides
        return result

    def _toolbox_with(self, tools: Tools | None) -> Toolbox:
        return self._toolbox if tools is None else pack(self._tools | wrap(tools))

    def cancel(self) -> None:
        """Stops the run in progress, from any thread. Its result has an `ExecutionCancelledError`."""
        self._session.cancel()

    def describe(self, *, tools: Tools | None = None, max_characters: int | None = None) -> str:
        """Text for a model's prompt: stubs of the tools, the modules, the limits and what is refused.

        To fit `max_characters`, it gives tools by name or counts them, and says how a script can find out more.
        """
        from ._describe import describe

        tools = self._tools | wrap(tools or {})
        return describe(tools, self._config, max_characters, self._mounts, self._describe_files())

    def _describe_files(self) -> str | None:
        from ._describe import files_in_memory

        return files_in_memory(sorted(self._session.file_paths())) if self._session.has_files() else None

    def validate(
        self, code: str, /, variables: Iterable[str] = (), *, tools: Tools | None = None, types: bool = False
    ) -> list[Problem]:
        """What is wrong with a script, as far as can be told without running it.

        `variables` and `tools` are those that `execute` will be given. The names of the variables are enough.

        With `types`, it also finds wrong keys, attributes and arguments, by the tools' annotations and the values of
        the variables, and leaves out what the script would catch. That needs the extra `types`.
        """
        from ._records import Problem
        from ._values.names import classes_of

        if isinstance(variables, str):
            raise TypeError("variables must be a mapping or a list of names, not str")
        toolbox = self._toolbox_with(tools)
        classes = [cls.__name__ for cls in classes_of(toolbox[1])]
        variables = variables if isinstance(variables, Mapping) else list(variables)
        found = self._session.validate(code, [*variables, *classes], toolbox)
        problems = [Problem(kind=kind, message=text, line=line, column=column) for kind, text, line, column in found]
        if not types:
            return problems
        from ._types import with_type_problems

        return with_type_problems(problems, self, code, variables, self._tools | wrap(tools or {}))

    def get_variable(self, name: str) -> Any:
        """A copy of a variable's value, or None if it is not set."""
        return self._session.get_variable(name)

    def state_keys(self) -> list[str]:
        """The names of the variables, sorted."""
        return self._session.state_keys()

    def accounted_bytes(self) -> int:
        """The memory that counts against `max_memory_bytes` now."""
        return self._session.accounted_bytes()

    def export_state(self, *, key: bytes | None = None) -> bytes:
        """A checkpoint of the variables, the files and a paused run. It has neither tools nor configuration.

        With a `key` of at least 16 bytes, it is signed with HMAC-SHA256.
        """
        return self._session.export_state(checked_key(key))

    def import_state(self, state: bytes | bytearray | memoryview, /, *, key: bytes | None = None) -> None:
        """Replaces all variables, files and any paused run, or raises `StateFormatError` and changes nothing.

        With a `key`, the checkpoint must have been signed with it. Without one, it must be unsigned.
        """
        self._session.import_state(checked_state(state), checked_key(key))
        self._paused_with = NO_OVERRIDES

    def fork(self) -> Self:
        """An independent copy, with the same tools and settings. A paused run is copied too."""
        copy = object.__new__(type(self))
        copy._config, copy._tools, copy._toolbox = self._config, self._tools, self._toolbox
        copy._hooks, copy._paused_with, copy._session = self._hooks, self._paused_with, self._session.fork()
        copy._converters, copy._mounts = self._converters, self._mounts
        if attributes := getattr(self, "__dict__", None):
            copy.__dict__.update(attributes)
        return copy

    __copy__ = fork

    def __getstate__(self) -> dict[str, Any]:
        approver, guard = self._hooks
        options: dict[str, Any]
        options = {"tools": self._tools, "config": self._config, "approver": approver, "tool_result_guard": guard}
        options["converters"] = self._converters
        if self._mounts is not None:
            options |= {"modules": dict(self._mounts.modules), "packages": self._mounts.packages}
        attributes = getattr(self, "__dict__", None)
        return {"options": options, "state": self.export_state(), "run": self._paused_with, "attributes": attributes}

    def __setstate__(self, pickled: dict[str, Any]) -> None:
        Interpreter.__init__(self, **pickled["options"])
        self.import_state(pickled["state"])
        self._paused_with = pickled["run"]
        if pickled["attributes"]:
            self.__dict__.update(pickled["attributes"])

    def _show_values(self) -> None:
        """From now on, the value of a trailing expression is given as the sandbox's repr of it, unless it is None."""
        self._session.show_values()

    def _stress_collector(self) -> None:
        """From now on, collects garbage at every allocation. For testing the engine."""
        self._session.stress_collector()
