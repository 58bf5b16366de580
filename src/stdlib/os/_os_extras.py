"""What only packages see in `os`. It tells nothing of the host."""

from _os_environment import _Environ

__all__ = [
    "EX_OK", "EX_SOFTWARE", "EX_USAGE", "_Environ", "defpath", "get_exec_path", "getegid", "geteuid", "getgid",
    "getuid", "supports_dir_fd", "supports_effective_ids", "supports_fd", "supports_follow_symlinks", "terminal_size",
]  # fmt: skip

EX_OK, EX_USAGE, EX_SOFTWARE = 0, 64, 70
defpath = ""
supports_dir_fd = supports_effective_ids = supports_fd = supports_follow_symlinks = frozenset[object]()


class terminal_size(tuple):  # type: ignore[type-arg]
    __slots__ = ()

    @property
    def columns(self) -> int:
        return int(self[0])

    @property
    def lines(self) -> int:
        return int(self[1])

    def __repr__(self) -> str:
        return f"os.terminal_size(columns={self.columns}, lines={self.lines})"


def get_exec_path(env: object = None) -> list[str]:
    return []


def getuid() -> int:
    """The number that Linux gives to nobody."""
    return 65534


getegid = geteuid = getgid = getuid
