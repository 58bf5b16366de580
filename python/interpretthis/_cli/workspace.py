"""`workspace` and its commands."""

from __future__ import annotations

import contextlib
import getpass
import os
import shlex
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from .._display import printable
from . import options, terminal
from .status import Status, UsageError, status_of

if TYPE_CHECKING:
    from .._records import ToolRequest
    from ..workspace import Transaction, Workspace

_DECISION_COLOURS = {"auto": terminal.GREEN, "review": terminal.YELLOW, "deny": terminal.RED}


def add_commands(commands: options.Commands) -> None:
    group = commands.add_parser(
        "workspace",
        help="let a script edit a directory, under review",
        description="A script edits a virtual copy of a directory. Only commit and undo change the real one.",
        allow_abbrev=False,
    ).add_subparsers(title="commands", metavar="COMMAND", required=True)

    def add(name: str, function: Callable[[Namespace], Status], summary: str, has_id: bool = True) -> ArgumentParser:
        parser = options.add_command(group, name, function, summary)
        if has_id:
            parser.add_argument("id", metavar="ID", help="a transaction, as preview and list show it")
        add_location(parser, ".", "the directory (default: the current one)")
        options.add_json(parser)
        parser.add_argument("--color", choices=("auto", "always", "never"), default="auto", help="default: auto")
        return parser

    parser = add("preview", preview, "run a script, and show and store what it would change", has_id=False)
    options.add_script(parser)
    options.add_variables(parser)
    options.add_sandbox(parser)
    add("diff", diff, "show a transaction's changes for review")
    parser = add("approve", approve, "approve a transaction that needs review")
    parser.add_argument("--by", metavar="NAME", help="who approves (default: your user name)")
    parser.add_argument("--expires-in", type=float, metavar="SECONDS", help="how long the approval holds")
    parser.add_argument("--digest", help="approve only if this is the transaction's digest")
    add("commit", commit, "apply a transaction to the directory")
    add("undo", undo, "reverse a committed transaction, at once if the policy needs no review")
    add("discard", discard, "drop a transaction that has not been committed")
    parser = add("list", list_, "list the transactions that are waiting", has_id=False)
    parser.add_argument("--all", action="store_true", help="also those that are finished")
    parser = add("prune", prune, "remove finished transactions, which then cannot be undone", has_id=False)
    parser.add_argument("--older-than", type=float, required=True, metavar="SECONDS", help="0 removes them all")


def add_location(parser: ArgumentParser, root: str | None, meaning: str) -> None:
    parser.add_argument("--root", default=root, metavar="DIR", help=meaning)
    parser.add_argument("--store", metavar="DIR", help="where transactions are kept (default: your state directory)")
    parser.add_argument("--policy", choices=("balanced", "strict", "read-only"), help="default: balanced")


def open_if_given(arguments: Namespace) -> Workspace | None:
    if arguments.root is None and (arguments.policy or arguments.store):
        raise UsageError("--policy and --store need --root")
    if arguments.root is not None and (arguments.files or getattr(arguments, "out", None)):
        raise UsageError("--root gives scripts a directory's own files, so it does not go with --file or --out")
    return None if arguments.root is None else open_workspace(arguments)


def open_workspace(arguments: Namespace, approver: Callable[[ToolRequest], bool] | None = None) -> Workspace:
    from ..workspace import Policy, Workspace

    if not os.path.isdir(arguments.root):
        raise UsageError(f"--root {arguments.root} is not a directory")
    policy = {"strict": Policy.strict, "read-only": Policy.read_only}.get(arguments.policy, Policy.balanced)()
    with _as_usage():
        return Workspace(
            arguments.root, policy=policy, store=arguments.store, approver=approver, **options.read_mounts(arguments)
        )


@contextlib.contextmanager
def _as_usage() -> Iterator[None]:
    try:
        yield
    except (ValueError, OverflowError) as error:
        raise UsageError(str(error)) from error


def preview(arguments: Namespace) -> Status:
    config = options.read_config(arguments)
    variables, tools = options.read_variables(arguments, config), options.read_tools(arguments)
    code = options.read_script(arguments, config)
    with contextlib.redirect_stdout(sys.stderr):
        workspace = open_workspace(arguments, terminal.approve_by_asking)
        transaction = workspace.preview(code, variables, tools=tools, config=config)
    result = transaction.result
    assert result is not None
    if arguments.json:
        terminal.print_json(_json(transaction, diff=transaction.diff(), result=terminal.result_json(result)))
    else:
        # Marked, so that a script cannot print what passes for a diff or a verdict.
        for line in printable(result.stdout).splitlines():
            print(f"script | {line}")
        sys.stdout.flush()
        for line in printable(result.stderr + (result.traceback or "")).splitlines():
            print(f"script | {line}", file=sys.stderr)
        _print_diff(transaction, arguments)
        _print_summary(transaction, arguments)
    return status_of(result.error) or (Status.NOT_APPLIED if transaction.decision == "deny" else Status.OK)


def diff(arguments: Namespace) -> Status:
    transaction = open_workspace(arguments).get(arguments.id)
    if arguments.json:
        terminal.print_json(_json(transaction, diff=transaction.diff()))
    else:
        _print_diff(transaction, arguments)
    return Status.OK


def approve(arguments: Namespace) -> Status:
    by = _user() if arguments.by is None else arguments.by
    with _as_usage():
        transaction = open_workspace(arguments).approve(
            arguments.id, by=by, expires_in=arguments.expires_in, digest=arguments.digest
        )
    return _report(transaction, arguments)


def _user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError) as error:
        raise UsageError("cannot tell who you are: give --by NAME") from error


def commit(arguments: Namespace) -> Status:
    workspace = open_workspace(arguments)
    workspace.commit(arguments.id)
    return _report(workspace.get(arguments.id), arguments)


def undo(arguments: Namespace) -> Status:
    workspace = open_workspace(arguments)
    reversal = workspace.undo(arguments.id)
    if reversal.decision == "auto":
        workspace.commit(reversal.id)
    if not arguments.json:
        _print_diff(reversal, arguments)
    _report(workspace.get(reversal.id), arguments)
    return Status.OK if reversal.decision == "auto" else Status.NOT_APPLIED


def discard(arguments: Namespace) -> Status:
    workspace = open_workspace(arguments)
    workspace.discard(arguments.id)
    return _report(workspace.get(arguments.id), arguments)


def list_(arguments: Namespace) -> Status:
    workspace = open_workspace(arguments)
    transactions = workspace.history() if arguments.all else workspace.pending()
    if arguments.json:
        terminal.print_json([_json(each) for each in transactions])
        return Status.OK
    for each in transactions:
        count = len(each.changes)
        when = f"{each.created_at.astimezone():%Y-%m-%d %H:%M}"
        print(f"{each.id}  {when}  {each.state:<10}  {each.decision:<6}  {count} change{'s' * (count != 1)}")
    return Status.OK


def prune(arguments: Namespace) -> Status:
    with _as_usage():
        count = open_workspace(arguments).prune(older_than=arguments.older_than)
    if arguments.json:
        terminal.print_json({"removed": count})
    else:
        print(f"removed {count} transaction{'s' * (count != 1)}")
    return Status.OK


def _report(transaction: Transaction, arguments: Namespace) -> Status:
    if arguments.json:
        terminal.print_json(_json(transaction))
    else:
        _print_summary(transaction, arguments)
    return Status.OK


def _print_diff(transaction: Transaction, arguments: Namespace) -> None:
    if terminal.wants_colour(arguments.color):
        sys.stdout.write(terminal.coloured_diff(printable(transaction.diff())))
    elif sys.stdout.isatty():
        sys.stdout.write(printable(transaction.diff()))
    else:
        # As bytes, so that `git apply` gets the files' own encoding and line ends whatever the locale.
        sys.stdout.flush()
        sys.stdout.buffer.write(transaction.diff().encode())
        sys.stdout.buffer.flush()


def _print_summary(transaction: Transaction, arguments: Namespace) -> None:
    colour = _DECISION_COLOURS[transaction.decision] if terminal.wants_colour(arguments.color) else None
    print(f"transaction {transaction.id}: {transaction.state}, decision {terminal.paint(transaction.decision, colour)}")
    for line in (*map(str, transaction.changes), *(f"reason: {reason}" for reason in transaction.reasons)):
        print("  " + printable(line).replace("\n", "\\n"))
    if transaction.state in ("pending", "approved") and transaction.changes:
        step = "approve" if transaction.state == "pending" and transaction.decision == "review" else "commit"
        words = ["interpretthis", "workspace", step, transaction.id]
        words += ["--root", arguments.root] * (arguments.root != ".")
        words += ["--store", arguments.store] * (arguments.store is not None)
        print(f"next: {printable(shlex.join(words))}")


def _json(transaction: Transaction, **more: object) -> dict[str, Any]:
    names = ("id", "state", "decision", "reasons", "digest", "created_at", "undoes")
    return {
        **{name: getattr(transaction, name) for name in names},
        "approval": transaction.approval,
        "changes": transaction.changes,
        **more,
    }
