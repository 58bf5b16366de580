"""The limits and settings of an interpreter."""

from __future__ import annotations

from ._native import AGENT_PRESET, SETTINGS, Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from datetime import datetime
    from typing import Any, NoReturn, Self

    _Rule = tuple[str, Callable[[Any], bool]]


class Config:
    """The limits and settings of an interpreter. It is immutable: use `replace` to get a changed copy."""

    # Not a dataclass, because importing that module would take longer than importing all the rest.

    max_operations: int
    """Loop turns, calls and the work inside builtins, in one run."""
    max_while_iterations: int | None
    """Turns of a `while` loop, each time it is entered."""
    max_memory_bytes: int
    """What the script keeps alive. Garbage does not count."""
    max_stdout_bytes: int
    """Standard output and standard error together, in one run."""
    truncate_output: bool
    """Whether to cut the middle out of output that passes `max_stdout_bytes`, in place of ending the run."""
    max_recursion_depth: int
    """Nested calls."""
    max_execution_time: float | None
    """Wall-clock seconds of one run, tools included."""
    max_int_bits: int
    """The size of an integer."""
    max_source_bytes: int
    """The size of a script."""
    max_sleep_seconds: float
    """Time spent sleeping, in one run."""
    max_tool_calls: int | None
    """Tool calls in one run."""
    max_concurrent_tools: int
    """Tool calls in progress at once. Others wait their turn."""
    strict: bool
    """Whether to refuse `getattr`, `vars`, `__class__` and the like, which can reach only sandbox objects."""
    import_files: bool
    """Whether scripts can import the `.py` files among their files."""
    clock: Callable[[], float | datetime] | None
    """Gives the current time, as seconds since 1970 or as an aware datetime."""
    timezone: str | None
    """The IANA name of the local time zone. The default is UTC."""
    random_seed: int | None
    """Fixes `random`, `uuid` and the order of sets of strings."""
    trace_content: bool
    """Whether OpenTelemetry's spans record code, arguments, results and the text of errors."""

    _settings: Settings

    def __init__(
        self,
        *,
        max_operations: int = 10_000_000,
        max_while_iterations: int | None = 100_000,
        max_memory_bytes: int = 128 * 1024 * 1024,
        max_stdout_bytes: int = 64 * 1024,
        truncate_output: bool = False,
        max_recursion_depth: int = 1000,
        max_execution_time: float | None = None,
        max_int_bits: int = 1_048_576,
        max_source_bytes: int = 1024 * 1024,
        max_sleep_seconds: float = 30.0,
        max_tool_calls: int | None = None,
        max_concurrent_tools: int = 10,
        strict: bool = True,
        import_files: bool = False,
        clock: Callable[[], float | datetime] | None = None,
        timezone: str | None = None,
        random_seed: int | None = None,
        trace_content: bool = False,
    ) -> None:
        values = {name: value for name, value in locals().items() if name != "self"}
        for name, value in values.items():
            expected, is_valid = _RULES[name]
            if not is_valid(value):
                raise ValueError(f"{name} must be {expected}, not {value!r}")
        self.__dict__.update(values)
        self.__dict__["_settings"] = Settings(self)

    @classmethod
    def agent(cls, **changes: Any) -> Self:
        """The settings for scripts that a model writes: what is harmless runs, and what is refused can be caught.

        It is not strict, has 200,000,000 operations, 1,000 tool calls and no separate cap on `while`, and truncates
        output.
        """
        return cls(**AGENT_PRESET | changes)

    def replace(self, **changes: Any) -> Self:
        """A copy with some settings changed."""
        return type(self)(**self.__getstate__() | changes)

    __replace__ = replace

    def __getstate__(self) -> dict[str, Any]:
        return {name: self.__dict__[name] for name in _RULES}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Config.__init__(self, **state)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"a Config cannot be changed; use config.replace({name}=...)")

    def __delattr__(self, name: str) -> NoReturn:
        self.__setattr__(name, None)

    def __eq__(self, other: object) -> bool:
        return self.__getstate__() == other.__getstate__() if isinstance(other, Config) else NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self.__getstate__().values()))

    def __repr__(self) -> str:
        changed = (
            f"{name}={value!r}" for name, value in self.__getstate__().items() if value != getattr(DEFAULT, name)
        )
        return f"Config({', '.join(changed)})"

    def _read_clock(self) -> int:
        """Nanoseconds since 1970."""
        reading = self.clock() if self.clock else None
        if isinstance(reading, int):
            return reading * 10**9
        if isinstance(reading, float):
            return round(reading * 10**6) * 1000
        from datetime import UTC, datetime, timedelta

        if not isinstance(reading, datetime) or reading.utcoffset() is None:
            raise TypeError(f"clock must return seconds since 1970 or an aware datetime, not {reading!r}")
        return (reading - datetime(1970, 1, 1, tzinfo=UTC)) // timedelta(microseconds=1) * 1000


def _is_integer(value: object) -> bool:
    return isinstance(value, int) and not isinstance(value, bool)


def is_number(value: object) -> bool:
    return _is_integer(value) or isinstance(value, float)


def _rule(sort: str, least: int, is_optional: bool) -> _Rule:
    whole: _Rule = f"an integer of at least {least}", lambda value: _is_integer(value) and value >= least
    rules: dict[str, _Rule] = {
        "count": whole,
        "bytes": whole,
        "seconds": ("a number of seconds that is not negative", lambda value: is_number(value) and value >= 0),
        "positive seconds": ("a positive number of seconds", lambda value: is_number(value) and value > 0),
        "flag": ("True or False", lambda value: isinstance(value, bool)),
        "zone": ("the IANA name of a time zone", lambda value: isinstance(value, str)),
        "seed": ("an integer from 0 to 2**64 - 1", lambda value: _is_integer(value) and 0 <= value < 2**64),
        "function": ("a callable", callable),
    }
    expected, is_valid = rules[sort]
    return (f"{expected} or None", lambda value: value is None or is_valid(value)) if is_optional else rules[sort]


# The engine's table has all but those that only the host's side reads.
_RULES = {name: _rule(sort, least, is_optional) for name, sort, least, is_optional, _, _ in SETTINGS}
_RULES["clock"] = _rule("function", 0, True)
_RULES["trace_content"] = _rule("flag", 0, False)

DEFAULT = Config()
