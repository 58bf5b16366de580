"""The rules and budgets of a workspace."""

import dataclasses
from collections.abc import Sequence
from typing import Literal, Self, TypedDict, Unpack

from .._native import DEFAULT_PROTECTED, check_patterns, policy_defaults

_DEFAULTS = dict(policy_defaults())


class _Settings(TypedDict, total=False):
    protected: Sequence[str]
    review_above_files: int
    review_above_bytes: int
    deny_above_deletes: int
    max_calls: int
    max_read_bytes: int
    max_streamed_bytes: int
    max_entries: int
    max_overlay_bytes: int
    max_receipt_bytes: int
    max_pending: int
    max_history: int


@dataclasses.dataclass(frozen=True, kw_only=True)
class Policy:
    """Which changes need an approval or are denied, and what a script may use. Start from one of the three presets."""

    mode: Literal["balanced", "strict", "read_only"] = "balanced"
    protected: Sequence[str] = dataclasses.field(default=DEFAULT_PROTECTED, repr=False)
    """Patterns of the paths that scripts may neither read nor write. They take the place of the defaults."""
    review_above_files: int = _DEFAULTS["review_above_files"]
    """More changed files than this need an approval."""
    review_above_bytes: int = _DEFAULTS["review_above_bytes"]
    """So do more bytes than this, counting the larger version of each changed file."""
    deny_above_deletes: int = _DEFAULTS["deny_above_deletes"]
    """Deleting or emptying more files than this is denied."""
    max_calls: int = _DEFAULTS["max_calls"]
    """Operations on paths, in one script."""
    max_read_bytes: int = _DEFAULTS["max_read_bytes"]
    """What one script reads from the disk, and what a transaction keeps of large files so that it can be undone."""
    max_streamed_bytes: int = _DEFAULTS["max_streamed_bytes"]
    """The size of the large files that a transaction changes, moves or deletes, all of which its commit reads."""
    max_entries: int = _DEFAULTS["max_entries"]
    """The paths that scripts look up or list, until the next commit."""
    max_overlay_bytes: int = _DEFAULTS["max_overlay_bytes"]
    """The size of what scripts have written, until the next commit."""
    max_receipt_bytes: int = _DEFAULTS["max_receipt_bytes"]
    """The size of the list of changes, which a receipt holds."""
    max_pending: int = _DEFAULTS["max_pending"]
    """Transactions that are neither committed nor discarded."""
    max_history: int = _DEFAULTS["max_history"]
    """The commits that are kept for undoing, and separately the other finished transactions. The oldest go first."""

    def __post_init__(self) -> None:
        if self.mode not in ("balanced", "strict", "read_only"):
            raise ValueError(f"mode must be 'balanced', 'strict' or 'read_only', not {self.mode!r}")
        patterns = None if isinstance(self.protected, (str, bytes)) else tuple(self.protected)
        if patterns is None or not all(isinstance(pattern, str) for pattern in patterns):
            raise TypeError(f"protected must be a sequence of strings, not {self.protected!r}")
        check_patterns(patterns)
        object.__setattr__(self, "protected", patterns)
        for name in _DEFAULTS:
            value = getattr(self, name)
            if not isinstance(value, int) or isinstance(value, bool):
                raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
            if value < 0:
                raise ValueError(f"{name} must not be negative, and it is {value}")

    @classmethod
    def balanced(cls, **settings: Unpack[_Settings]) -> Self:
        """Commits ordinary edits, reviews those that lose data or change what runs, and denies mass deletion."""
        return cls(mode="balanced", **settings)

    @classmethod
    def strict(cls, **settings: Unpack[_Settings]) -> Self:
        """Reviews every change, and denies mass deletion."""
        return cls(mode="strict", **settings)

    @classmethod
    def read_only(cls, **settings: Unpack[_Settings]) -> Self:
        """Denies every change."""
        return cls(mode="read_only", **settings)
