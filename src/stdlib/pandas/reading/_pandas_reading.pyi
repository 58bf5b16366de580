from collections.abc import Sequence
from typing import Any

Place = tuple[int, int, int, bool]

def read_rows(
    text: str | bytes, marks: bytes, place: Place, skipped: list[int], count: int, /
) -> tuple[list[list[str]], Place]: ...
def read_columns(
    text: str | bytes,
    marks: bytes,
    place: Place,
    skipped: list[int],
    limit: tuple[int, int, bool],
    plans: Sequence[tuple[int, bool, list[str]]],
    /,
) -> tuple[list[tuple[str, bytes, Any]], int, list[int], Place]: ...
def read_numbers(texts: list[str], marks: bytes, /) -> tuple[bytes, bytes, bytes]: ...
def read_dates(texts: list[str], format: str, /) -> bytes: ...
def read_sheet(text: str, strings: list[str], timed_styles: list[bool], /) -> tuple[list[Any], list[int]]: ...
