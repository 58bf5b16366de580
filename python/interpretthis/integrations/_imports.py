"""The error for a framework that is not installed."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs(distribution: str) -> Iterator[None]:
    """Names the package to install, which is often not the name of the module."""
    try:
        yield
    except ImportError as error:
        message = f"this integration needs a recent {distribution} ({error}): pip install --upgrade {distribution}"
        raise type(error)(message, name=error.name) from error
