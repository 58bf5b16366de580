"""What only packages see in `inspect`."""

from collections import namedtuple

import _sandbox
from _frames import at_depth

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "CO_ASYNC_GENERATOR", "CO_COROUTINE", "CO_GENERATOR", "CO_ITERABLE_COROUTINE", "CO_NESTED", "CO_NEWLOCALS",
    "CO_OPTIMIZED", "CO_VARARGS", "CO_VARKEYWORDS", "FrameInfo", "Traceback", "currentframe", "getattr_static",
    "getframeinfo", "getouterframes", "stack",
]  # fmt: skip

CO_OPTIMIZED, CO_NEWLOCALS, CO_VARARGS, CO_VARKEYWORDS, CO_NESTED, CO_GENERATOR = 1, 2, 4, 8, 0x10, 0x20
CO_COROUTINE, CO_ITERABLE_COROUTINE, CO_ASYNC_GENERATOR = 0x80, 0x100, 0x200

Traceback = namedtuple("Traceback", "filename lineno function code_context index", module="inspect")
FrameInfo = namedtuple("FrameInfo", "frame filename lineno function code_context index", module="inspect")


def currentframe() -> Any:
    return at_depth(0)


def getframeinfo(frame: Any, context: int = 1) -> Any:
    """There is one line of context at most."""
    filename, line, name, text = _sandbox.traceback_entries(getattr(frame, "_entry", frame))[0]
    return Traceback(filename, line, name, *(([text + "\n"], 0) if text and context > 0 else (None, None)))


def getouterframes(frame: Any, context: int = 1) -> list[Any]:
    frames = []
    while frame is not None:
        frames.append(FrameInfo(frame, *getframeinfo(frame, context)))
        frame = frame.f_back
    return frames


def stack(context: int = 1) -> list[Any]:
    return getouterframes(at_depth(0), context)


def _of_class(cls: type, name: str) -> list[Any]:
    return [base.__dict__[name] for base in cls.__mro__ if name in base.__dict__][:1]


def getattr_static(obj: Any, attr: str, *default: Any) -> Any:
    """An attribute as it is stored, without any descriptor's or hook's say."""
    inherited = _of_class(type(obj), attr)
    if isinstance(obj, type):
        found = _of_class(obj, attr) + inherited
    else:
        own = obj.__dict__ if type(obj) is type(_sandbox) else _sandbox.instance_state(obj)
        wins = inherited and hasattr(type(inherited[0]), "__set__")
        found = [own[attr]] if attr in own and not wins else inherited
    if not found and not default:
        raise AttributeError(attr)
    return [*found, *default][0]
