"""Close matches, and the differences between lists of lines."""

from _difflib_matcher import Match, SequenceMatcher

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Sequence
    from typing import Any

    # A tag, and the start and the end of a span of `a` and of `b`.
    type Opcode = tuple[str, int, int, int, int]

__all__ = [
    "get_close_matches", "ndiff", "restore", "SequenceMatcher", "Differ", "IS_CHARACTER_JUNK", "IS_LINE_JUNK",
    "context_diff", "unified_diff", "diff_bytes", "Match",
]  # fmt: skip


def get_close_matches(word: Sequence[Any], possibilities: Iterable[Any], n: int = 3, cutoff: float = 0.6) -> list[Any]:
    if not n > 0:
        raise ValueError(f"n must be > 0: {n!r}")
    if not 0.0 <= cutoff <= 1.0:
        raise ValueError(f"cutoff must be in [0.0, 1.0]: {cutoff!r}")
    matcher = SequenceMatcher(b=word)
    scored = []
    for candidate in possibilities:
        matcher.set_seq1(candidate)
        if matcher.real_quick_ratio() >= cutoff and matcher.quick_ratio() >= cutoff:
            score = matcher.ratio()
            if score >= cutoff:
                scored.append((score, candidate))
    return [candidate for _, candidate in sorted(scored, reverse=True)[:n]]


def IS_LINE_JUNK(line: str, pat: Callable[[str], object] | None = None) -> bool:
    return line.strip() in ("", "#") if pat is None else pat(line) is not None


def IS_CHARACTER_JUNK(ch: str, ws: str = " \t") -> bool:
    return ch in ws


# Lines are shown as an edit of one another only if they are more alike than this.
_SIMILAR = 0.74999
# How far from its own position a changed line looks for its original.
_REACH = 10


class Differ:
    """Writes a line-by-line delta, with hints under the characters that changed."""

    def __init__(
        self, linejunk: Callable[[str], object] | None = None, charjunk: Callable[[str], object] | None = None
    ) -> None:
        self.linejunk = linejunk
        self.charjunk = charjunk

    def compare(self, a: Sequence[str], b: Sequence[str]) -> Iterator[str]:
        for opcode in SequenceMatcher(self.linejunk, a, b).get_opcodes():
            yield from self._delta(a, b, opcode)

    def _delta(self, a: Sequence[str], b: Sequence[str], opcode: Opcode) -> list[str]:
        tag, i1, i2, j1, j2 = opcode
        old = [a[i] for i in range(i1, i2)]
        return _marked("  ", old) if tag == "equal" else self._changed(old, [b[j] for j in range(j1, j2)])

    def _changed(self, old: list[str], new: list[str]) -> list[str]:
        """Pairs each new line with the most similar old one nearby, if there is one."""
        delta: list[str] = []
        matcher = SequenceMatcher(self.charjunk)
        old_done = new_done = 0
        for j, line in enumerate(new):
            nearby = range(max(j - _REACH, old_done), min(j + _REACH + 1, len(old)))
            if not nearby:
                break
            matcher.set_seq2(line)
            best, original = _SIMILAR, None
            for i in nearby:
                matcher.set_seq1(old[i])
                if matcher.real_quick_ratio() > best and matcher.quick_ratio() > best and matcher.ratio() > best:
                    best, original = matcher.ratio(), i
            if original is not None:
                delta += _unrelated(old[old_done:original], new[new_done:j])
                matcher.set_seq1(old[original])
                delta += _edited(matcher)
                old_done, new_done = original + 1, j + 1
        return delta + _unrelated(old[old_done:], new[new_done:])


def _marked(mark: str, lines: Iterable[str]) -> list[str]:
    return [f"{mark}{line!s}" for line in lines]


def _unrelated(old: list[str], new: list[str]) -> list[str]:
    removed, added = _marked("- ", old), _marked("+ ", new)
    return added + removed if len(new) < len(old) else removed + added


def _edited(matcher: SequenceMatcher) -> list[str]:
    """The two lines that the matcher holds, each above its hints."""
    if matcher.a == matcher.b:
        return [f"  {matcher.a}"]
    delta = []
    symbols = {"replace": "^", "delete": "-", "insert": "+"}
    for mark, line in (("- ", matcher.a), ("+ ", matcher.b)):
        hints = ""
        for tag, i1, i2, j1, j2 in matcher.get_opcodes():
            span = line[i1:i2] if mark == "- " else line[j1:j2]
            if tag == "equal":
                # Tabs are kept so that the hints line up.
                hints += "".join([character if character.isspace() else " " for character in span])
            else:
                hints += symbols[tag] * len(span)
        delta.append(mark + line)
        if hints := hints.rstrip():
            delta.append(f"? {hints}\n")
    return delta


def ndiff(
    a: Sequence[str],
    b: Sequence[str],
    linejunk: Callable[[str], object] | None = None,
    charjunk: Callable[[str], object] | None = IS_CHARACTER_JUNK,
) -> Iterator[str]:
    return Differ(linejunk, charjunk).compare(a, b)


def restore(delta: Iterable[str], which: int) -> Iterator[str]:
    if int(which) not in (1, 2):
        raise ValueError(f"unknown delta choice (must be 1 or 2): {which!r}")
    marks = ("  ", "- " if int(which) == 1 else "+ ")
    for line in delta:
        if line[:2] in marks:
            yield line[2:]


def _check_types(a: Sequence[str], b: Sequence[str], *labels: str) -> None:
    for lines in (a, b):
        if lines and not isinstance(lines[0], str):
            raise TypeError(f"lines to compare must be str, not {type(lines[0]).__name__} ({lines[0]!r})")
    for lines in (a, b):
        if isinstance(lines, str):
            raise TypeError(f"input must be a sequence of strings, not {type(lines).__name__}")
    for label in labels:
        if not isinstance(label, str):
            raise TypeError(f"all arguments must be str, not: {label!r}")


def _file_header(mark: str, name: str, date: str, lineterm: str) -> str:
    return f"{mark} {name}\t{date}{lineterm}" if date else f"{mark} {name}{lineterm}"


def _unified_range(start: int, stop: int) -> str:
    return str(stop) if stop - start == 1 else f"{min(start + 1, stop)},{stop - start}"


def _context_range(start: int, stop: int) -> str:
    return str(stop) if stop - start <= 1 else f"{start + 1},{stop}"


def _unified_hunk(a: Sequence[str], b: Sequence[str], hunk: list[Opcode], lineterm: str) -> list[str]:
    (_, a_start, _, b_start, _), (_, _, a_stop, _, b_stop) = hunk[0], hunk[-1]
    lines = [f"@@ -{_unified_range(a_start, a_stop)} +{_unified_range(b_start, b_stop)} @@{lineterm}"]
    for tag, i1, i2, j1, j2 in hunk:
        lines += [(" " if tag == "equal" else "-") + line for line in a[i1:i2]]
        if tag != "equal":
            lines += ["+" + line for line in b[j1:j2]]
    return lines


def _context_hunk(a: Sequence[str], b: Sequence[str], hunk: list[Opcode], lineterm: str) -> list[str]:
    marks = {"equal": "  ", "replace": "! ", "delete": "- ", "insert": "+ "}
    old = [(tag, i1, i2) for tag, i1, i2, _, _ in hunk]
    new = [(tag, j1, j2) for tag, _, _, j1, j2 in hunk]
    lines = ["*" * 15 + lineterm]
    for rule, side, spans in (("*", a, old), ("-", b, new)):
        lines.append(f"{rule * 3} {_context_range(spans[0][1], spans[-1][2])} {rule * 4}{lineterm}")
        if any(tag != "equal" and start < stop for tag, start, stop in spans):
            lines += [marks[tag] + line for tag, start, stop in spans for line in side[start:stop]]
    return lines


def _diff(
    a: Sequence[str], b: Sequence[str], context: int, lineterm: str, headers: list[str], write: Callable[..., list[str]]
) -> list[str]:
    """The headers and then what `write` makes of each hunk, or nothing if there is no difference."""
    lines = []
    for hunk in SequenceMatcher(None, a, b).get_grouped_opcodes(context):
        lines += write(a, b, hunk, lineterm)
    return headers + lines if lines else []


def unified_diff(
    a: Sequence[str], b: Sequence[str], fromfile: str = "", tofile: str = "", fromfiledate: str = "",
    tofiledate: str = "", n: int = 3, lineterm: str = "\n",
) -> Iterator[str]:  # fmt: skip
    _check_types(a, b, fromfile, tofile, fromfiledate, tofiledate, lineterm)
    headers = [_file_header("---", fromfile, fromfiledate, lineterm), _file_header("+++", tofile, tofiledate, lineterm)]
    yield from _diff(a, b, n, lineterm, headers, _unified_hunk)


def context_diff(
    a: Sequence[str], b: Sequence[str], fromfile: str = "", tofile: str = "", fromfiledate: str = "",
    tofiledate: str = "", n: int = 3, lineterm: str = "\n",
) -> Iterator[str]:  # fmt: skip
    _check_types(a, b, fromfile, tofile, fromfiledate, tofiledate, lineterm)
    headers = [_file_header("***", fromfile, fromfiledate, lineterm), _file_header("---", tofile, tofiledate, lineterm)]
    yield from _diff(a, b, n, lineterm, headers, _context_hunk)


def _as_text(data: bytes) -> str:
    if not isinstance(data, (bytes, bytearray)):
        raise TypeError(f"all arguments must be bytes, not {type(data).__name__} ({data!r})")
    return data.decode("latin-1")


def diff_bytes(
    dfunc: Callable[..., Iterable[str]], a: Iterable[bytes], b: Iterable[bytes], fromfile: bytes = b"",
    tofile: bytes = b"", fromfiledate: bytes = b"", tofiledate: bytes = b"", n: int = 3, lineterm: bytes = b"\n",
) -> Iterator[bytes]:  # fmt: skip
    old, new = list(map(_as_text, a)), list(map(_as_text, b))
    for line in dfunc(old, new, *map(_as_text, (fromfile, tofile, fromfiledate, tofiledate)), n, _as_text(lineterm)):
        yield line.encode("latin-1")
