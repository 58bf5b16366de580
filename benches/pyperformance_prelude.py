"""What stands for `pyperf`, and for the files of a benchmark, on both engines. `pyperformance.py` puts it first."""

import hashlib as _hashlib
import io as _io
import time as _time
from types import SimpleNamespace as _Namespace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    # The runner sets these: the benchmark's data files by name, and its command line.
    DATA_FILES: dict[str, bytes]
    OPTIONS: dict[str, object]

REGISTERED: "dict[str, Callable[[int], float]]" = {}
_results: "list[object] | None" = None


def _clock() -> float:
    """It stands still while results are checked, so that no time is among them."""
    return _time.perf_counter() if _results is None else 0.0


def note_result(value: object) -> None:
    if _results is not None:
        _results.append(_summary(value, 0))


def _summary(value: "Any", depth: int) -> object:
    if value is None or type(value) in (bool, str, bytes, bytearray, float):
        return value
    if isinstance(value, int):
        return hex(value)
    if type(value).__name__ in ("Decimal", "Fraction"):
        return str(value)
    if type(value).__name__ == "StringIO":
        return None if value.closed else value.getvalue()
    if depth < 4 and isinstance(value, list | tuple):
        return [_summary(item, depth + 1) for item in value[:1000]]
    if depth < 4 and isinstance(value, dict):
        return [_summary(item, depth + 1) for item in list(value.values())[:1000]]
    is_own = type(value).__module__ == "__main__" and not isinstance(value, type) and hasattr(value, "__dict__")
    return _summary(vars(value), depth + 1) if is_own and depth < 4 else None


def check(name: str) -> str:
    """A digest of what one loop of the benchmark returns, and of its function's variables at its end."""
    global _results
    _results = []
    REGISTERED[name](1)
    digest, _results = _hashlib.sha256(repr(_results).encode()).hexdigest(), None
    return digest


class _Runner:
    def __init__(self, **_: object) -> None:
        self.metadata: dict[str, object] = {}
        self.argparser = self
        self._options = _Namespace()

    def add_argument(self, *names: str, default: object = None, **_: object) -> None:
        setattr(self._options, names[-1].lstrip("-").replace("-", "_"), default)

    def parse_args(self) -> "Any":
        vars(self._options).update(OPTIONS)  # noqa: F821
        return self._options

    def bench_time_func(self, name: str, function: "Any", *arguments: object, **_: object) -> None:
        REGISTERED[name] = lambda loops: function(loops, *arguments)

    def bench_func(self, name: str, function: "Any", *arguments: object, **_: object) -> None:
        def timed(loops: int) -> float:
            start = _clock()
            for _ in range(loops):
                result = function(*arguments)
            seconds = _clock() - start
            note_result(result)
            return seconds

        REGISTERED[name] = timed

    def bench_async_func(self, name: str, function: "Any", *arguments: object, **_: object) -> None:
        import asyncio

        self.bench_func(name, lambda: asyncio.run(function(*arguments)))


def open(path: object, mode: str = "r", encoding: "str | None" = None) -> "Any":
    content = DATA_FILES[str(path).rpartition("/")[2]]  # noqa: F821
    return _io.BytesIO(content) if "b" in mode else _io.StringIO(content.decode(encoding or "utf-8"))


__file__ = "run_benchmark.py"
os = _Namespace(path=_Namespace(join=lambda *parts: "/".join(parts), dirname=lambda _: "."))
pyperf = _Namespace(Runner=_Runner, perf_counter=_clock)
