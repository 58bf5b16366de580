"""Shows text that a script chose, so that it can neither drive a terminal nor mark up a page."""

from __future__ import annotations

import html
import re
from typing import TYPE_CHECKING

from ._native import DECEPTIVE_RANGES
from ._pictures import pictures

if TYPE_CHECKING:
    from ._result import ExecutionResult

# What a diff escapes, and surrogates, but not tabs and line endings.
_RANGES = "".join(f"{first}-{last}" for first, last in DECEPTIVE_RANGES)
_UNSAFE = re.compile(rf"[{_RANGES}\ud800-\udfff](?<![\t\n])(?<!\r(?=\n))")

_LONGEST_IN_NOTEBOOK = 100_000
_BLOCK_STYLE = "margin:0.3em 0;padding:0.3em 0.6em;white-space:pre-wrap;border-left:3px solid "
_GREY, _AMBER, _RED, _GREEN = "#8c959f", "#bf8700", "#cf222e", "#2da44e"


def printable(text: str) -> str:
    """With each character that a terminal would act on, or not show, written as its escape."""
    return _UNSAFE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def shortened(text: str, limit: int) -> str:
    """Keeps both ends: the last line of a traceback matters as much as the first."""
    if len(text) <= limit:
        return text
    half = limit // 2
    return f"{text[:half]}\n[... {len(text) - 2 * half:,} characters left out ...]\n{text[len(text) - half :]}"


def safe_repr(value: object) -> str:
    try:
        return repr(value)
    except (ValueError, RecursionError):
        return f"<{type(value).__name__} that is too large to show>"


def result_html(result: ExecutionResult) -> str:
    value = "" if result.value is None else safe_repr(result.value)
    failure = "" if result.error is None else result.error.traceback or str(result.error)
    parts = [(result.stdout, _GREY), (result.stderr, _AMBER), (value, _GREEN), (failure, _RED)]
    blocks = [
        f'<pre style="{_BLOCK_STYLE}{colour}">{html.escape(printable(shortened(text, _LONGEST_IN_NOTEBOOK)))}</pre>'
        for text, colour in parts
        if text
    ]
    # In an `img` element, a browser runs no script of an SVG and fetches nothing for it.
    for picture in pictures(result.files):
        name = html.escape(printable(picture.path))
        blocks.append(f'<img style="max-width:100%;display:block" alt="{name}" title="{name}" src="{picture.url}">')
    status = "ok" if result.error is None else type(result.error).__name__
    usage, calls = result.usage, len(result.tool_calls)
    summary = (
        f"{status} · {usage.duration * 1000:,.1f} ms · {usage.operations:,} operations · "
        f"{calls:,} tool call{'s' * (calls != 1)}"
    )
    # The classes keep MathJax from typesetting what is between two dollar signs.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(blocks)}<small>{summary}</small></div>'
