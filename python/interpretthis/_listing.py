"""The part of a description that tells of the tools, in as much detail as fits."""

from collections.abc import Callable, Iterator

from ._stubs import class_stub, tool_stubs
from ._tool import Tool
from ._values.names import classes_of

_HEADING = "## Tools"
_DEFINED = "These functions are already defined. Call them as plain functions. Their exceptions can be caught."
_CLASSES = "So are the classes. A tool also takes a dict for a record, and a value for a member of an Enum."
_WAYS_TO_FIND = {
    "search_tools": 'To find a tool, run `print(search_tools("some words"))`.',
    "help": "`help(tool)` prints its signature and result, `help(namespace)` lists one, and `help()` lists all.",
}
_UNGROUPED = "(no namespace)"


def listing(tools: dict[str, Tool], room: int | None) -> list[str]:
    """Paragraphs that take at most `room` characters, each with the blank line after it, if anything can.

    Stubs come first while they fit. The rest of the tools go by name, or else are counted by namespace.
    """
    listed = [name for name, tool in tools.items() if tool.listed]
    groups = list(_by_namespace(listed))

    def fits(paragraphs: list[str]) -> bool:
        return room is None or size(paragraphs) <= room

    def with_stubs(count: int) -> list[str]:
        return _paragraphs(tools, listed[:count], listed[count:], len(groups), len(groups))

    def with_names(count: int) -> list[str]:
        return _paragraphs(tools, [], listed, count, len(groups))

    def with_counts(count: int) -> list[str]:
        return _paragraphs(tools, [], listed, 0, count)

    if not tools:
        return []
    # No stub is shorter than this, so that a long list is not written out only to be measured.
    most_stubs = len(listed) if room is None else min(len(listed), room // len("def a(): ..."))
    for write, most in (with_stubs, most_stubs), (with_names, len(groups)), (with_counts, len(groups)):
        if write is with_stubs and most == len(listed) and fits(whole := write(most)):
            return whole
        if fits(write(0)):
            return write(_most(most, lambda count: fits(write(count))))  # noqa: B023
    return with_counts(0)


def size(paragraphs: list[str]) -> int:
    return sum(len(paragraph) + 2 for paragraph in paragraphs)


def _most(limit: int, holds: Callable[[int], bool]) -> int:
    """A greatest count up to `limit` for which it holds. It holds for 0."""
    low, high = 0, limit
    while low < high:
        middle = min((low + high + 1) // 2, 2 * low + 8)
        low, high = (middle, high) if holds(middle) else (low, middle - 1)
    return low


def _by_namespace(names: list[str]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for name in names:
        namespace, _, member = name.rpartition(".")
        groups.setdefault(namespace or _UNGROUPED, []).append(member)
    return groups


def _paragraphs(tools: dict[str, Tool], in_full: list[str], others: list[str], named: int, counted: int) -> list[str]:
    """Of the namespaces of `others`, the `named` smallest have their names, and the first `counted` have a line."""
    paragraphs = [_HEADING, *_in_full({name: tools[name] for name in in_full})]
    groups = _by_namespace(others)
    smallest = set(sorted(groups, key=lambda namespace: len(groups[namespace]))[:named])
    shown = dict(list(groups.items())[:counted])
    if shown:
        lines = [
            f"- {namespace}: {', '.join(members) if namespace in smallest else _count(len(members))}"
            for namespace, members in shown.items()
        ]
        lead = "These tools are defined too" if in_full else "These tools are already defined"
        paragraphs.append("\n".join([f"{lead}, by namespace:", *lines]))
    if unshown := len(tools) - len(in_full) - sum(map(len, shown.values())):
        paragraphs.append(f"Not shown here: {_count(unshown)}.")
    return paragraphs + [_finding(tools)] * (len(in_full) < len(tools))


def _finding(tools: dict[str, Tool]) -> str:
    """The host's own tools may have taken the name of either helper."""
    taken = {name.partition(".")[0] for name in tools}
    ways = [text for helper, text in _WAYS_TO_FIND.items() if helper not in taken]
    return " ".join([*ways, "Any tool can be called without an import."])


def _in_full(tools: dict[str, Tool]) -> Iterator[str]:
    if not tools:
        return
    yield _DEFINED
    if classes := classes_of(tools.values()):
        yield _CLASSES
    yield "```python\n" + "\n\n".join([*map(class_stub, classes), *tool_stubs(tools)]) + "\n```"
    if parallel := [name for name, tool in tools.items() if tool.parallelizable]:
        yield f"Calls of {', '.join(parallel)} overlap by themselves, in a plain loop or comprehension."


def _count(tools: int) -> str:
    return f"{tools:,} tool{'s' * (tools != 1)}"
