"""Follows the tools' results into the script's own functions, and out of them.

The checker takes whatever has no annotation for unknown. So it is first given the script with a class that nothing
fits in each gap. Its complaints then tell which types are passed and returned, and those go into the gaps.
"""

import re
from collections.abc import Callable

from .._native import Outline
from .checker import Diagnostic
from .stubs import Stubs

_FOUND = re.compile(r"xpected `_Gap(\d+)`, found `(.*)`")
_NESTED = re.compile(r"((?:list\[)*)(\w+)\]*(?: \| None)?")

Check = Callable[[str, str], list[Diagnostic]]


def diagnose_through_functions(check: Check, outline: Outline, stubs: Stubs) -> list[Diagnostic]:
    if not outline.gaps:
        return check(outline.masked, stubs.text())
    probes = {number: f"_Gap{number}" for number in range(len(outline.gaps))}
    declarations = "".join(f"class {name}: ...\n" for name in probes.values())
    found: dict[int, set[str]] = {}
    for each in check(_Filled(outline, probes).text, stubs.text() + declarations):
        if (match := _FOUND.search(each.message)) and match[2] != "None":
            found.setdefault(int(match[1]), set()).add(match[2].removesuffix(" | None"))
    annotations = {number: text for number in found if (text := _agreed(number, found, stubs, set()))}
    filled = _Filled(outline, annotations)
    return [filled.in_the_script(each) for each in check(filled.text, stubs.text())]


def _agreed(number: int, found: dict[int, set[str]], stubs: Stubs, seen: set[int]) -> str | None:
    """The one type of the host's that is found at a gap, if there is just one."""
    texts = list(found.get(number, ()))
    if len(texts) != 1 or number in seen or not (match := _NESTED.fullmatch(texts[0])):
        return None
    lists, name = match[1], match[2]
    if name.startswith("_Gap"):
        inner = _agreed(int(name.removeprefix("_Gap")), found, stubs, seen | {number})
    else:
        inner = name if name in stubs.keys or name in stubs.attributes else None
    return inner and lists + inner + "]" * lists.count("[")


class _Filled:
    """The script with annotations in some of its gaps."""

    def __init__(self, outline: Outline, annotations: dict[int, str]) -> None:
        lines, gaps = outline.masked.split("\n"), outline.gaps
        # The column and the length of each addition, by its line and in order.
        self._additions: dict[int, list[tuple[int, int]]] = {}
        for number in sorted(annotations, reverse=True):
            (line, column), is_result = gaps[number]
            addition = f"{' ->' if is_result else ':'} {annotations[number]}"
            lines[line - 1] = lines[line - 1][: column - 1] + addition + lines[line - 1][column - 1 :]
            self._additions.setdefault(line, []).insert(0, (column, len(addition)))
        self.text = "\n".join(lines)

    def in_the_script(self, diagnostic: Diagnostic) -> Diagnostic:
        column = diagnostic.column
        for start, length in self._additions.get(diagnostic.line, ()):
            column -= length * (column > start)
        return diagnostic._replace(column=column)
