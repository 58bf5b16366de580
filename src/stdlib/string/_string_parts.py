"""`_string`, by which packages write formatters of their own."""

from string import Formatter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["formatter_field_name_split", "formatter_parser"]


def formatter_parser(text: str, /) -> Any:
    return Formatter().parse(text)


def formatter_field_name_split(name: str, /) -> Any:
    """The first part, and then each step with whether it is an attribute."""
    import re

    first, *steps = re.findall(r"^[^.[]*|\.[^.[]*|\[[^]]*\]|.+", name, re.DOTALL)
    rest: list[tuple[bool, Any]] = []
    for step in steps:
        if step[0] != "." and (step[0], step[-1]) != ("[", "]") or step in (".", "[]"):
            raise ValueError(f"Invalid field in format string: {name!r}")
        rest.append((True, step[1:]) if step[0] == "." else (False, _key(step[1:-1])))
    return _key(first), iter(rest)


def _key(text: str) -> Any:
    return int(text) if text.isdecimal() else text
