"""`csv.Sniffer`, which guesses the format of a sample."""

import csv
import re
from collections import Counter
from io import StringIO

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container
    from typing import Any

    type Allowed = Container[str] | None

_MARK = r"""(?P<mark>[^\w\n"'])(?P<gap> ?)"""
_QUOTED = r"""(?P<quote>["'])(?:(?!(?P=quote)).|(?P=quote){2})*+(?P=quote)"""
_LINE_START, _LINE_END = r"(?:^|\n)", r"(?:$|\n)"

# Where a quoted field may stand, the most telling first: in the middle of a line, first, last, alone.
_PLACEMENTS = (
    _MARK + _QUOTED + "(?P=mark)",
    _LINE_START + _QUOTED + _MARK,
    _MARK + _QUOTED + _LINE_END,
    _LINE_START + _QUOTED + _LINE_END,
)

_LINES_PER_ROUND = 10
_ROWS_BELOW_HEADER = 21


def _quoted_fields(sample: str) -> list[dict[str, Any]]:
    for placement in _PLACEMENTS:
        if fields := [found.groupdict() for found in re.finditer("(?ms)" + placement, sample)]:
            return fields
    return []


def _doubles_quotes(sample: str, delimiter: str, quote: str) -> bool:
    """Whether a well-formed quoted field holds a quote."""
    mark = re.escape(delimiter)
    field = rf"(?m)(?:^|(?<={mark})) *+{quote}((?:[^{quote}]++|{quote}{quote})*+){quote}(?={mark}|$)"
    return any(quote in content for content in re.findall(field, sample))


def _steady_marks(lines: list[str], allowed: Allowed) -> dict[str, tuple[int, int]]:
    """The characters that come equally often in nearly every line, each with that count and its margin of lines."""
    marks: dict[str, tuple[int, int]] = {}
    tallies: dict[str, Counter[int]] = {}
    for start in range(0, len(lines), _LINES_PER_ROUND):
        batch = lines[start : start + _LINES_PER_ROUND]
        for mark in set("".join(batch)) - tallies.keys():
            if mark < "\x7f" and (allowed is None or mark in allowed):
                tallies[mark] = Counter({0: start} if start else {})
        seen = start + len(batch)
        usual = {}
        for mark, tally in tallies.items():
            tally.update([line.count(mark) for line in batch])
            count = max(tally, key=tally.__getitem__)
            if count:
                usual[mark] = (count, 2 * tally[count] - seen)
        share = 1.0
        while not marks and share >= 0.9:
            marks = {mark: score for mark, score in usual.items() if score[1] / seen >= share}
            share -= 0.01
        if marks:
            break
    return marks


def _kind(field: str) -> int | None:
    """None for a number, else the length."""
    try:
        complex(field)
    except ValueError:
        return len(field)
    return None


class Sniffer:
    """Guesses the dialect of a sample, and whether it has a header."""

    def __init__(self) -> None:
        self.preferred = [",", "\t", ";", " ", ":"]

    def sniff(self, sample: str, delimiters: Allowed = None) -> type[csv.Dialect]:
        """A Dialect subclass for the sample. What stands beside quoted fields decides, if there are any."""
        sample = sample.replace("\r\n", "\n").replace("\r", "\n")
        fields = _quoted_fields(sample)
        quote = Counter([field["quote"] for field in fields]).most_common(1)[0][0] if fields else '"'
        marks = [field["mark"] for field in fields if "mark" in field]
        votes = Counter([mark for mark in marks if delimiters is None or mark in delimiters])
        mark, count = votes.most_common(1)[0] if votes else ("", 0)
        doubles = bool(mark) and _doubles_quotes(sample, mark, quote)
        if mark:
            has_gaps = count == sum([bool(field["gap"]) for field in fields])
        else:
            mark, has_gaps = self._by_frequency(sample, delimiters)

        class dialect(csv.Dialect):
            delimiter, quotechar, lineterminator = mark, quote, "\r\n"
            doublequote, skipinitialspace, quoting = doubles, has_gaps, csv.QUOTE_MINIMAL

        return dialect

    def _by_frequency(self, sample: str, allowed: Allowed) -> tuple[str, bool]:
        lines = [line for line in sample.split("\n") if line]
        marks = _steady_marks(lines, allowed)
        if not marks:
            raise csv.Error("Could not determine delimiter")
        liked = [mark for mark in self.preferred if mark in marks]
        best = liked[0] if liked else max(marks, key=lambda mark: (marks[mark], mark))
        return best, lines[0].count(best) == lines[0].count(best + " ")

    def has_header(self, sample: str) -> bool:
        """Whether the first row differs from those below it, in columns that hold numbers or texts of one length."""
        rows = csv.reader(StringIO(sample), self.sniff(sample))
        header = next(rows)
        body = [row for _, row in zip(range(_ROWS_BELOW_HEADER), rows, strict=False) if len(row) == len(header)]
        votes = 0
        for column, title in enumerate(header):
            kinds = {_kind(row[column]) for row in body}
            if len(kinds) <= 1:
                fits = _kind(title) is None if None in kinds else len(title) in kinds
                votes += -1 if fits else 1
        return votes > 0
