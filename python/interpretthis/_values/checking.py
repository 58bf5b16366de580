"""What the checks of arguments have in common. A check gives the value for the tool, or raises `Mismatch`."""

from collections.abc import Callable
from typing import Any

from .leaving import Tagged, untagged


class Mismatch(TypeError):
    def __init__(self, reason: str, path: str = "") -> None:
        super().__init__(reason)
        self.path = path

    def within(self, step: str) -> "Mismatch":
        return Mismatch(str(self), step + self.path)


class Walk:
    """The checking of one argument."""

    def __init__(self, has_tags: bool) -> None:
        self.has_tags = has_tags
        # What each union made of each value. Without it, unions inside unions would take exponential time.
        self.choices: dict[tuple[int, int], tuple[object, object]] = {}
        self._plain: dict[int, Any] = {}

    def plain(self, value: Any) -> Any:
        return untagged(value, self._plain) if self.has_tags else value


Check = Callable[[Any, Walk], Any]


def anything(value: Any, walk: Walk) -> Any:
    return walk.plain(value)


def brief(value: object) -> str:
    """For a message. Only what a script can have written is shown, since a handle's object is the host's."""
    if isinstance(value, Tagged):
        return value.class_name
    if value is None:
        return "None"
    is_short = type(value) in (bool, float) or (type(value) is int and value.bit_length() < 64)
    is_short |= type(value) is str and len(value) <= 40
    return f"{type(value).__name__} {value!r}" if is_short else type(value).__name__


def expected(what: str, value: object) -> Mismatch:
    return Mismatch(f"expected {what}, not {brief(value)}")


def at(step: Callable[[], str], check: Check, value: Any, walk: Walk) -> Any:
    try:
        return check(value, walk)
    except Mismatch as mismatch:
        raise mismatch.within(step()) from None


def step_to(key: object) -> str:
    return f"[{key!r}]" if type(key) in (str, int) else f"[<{brief(key)}>]"


def built(name: str, build: Callable[[], Any]) -> Any:
    """Runs the host's own validation, whose complaint is meant for whoever gave the value."""
    try:
        return build()
    except (TypeError, ValueError, AssertionError, ArithmeticError) as error:
        if not hasattr(error, "errors") or not type(error).__module__.startswith("pydantic"):
            raise Mismatch(f"this is not a valid {name}: {error}") from None
        first = error.errors(include_url=False, include_input=False)[0]
        raise Mismatch(f"this is not a valid {name}: {first['msg']}", "".join(map(step_to, first["loc"]))) from None
