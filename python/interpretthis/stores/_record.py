"""The bytes that a store keeps for one state. docs/checkpoint-format.md#conversations specifies them."""

import hashlib
import hmac
import json
import os
import struct
from typing import Any, NamedTuple

from .._errors import StateFormatError
from ._protocol import FORMAT_VERSION, id_bytes

_MAGIC = b"ITCONV"
# The magic, the version, whether it is signed, and the length of the header.
_PREFIX = struct.Struct(">6sHBI")
_DIGEST_BYTES = 32


class Record(NamedTuple):
    revision: str
    checkpoint: bytes
    not_kept: dict[str, str]
    """The variables that the checkpoint lacks, and why."""
    pending: str | None
    """The id of the call at which the checkpoint is paused."""
    claimed_at: float | None
    """When a process took that call, to run it."""
    note: Any
    """JSON that an integration keeps with the state."""


def new_revision() -> str:
    """Random, so that a deleted conversation's revisions never come back."""
    return os.urandom(16).hex()


def encode(id: str, record: Record, key: bytes | None) -> bytes:
    header = _header(record)
    body = b"".join([_PREFIX.pack(_MAGIC, FORMAT_VERSION, key is not None, len(header)), header, record.checkpoint])
    return body + _digest(id, body, key)


def _header(record: Record) -> bytes:
    if not record.not_kept and record.pending is None and record.note is None:
        return b"{}"
    fields = {name: getattr(record, name) for name in ("not_kept", "pending", "claimed_at", "note")}
    return json.dumps({name: value for name, value in fields.items() if value is not None}).encode()


def decode(id: str, revision: str, data: bytes, key: bytes | None) -> Record:
    if len(data) < _PREFIX.size + _DIGEST_BYTES or not data.startswith(_MAGIC):
        raise _unreadable(id, "it is cut short, or was not written by interpretthis")
    _, version, is_signed, header_bytes = _PREFIX.unpack_from(data)
    if version != FORMAT_VERSION:
        error = _unreadable(id, f"it has format {version}, and this release reads format {FORMAT_VERSION}")
        error.found, error.expected = version, FORMAT_VERSION
        raise error
    if bool(is_signed) != (key is not None):
        raise _unreadable(
            id, "it is signed, and no key was given" if is_signed else "a key was given, and it is unsigned"
        )
    body = data[:-_DIGEST_BYTES]
    if not hmac.compare_digest(data[-_DIGEST_BYTES:], _digest(id, body, key)):
        other_key = "it was signed with another key, or " * bool(is_signed)
        raise _unreadable(id, f"{other_key}it has been changed, or copied from another id")
    end = _PREFIX.size + header_bytes
    fields = json.loads(body[_PREFIX.size : end])
    return Record(
        revision,
        body[end:],
        fields.get("not_kept", {}),
        fields.get("pending"),
        fields.get("claimed_at"),
        fields.get("note"),
    )


def _digest(id: str, body: bytes, key: bytes | None) -> bytes:
    """It covers the id, so that one user's state is of no use under another's."""
    name = id_bytes(id)
    content = b"".join([body, name, len(name).to_bytes(2)])
    return hashlib.sha256(content).digest() if key is None else hmac.digest(key, content, "sha256")


def _unreadable(id: str, why: str) -> StateFormatError:
    error = StateFormatError(f"the stored state of {id!r} cannot be loaded: {why}")
    error.message = str(error)
    return error
