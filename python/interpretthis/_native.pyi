from asyncio import AbstractEventLoop
from collections.abc import Callable
from typing import Any, Self, TypeAlias, final

from ._config import Config
from ._errors import InterpretThisError
from ._records import ToolRequest
from ._tool import Toolbox

__all__ = ["STATE_FORMAT_VERSION", "CallLog", "Session", "Settings", "ToolTable", "__version__"]

STATE_FORMAT_VERSION: int
__version__: str

# The approver, and the guard of results.
_Hooks: TypeAlias = tuple[Callable[[ToolRequest], object] | None, Callable[[ToolRequest, Any], object] | None]
# The tools, the clock, the callback for output, the caller's event loop, and the hooks.
_Surroundings: TypeAlias = tuple[
    Toolbox, Callable[[], int] | None, Callable[[str], object] | None, AbstractEventLoop | None, _Hooks
]
# None for an approval, or else whether the call returns, and its result or exception.
_Decision: TypeAlias = tuple[bool, object] | None
# Standard output and error, the value, the error, whether a tool finished the run, the calls, and the usage.
_Report: TypeAlias = tuple[str, str, Any, InterpretThisError | None, bool, CallLog | None, tuple[int, int, float]]

@final
class Settings:
    def __new__(cls, config: Config) -> Self: ...
    def modules(self) -> list[str]: ...

@final
class ToolTable:
    def __new__(cls, entries: list[tuple[str, bool, bool, bool, bool]]) -> Self: ...

@final
class CallLog:
    def entries(
        self,
    ) -> list[tuple[str, tuple[tuple[Any, ...], dict[str, Any]] | None, float, bool | None, BaseException | None]]: ...

@final
class Session:
    def __new__(cls, settings: Settings) -> Self: ...
    def claim(self) -> None: ...
    def release(self) -> None: ...
    def cancel(self) -> None: ...
    def mark_done(self, ticket: int) -> None: ...
    def execute(
        self,
        code: str,
        variables: dict[str, Any] | None,
        settings: Settings | None,
        surroundings: _Surroundings,
        is_claimed: bool,
    ) -> _Report: ...
    def resume(
        self,
        call_id: str,
        decision: _Decision,
        settings: Settings | None,
        surroundings: _Surroundings,
        is_claimed: bool,
    ) -> _Report: ...
    def pending(self) -> ToolRequest | None: ...
    def abandon(self) -> None: ...
    def fork(self) -> Session: ...
    def show_values(self) -> None: ...
    def get_variable(self, name: str) -> Any: ...
    def state_keys(self) -> list[str]: ...
    def accounted_bytes(self) -> int: ...
    def export_state(self, key: bytes | None) -> bytes: ...
    def import_state(self, state: bytes, key: bytes | None) -> None: ...
    def validate(self, code: str, variables: list[str], toolbox: Toolbox) -> list[tuple[Any, str, int, int]]: ...
    def stress_collector(self) -> None: ...
