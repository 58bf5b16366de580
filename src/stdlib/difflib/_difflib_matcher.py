"""`difflib.SequenceMatcher`."""

from collections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence
    from typing import Any

    # A tag, and the start and the end of a span of `a` and of `b`.
    type Opcode = tuple[str, int, int, int, int]

# From this length on, an item that is more than a hundredth of `b` is popular.
_AUTOJUNK_LENGTH = 200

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
        import _sandbox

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
        self.fullbcount: dict[Any, int] | None = None
        self.bjunk = set(filter(self.isjunk, places)) if self.isjunk else set()
        self.bpopular = set()
        if self.autojunk and len(b) >= _AUTOJUNK_LENGTH:
            most = len(b) // 100 + 1
            self.bpopular = {item for item, indices in places.items() if len(indices) > most} - self.bjunk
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
        yield from _grouped(self.get_opcodes(), n)

    def ratio(self) -> float:
        return self._share(sum([block[2] for block in self.get_matching_blocks()]))

    def quick_ratio(self) -> float:
        if self.fullbcount is None:
            counts = self.fullbcount = {}
            for item in self.b:
                counts[item] = counts.get(item, 0) + 1
        unused = self.fullbcount.copy()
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


def _grouped(steps: list[Opcode], n: int) -> list[list[Opcode]]:
    """The runs of changes, each with up to `n` equal items around it."""
    groups = []
    group: list[Opcode] = []
    for index, step in enumerate(steps):
        tag, i1, i2, j1, j2 = step
        is_last = index == len(steps) - 1
        if tag != "equal" or (group and not is_last and i2 - i1 <= 2 * n):
            group.append(step)
            continue
        context = min(n, i2 - i1)
        if group:
            groups.append([*group, (tag, i1, i1 + context, j1, j1 + context)])
        group = [] if is_last else [(tag, i2 - context, i2, j2 - context, j2)]
    return [*groups, group] if group else groups
