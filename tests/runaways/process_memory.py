"""How much memory this process has, in bytes."""

import resource
import sys
from pathlib import Path


def peak_rss() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def current_rss() -> int:
    return _from_statm(1)


def address_space() -> int:
    return _from_statm(0)


def _from_statm(field: int) -> int:
    """Zero where there is no /proc."""
    pages = Path("/proc/self/statm")
    return int(pages.read_text().split()[field]) * resource.getpagesize() if pages.exists() else 0
