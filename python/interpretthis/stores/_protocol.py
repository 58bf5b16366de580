"""What a store does, and the checks that the package's own stores share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol, Self

from .._config import is_number
from .._errors import StoreError

FORMAT_VERSION = 1

# PostgreSQL cannot index much more.
MAX_ID_BYTES = 1024
# A century, which every server can add to a date.
_MAX_SECONDS = 100 * 365 * 86400


class Store(Protocol):
    """Keeps bytes by id, each with a revision. Its methods are atomic, and may be called from any thread."""

    def load(self, id: str, known: str | None = None) -> tuple[str, bytes | None] | None:
        """The revision and the data, or None if there are none. The data may be None if the revision is `known`."""

    def save(self, id: str, revision: str, data: bytes, expected: str | None) -> bool:
        """Stores the data if the present revision is `expected`, where None means that there is none.

        Returns whether they were stored, and raises if it cannot tell. No two saves have the same revision.
        """

    def delete(self, id: str) -> None:
        """Removes the data, if there are any."""

    def delete_prefix(self, prefix: str) -> None:
        """Removes the data of every id that starts with `prefix`, which is not empty. This need not be atomic."""


class Closing:
    """Lets a store be used in a `with` statement."""

    def close(self) -> None:
        """Lets go of files and connections. The store opens them again if it is used."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.close()


def id_bytes(id: str) -> bytes:
    """Bytes, so that no server reads a NUL, a collation or a pattern into an id."""
    if not isinstance(id, str):
        raise TypeError(f"the id of a conversation must be a string, not {type(id).__name__}")
    encoded = id.encode(errors="surrogatepass")
    if not 0 < len(encoded) <= MAX_ID_BYTES:
        raise ValueError(f"the id of a conversation must take from 1 to {MAX_ID_BYTES} bytes, not {len(encoded)}")
    return encoded


def id_range(prefix: str) -> tuple[bytes, bytes]:
    """The ids with a prefix are from the first of these up to the second, since UTF-8 has no byte 255."""
    start = id_bytes(prefix)
    return start, start + b"\xff"


def checked_expiry(seconds: float | None) -> float | None:
    if seconds is not None and not (is_number(seconds) and 0 < seconds <= _MAX_SECONDS):
        raise ValueError(
            f"expires_after must be None, or a positive number of seconds up to 100 years, not {seconds!r}"
        )
    return seconds


def checked_age(seconds: float | None) -> float:
    """For `prune`. None becomes an age that nothing has."""
    if seconds is None:
        return _MAX_SECONDS
    if not (is_number(seconds) and seconds >= 0):
        raise ValueError(f"older_than must be None, or a number of seconds that is not negative, not {seconds!r}")
    return min(seconds, _MAX_SECONDS)


def check_format(found: object, where: str) -> None:
    if found != FORMAT_VERSION:
        raise StoreError(
            f"{where} has format {found!r}, and this release of interpretthis reads format {FORMAT_VERSION}"
        )


@contextmanager
def driver(package: str) -> Iterator[None]:
    """Names the driver and not our extra, since `interpretthis` on PyPI is another project."""
    try:
        yield
    except ImportError as error:
        message = f"this store needs its driver ({error}): pip install '{package}'"
        raise type(error)(message, name=error.name) from error
