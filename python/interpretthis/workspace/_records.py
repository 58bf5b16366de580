"""Plain records that the workspace gives back."""

from datetime import UTC, datetime
from typing import Any, Literal, NamedTuple

from .._native import printable


class Change(NamedTuple):
    """What happens to one file, directory or link."""

    kind: Literal["create", "modify", "delete", "rename"]
    path: str
    """From the root, with `/` between names."""
    type: Literal["file", "directory", "symlink"]
    old_path: str | None
    """Where a renamed entry was."""
    old_size: int | None
    """In bytes. None for a directory, or if there was nothing."""
    new_size: int | None
    old_mode: int | None
    """The permission bits."""
    new_mode: int | None

    def __str__(self) -> str:
        slash = "/" if self.type == "directory" else ""
        origin = "" if self.old_path is None else f"{self.old_path}{slash} -> "
        return printable(f"{self.kind} {origin}{self.path}{slash}")


class Approval(NamedTuple):
    """A reviewer's consent to one digest."""

    by: str
    at: datetime
    expires_at: datetime | None


class Receipt(NamedTuple):
    """What a commit did. It holds no content of any file."""

    id: str
    digest: str
    changes: tuple[Change, ...]
    approved_by: str | None
    committed_at: datetime


def moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def approval(by: str, at: float, expires_at: float | None) -> Approval:
    return Approval(by, moment(at), None if expires_at is None else moment(expires_at))


def receipt(id: str, digest: str, changes: list[Any], approved_by: str | None, committed_at: float) -> Receipt:
    return Receipt(id, digest, tuple(map(Change._make, changes)), approved_by, moment(committed_at))
