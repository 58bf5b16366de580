"""Plain records that the workspace gives back. They are not tuples, so that they can gain fields."""

from dataclasses import dataclass, fields
from datetime import UTC, datetime
from typing import Any, Literal

from .._native import printable_line


@dataclass(frozen=True, kw_only=True)
class Change:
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
        return printable_line(f"{self.kind} {origin}{self.path}{slash}")


@dataclass(frozen=True, kw_only=True)
class Approval:
    """A reviewer's consent to one digest."""

    by: str
    at: datetime
    expires_at: datetime | None


@dataclass(frozen=True, kw_only=True)
class Receipt:
    """What a commit did. It holds no content of any file."""

    id: str
    digest: str
    changes: tuple[Change, ...]
    approved_by: str | None
    committed_at: datetime


def moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def changes(rows: list[tuple[Any, ...]]) -> tuple[Change, ...]:
    """Each row has the fields in order."""
    names = [field.name for field in fields(Change)]
    return tuple(Change(**dict(zip(names, row, strict=True))) for row in rows)


def approval(by: str, at: float, expires_at: float | None) -> Approval:
    return Approval(by=by, at=moment(at), expires_at=None if expires_at is None else moment(expires_at))


def receipt(id: str, digest: str, rows: list[Any], approved_by: str | None, committed_at: float) -> Receipt:
    return Receipt(
        id=id, digest=digest, changes=changes(rows), approved_by=approved_by, committed_at=moment(committed_at)
    )
