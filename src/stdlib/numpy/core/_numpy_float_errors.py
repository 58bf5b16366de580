"""What happens on a division by zero, an overflow, an underflow or an invalid operation."""

from _numpy import mind_underflow
from _numpy_support import warn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["errstate", "geterr", "geterrcall", "seterr", "seterrcall"]

# In the order of their bits.
_WORDS = {"divide": "divide by zero", "over": "overflow", "under": "underflow", "invalid": "invalid value"}
_MODES = ("ignore", "warn", "raise", "call", "print", "log")

_modes = {"divide": "warn", "over": "warn", "under": "ignore", "invalid": "warn"}
_handler: Any = None


def _saved_state() -> tuple[dict[str, str], Any]:
    return dict(_modes), _handler


def _restore_state(state: tuple[dict[str, str], Any]) -> None:
    seterr(**state[0])
    seterrcall(state[1])


def geterr() -> dict[str, str]:
    return dict(_modes)


def seterr(
    all: str | None = None,
    divide: str | None = None,
    over: str | None = None,
    under: str | None = None,
    invalid: str | None = None,
) -> dict[str, str]:
    before = dict(_modes)
    for mode in (all, divide, over, under, invalid):
        if mode is not None and mode not in _MODES:
            raise ValueError(f"invalid error mode {mode!r}")
    for name, mode in zip(_WORDS, (divide, over, under, invalid), strict=True):
        _modes[name] = mode or all or before[name]
    mind_underflow(_modes["under"] != "ignore")
    return before


def geterrcall() -> Any:
    return _handler


def seterrcall(func: Any) -> Any:
    global _handler
    if func is not None and not callable(func) and not callable(getattr(func, "write", None)):
        raise TypeError("python object must be callable or have a callable write method")
    before, _handler = _handler, func
    return before


def report(faults: int, operation: str) -> None:
    for bit, (name, words) in enumerate(_WORDS.items()):
        mode = _modes[name]
        if mode == "ignore" or not faults >> bit & 1:
            continue
        message = f"{words} encountered in {operation}"
        if mode == "warn":
            warn(message)
        elif mode == "raise":
            raise FloatingPointError(message)
        elif mode == "print":
            import sys

            print(f"Warning: {message}", file=sys.stderr)
        elif _handler is None:
            raise NameError(f"python callback specified for {words} (in {operation}) but no function found.")
        elif mode == "call":
            _handler(words, faults)
        else:
            _handler.write(f"Warning: {message}\n")


class errstate:
    """Sets the modes for a `with` block, or for each call of a function that it decorates."""

    _before: tuple[dict[str, str], Any] | None = None

    def __init__(self, **changes: Any) -> None:
        for name in changes:
            if name not in _WORDS and name not in ("all", "call"):
                raise TypeError(f"errstate.__init__() got an unexpected keyword argument {name!r}")
        self._changes = changes

    def __enter__(self) -> None:
        if self._before is not None:
            raise TypeError("Cannot enter `np.errstate` twice.")
        self._before, changes = _saved_state(), dict(self._changes)
        seterrcall(changes.pop("call", _handler))
        seterr(**changes)

    def __exit__(self, *failure: object) -> None:
        if self._before is not None:
            _restore_state(self._before)

    def __call__(self, function: Any) -> Any:
        from functools import wraps

        changes = self._changes

        @wraps(function)
        def with_modes(*arguments: Any, **keywords: Any) -> Any:
            with errstate(**changes):
                return function(*arguments, **keywords)

        return with_modes
