"""What the host's `re._parser` needs. Some packages analyse patterns with it."""

__all__ = ["MAXGROUPS", "MAXREPEAT"]

MAXGROUPS, MAXREPEAT = 2**30 - 1, 2**32 - 1
