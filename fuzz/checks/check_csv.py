"""A dialect (delimiter, quote, escape and a character of switches), and a document. What is read must round-trip."""

import csv
import io


def check(first: bytes, rest: bytes) -> None:
    delimiter, quote, escape, switches = (first.decode(errors="replace") + ',"-\1'[len(first) :]).ljust(4)[:4]
    bits = ord(switches)
    dialect = {
        "delimiter": delimiter,
        "quotechar": None if quote == "-" else quote,
        "escapechar": None if escape == "-" else escape,
        "doublequote": bool(bits & 1),
        "skipinitialspace": bool(bits & 2),
        "strict": bool(bits & 4),
        "quoting": (bits >> 3) % 6,
    }
    try:
        rows = list(csv.reader(io.StringIO(rest.decode(errors="replace"), newline=""), **dialect))
    except (csv.Error, ValueError, TypeError):
        return
    rows = [[str(field) for field in row] for row in rows]
    stream = io.StringIO(newline="")
    csv.writer(stream).writerows(rows)
    stream.seek(0)
    assert list(csv.reader(stream)) == rows
    try:
        csv.writer(stream, **dialect).writerows(rows)
    except csv.Error:
        pass
