"""Shows a transaction in a notebook. All of its text comes from a script, so all of it is escaped."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from html import escape
from typing import TYPE_CHECKING

from .._display import printable
from ._errors import WorkspaceError

if TYPE_CHECKING:
    from ._transaction import Transaction

_MAX_CHANGES = 200
_MAX_DIFF_CHARACTERS = 100_000
# Translucent, so that they suit light and dark themes.
_COLOURS = {"+": "rgba(46,160,67,.2)", "-": "rgba(248,81,73,.2)", "@": "rgba(56,139,253,.15)"}


def render(transaction: Transaction) -> str:
    changes = [str(change) for change in transaction.changes[:_MAX_CHANGES]]
    if more := len(transaction.changes) - len(changes):
        changes.append(f"and {more:,} more")
    title = f"Transaction {transaction.id}: {transaction.state}, decision {transaction.decision}"
    # The class keeps a notebook from typesetting text between dollar signs.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><b>{escape(title)}</b>'
        f"{_list(transaction.reasons)}{_list(changes or ['no changes'])}"
        f"<pre>{''.join(_diff_lines(transaction))}</pre></div>"
    )


def _list(items: Sequence[str]) -> str:
    return f"<ul>{''.join(f'<li>{escape(item)}</li>' for item in items)}</ul>" if items else ""


def _diff_lines(transaction: Transaction) -> Iterator[str]:
    try:
        diff = transaction.diff()
    except WorkspaceError as error:
        diff = str(error)
    for line in printable(diff[:_MAX_DIFF_CHARACTERS]).splitlines():
        colour = _COLOURS.get(line[:1])
        yield f'<span style="background:{colour}">{escape(line)}</span>\n' if colour else escape(line) + "\n"
    if len(diff) > _MAX_DIFF_CHARACTERS:
        yield f"<b>{len(diff) - _MAX_DIFF_CHARACTERS:,} more characters are not shown; call diff() for them.</b>"
