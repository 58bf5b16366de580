"""What only packages see in `os`. It tells nothing of the host."""

__all__ = [
    "EX_OK", "EX_SOFTWARE", "EX_USAGE", "defpath", "get_exec_path", "getegid", "geteuid", "getgid", "getuid",
    "supports_dir_fd", "supports_effective_ids", "supports_fd", "supports_follow_symlinks",
]  # fmt: skip

EX_OK, EX_USAGE, EX_SOFTWARE = 0, 64, 70
defpath = ""
supports_dir_fd = supports_effective_ids = supports_fd = supports_follow_symlinks = frozenset[object]()


def get_exec_path(env: object = None) -> list[str]:
    return []


def getuid() -> int:
    """The number that Linux gives to nobody."""
    return 65534


getegid = geteuid = getgid = getuid
