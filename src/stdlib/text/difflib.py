"""Similarity of sequences, and the differences between them."""

from collections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Sequence
    from typing import Any

    type Opcode = tuple[str, int, int, int, int]

__all__ = [
    "get_close_matches", "ndiff", "restore", "SequenceMatcher", "Differ", "IS_CHARACTER_JUNK", "IS_LINE_JUNK",
    "context_diff", "unified_diff", "diff_bytes", "Match",
]  # fmt: skip

Match = namedtuple("Match", "a b size", module="difflib")


class SequenceMatcher:
    """Compares two sequences by their longest common run, then what lies on either side of it."""

    def __init__(
        self,
        isjunk: Callable[[Any], object] | None = None,
        a: Sequence[Any] = "",
        b: Sequence[Any] = "",
        autojunk: bool = True,
    ) -> None:
        self.isjunk = isjunk
        self.autojunk = autojunk
        self.a: Any = None
        self.b: Any = None
        self.matching_blocks: list[Match] | None = None
        self.opcodes: list[Opcode] | None = None
        self.set_seqs(a, b)

    def __class_getitem__(cls, item: object) -> object:
        import _sandbox  # type: ignore[import-not-found]

        return _sandbox.TYPES["GenericAlias"](cls, item)

    def set_seqs(self, a: Sequence[Any], b: Sequence[Any]) -> None:
        self.set_seq1(a)
        self.set_seq2(b)

    def set_seq1(self, a: Sequence[Any]) -> None:
        if a is not self.a:
            self.a = a
            self.matching_blocks = self.opcodes = None

    def set_seq2(self, b: Sequence[Any]) -> None:
        if b is self.b:
            return
        self.b = b
        self.matching_blocks = self.opcodes = None
        places: dict[Any, list[int]] = {}
        for index, item in enumerate(b):
            places.setdefault(item, []).append(index)
        self._counts = dict(zip(places, map(len, places.values()), strict=True))
        self.bjunk = set(filter(self.isjunk, places)) if self.isjunk else set()
        self.bpopular = set()
        if self.autojunk and len(b) >= 200:
            most = len(b) // 100 + 1
            self.bpopular = {item for item, count in self._counts.items() if count > most} - self.bjunk
        for item in self.bjunk | self.bpopular:
            del places[item]
        self.b2j = places

    def find_longest_match(self, alo: int = 0, ahi: int | None = None, blo: int = 0, bhi: int | None = None) -> Match:
        a, b, junk, places = self.a, self.b, self.bjunk, self.b2j
        ahi = len(a) if ahi is None else ahi
        bhi = len(b) if bhi is None else bhi
        left, right, size = alo, blo, 0
        # The length of the common run that ends just before each index of `b`, for the previous item of `a`.
        runs: dict[int, int] = {}
        for i in range(alo, ahi):
            longer = {}
            for j in places.get(a[i], ()):
                if j >= bhi:
                    break
                if j >= blo:
                    longer[j + 1] = length = runs[j] + 1 if j in runs else 1
                    if length > size:
                        left, right, size = i + 1 - length, j + 1 - length, length
            runs = longer
        # Popular items and junk start no match but extend one, in that order.
        for over_junk in (False, True) if junk else (False,):
            while left > alo and right > blo and (b[right - 1] in junk) is over_junk and a[left - 1] == b[right - 1]:
                left, right, size = left - 1, right - 1, size + 1
            while (
                left + size < ahi
                and right + size < bhi
                and (b[right + size] in junk) is over_junk
                and a[left + size] == b[right + size]
            ):
                size += 1
        return Match(left, right, size)

    def get_matching_blocks(self) -> list[Match]:
        if self.matching_blocks is None:
            found = []
            regions = [(0, len(self.a), 0, len(self.b))]
            for alo, ahi, blo, bhi in regions:
                i, j, size = self.find_longest_match(alo, ahi, blo, bhi)
                if size:
                    found.append(Match(i, j, size))
                    if alo < i and blo < j:
                        regions.append((alo, i, blo, j))
                    if i + size < ahi and j + size < bhi:
                        regions.append((i + size, ahi, j + size, bhi))
            blocks: list[Match] = []
            ends = None
            for block in sorted(found):
                i, j, size = block
                if (i, j) == ends:
                    previous = blocks.pop()
                    block = Match(previous.a, previous.b, previous.size + size)
                blocks.append(block)
                ends = (i + size, j + size)
            self.matching_blocks = [*blocks, Match(len(self.a), len(self.b), 0)]
        return self.matching_blocks

    def get_opcodes(self) -> list[Opcode]:
        if self.opcodes is None:
            steps = []
            a_done = b_done = 0
            for i, j, size in self.get_matching_blocks():
                if a_done < i or b_done < j:
                    tag = "insert" if a_done == i else "delete" if b_done == j else "replace"
                    steps.append((tag, a_done, i, b_done, j))
                a_done, b_done = i + size, j + size
                if size:
                    steps.append(("equal", i, a_done, j, b_done))
            self.opcodes = steps
        return self.opcodes

    def get_grouped_opcodes(self, n: int = 3) -> Iterator[list[Opcode]]:
        steps = self.get_opcodes()
        group: list[Opcode] = []
        for index, step in enumerate(steps):
            tag, i1, i2, j1, j2 = step
            is_last = index == len(steps) - 1
            if tag != "equal" or (group and not is_last and i2 - i1 <= 2 * n):
                group.append(step)
                continue
            context = min(n, i2 - i1)
            if group:
                yield [*group, (tag, i1, i1 + context, j1, j1 + context)]
            group = [] if is_last else [(tag, i2 - context, i2, j2 - context, j2)]
        if group:
            yield group

    def ratio(self) -> float:
        return self._share(sum([block[2] for block in self.get_matching_blocks()]))

    def quick_ratio(self) -> float:
        unused = self._counts.copy()
        common = 0
        for item in self.a:
            if unused.get(item):
                unused[item] -= 1
                common += 1
        return self._share(common)

    def real_quick_ratio(self) -> float:
        return self._share(min(len(self.a), len(self.b)))

    def _share(self, matched: int) -> float:
        total = len(self.a) + len(self.b)
        return 2.0 * matched / total if total else 1.0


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
        for tag, i1, i2, j1, j2 in SequenceMatcher(self.linejunk, a, b).get_opcodes():
            old = [a[i] for i in range(i1, i2)]
            if tag == "equal":
                yield from _marked("  ", old)
            else:
                yield from self._changed(old, [b[j] for j in range(j1, j2)])

    def _changed(self, old: list[str], new: list[str]) -> Iterator[str]:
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
                yield from _unrelated(old[old_done:original], new[new_done:j])
                matcher.set_seq1(old[original])
                yield from _edited(matcher)
                old_done, new_done = original + 1, j + 1
        yield from _unrelated(old[old_done:], new[new_done:])


def _marked(mark: str, lines: Iterable[str]) -> list[str]:
    return [f"{mark}{line!s}" for line in lines]


def _unrelated(old: list[str], new: list[str]) -> list[str]:
    removed, added = _marked("- ", old), _marked("+ ", new)
    return added + removed if len(new) < len(old) else removed + added


def _edited(matcher: SequenceMatcher) -> Iterator[str]:
    """The two lines that the matcher holds, each above its hints."""
    if matcher.a == matcher.b:
        yield f"  {matcher.a}"
        return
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
        yield mark + line
        if hints := hints.rstrip():
            yield f"? {hints}\n"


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
    kept = ("  ", "- " if int(which) == 1 else "+ ")
    for line in delta:
        if line[:2] in kept:
            yield line[2:]


def _hunks(a: Sequence[str], b: Sequence[str], context: int, labels: tuple[str, ...]) -> list[list[Opcode]]:
    for lines in (a, b):
        if lines and not isinstance(lines[0], str):
            raise TypeError(f"lines to compare must be str, not {type(lines[0]).__name__} ({lines[0]!r})")
    for lines in (a, b):
        if isinstance(lines, str):
            raise TypeError(f"input must be a sequence of strings, not {type(lines).__name__}")
    for label in labels:
        if not isinstance(label, str):
            raise TypeError(f"all arguments must be str, not: {label!r}")
    return list(SequenceMatcher(None, a, b).get_grouped_opcodes(context))


def _file_header(mark: str, name: str, date: str, lineterm: str) -> str:
    return f"{mark} {name}\t{date}{lineterm}" if date else f"{mark} {name}{lineterm}"


def _unified_range(start: int, stop: int) -> str:
    return str(stop) if stop - start == 1 else f"{min(start + 1, stop)},{stop - start}"


def _context_range(start: int, stop: int) -> str:
    return str(stop) if stop - start <= 1 else f"{start + 1},{stop}"


def unified_diff(
    a: Sequence[str], b: Sequence[str], fromfile: str = "", tofile: str = "", fromfiledate: str = "",
    tofiledate: str = "", n: int = 3, lineterm: str = "\n",
) -> Iterator[str]:  # fmt: skip
    hunks = _hunks(a, b, n, (fromfile, tofile, fromfiledate, tofiledate, lineterm))
    if hunks:
        yield _file_header("---", fromfile, fromfiledate, lineterm)
        yield _file_header("+++", tofile, tofiledate, lineterm)
    for hunk in hunks:
        yield f"@@ -{_unified_range(hunk[0][1], hunk[-1][2])} +{_unified_range(hunk[0][3], hunk[-1][4])} @@{lineterm}"
        for tag, i1, i2, j1, j2 in hunk:
            for line in a[i1:i2]:
                yield (" " if tag == "equal" else "-") + line
            if tag != "equal":
                for line in b[j1:j2]:
                    yield "+" + line


def context_diff(
    a: Sequence[str], b: Sequence[str], fromfile: str = "", tofile: str = "", fromfiledate: str = "",
    tofiledate: str = "", n: int = 3, lineterm: str = "\n",
) -> Iterator[str]:  # fmt: skip
    marks = {"equal": "  ", "replace": "! ", "delete": "- ", "insert": "+ "}
    hunks = _hunks(a, b, n, (fromfile, tofile, fromfiledate, tofiledate, lineterm))
    if hunks:
        yield _file_header("***", fromfile, fromfiledate, lineterm)
        yield _file_header("---", tofile, tofiledate, lineterm)
    for hunk in hunks:
        yield "*" * 15 + lineterm
        old = [(tag, i1, i2) for tag, i1, i2, _, _ in hunk]
        new = [(tag, j1, j2) for tag, _, _, j1, j2 in hunk]
        for rule, lines, spans in (("*", a, old), ("-", b, new)):
            yield f"{rule * 3} {_context_range(spans[0][1], spans[-1][2])} {rule * 4}{lineterm}"
            if any(tag != "equal" and start < stop for tag, start, stop in spans):
                for tag, start, stop in spans:
                    for line in lines[start:stop]:
                        yield marks[tag] + line


def diff_bytes(
    dfunc: Callable[..., Iterable[str]], a: Iterable[bytes], b: Iterable[bytes], fromfile: bytes = b"",
    tofile: bytes = b"", fromfiledate: bytes = b"", tofiledate: bytes = b"", n: int = 3, lineterm: bytes = b"\n",
) -> Iterator[bytes]:  # fmt: skip
    def text(data: bytes) -> str:
        if not isinstance(data, (bytes, bytearray)):
            raise TypeError(f"all arguments must be bytes, not {type(data).__name__} ({data!r})")
        return data.decode("latin-1")

    old, new = list(map(text, a)), list(map(text, b))
    for line in dfunc(old, new, *map(text, (fromfile, tofile, fromfiledate, tofiledate)), n, text(lineterm)):
        yield line.encode("latin-1")
