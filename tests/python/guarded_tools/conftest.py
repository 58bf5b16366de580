"""Keeps the tests of the guarded tools off the network."""

import pytest
from loopback import Fence


@pytest.fixture
def fence(monkeypatch):
    """Starts servers on loopback. Any other connection or lookup is recorded and not made."""
    fence = Fence(monkeypatch)
    yield fence
    fence.close()
