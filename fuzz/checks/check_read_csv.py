"""Marks (delimiter, quote, escape, comment, decimal, thousands and a character of switches), and a document.

Reading in chunks must give the same text as reading at once, and what is read must survive being written.
"""

import io
import warnings
from typing import Any

import pandas as pd

warnings.simplefilter("ignore")
# The parts that it needs are loaded under the usual limits.
pd.read_csv(io.StringIO(pd.read_csv(io.StringIO("a,b\n2020-01-01,1"), parse_dates=[0]).to_csv()))


def check(first: bytes, rest: bytes) -> None:
    marks = (first.decode(errors="replace") + ',"--.-\1'[len(first) :]).ljust(7)[:7]
    sep, quote, escape, comment, decimal, thousands = [None if mark == "-" else mark for mark in marks[:6]]
    bits, text = ord(marks[6]), rest.decode(errors="replace")
    options: dict[str, Any] = {"sep": r"\s+" if sep in (None, " ") else sep, "quotechar": quote, "escapechar": escape}
    options |= {"comment": comment, "decimal": decimal or ".", "thousands": thousands, "index_col": False}
    options |= {"doublequote": bool(bits & 1), "skipinitialspace": bool(bits & 2), "skip_blank_lines": not bits & 8}
    options |= {"on_bad_lines": "skip" if bits & 4 else "error", "skiprows": [1] if bits & 16 else None}
    if not marks.isascii():
        return
    try:
        typed = pd.read_csv(io.StringIO(text), parse_dates=[0] if bits & 32 else None, **options)
    except (ValueError, IndexError):
        return
    options |= {"dtype": str, "na_filter": False}
    rows = pd.read_csv(io.StringIO(text), **options).to_numpy().tolist()
    assert len(rows) == len(typed)
    chunks = pd.read_csv(io.StringIO(text), chunksize=2, **options)
    assert [row for chunk in chunks for row in chunk.to_numpy().tolist()] == rows
    if rows:
        written = pd.DataFrame(rows).to_csv(index=False, quoting=1)
        assert pd.read_csv(io.StringIO(written), dtype=str, na_filter=False).to_numpy().tolist() == rows
