"""Marks for the tests that Windows skips, by what they need of Unix."""

import sys

import pytest

_IS_WINDOWS = sys.platform == "win32"

needs_fork = pytest.mark.skipif(_IS_WINDOWS, reason="needs fork")
needs_links = pytest.mark.skipif(_IS_WINDOWS, reason="needs symbolic links")
needs_modes = pytest.mark.skipif(_IS_WINDOWS, reason="needs Unix permissions")
needs_odd_names = pytest.mark.skipif(_IS_WINDOWS, reason="needs file names that Windows does not allow")
