"""Runs code in Linux namespaces, through bubblewrap."""

import os
import subprocess
import threading
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ._checks import check_counts, listed
from ._process import Outcome
from ._sandbox import NOBODY, SCRATCH, SEARCH_PATH, LocalSandbox, find_program

_SYSTEM_DIRECTORIES = ("/bin", "/lib", "/lib32", "/lib64", "/sbin")
# How programs find their shared libraries.
_LOADER_FILES = ("/etc/ld.so.cache", "/etc/alternatives")


@dataclass(frozen=True, kw_only=True)
class BubblewrapSandbox(LocalSandbox):
    """New namespaces for each run, with no network or privileges, and no daemon. Linux only.

    The code can read `/usr`, the installation or virtual environment of `python`, and the paths in `read_only`. The
    limit on memory is for each process, and there is no share of CPU.
    """

    python: str | os.PathLike[str] = "python3"
    read_only: Sequence[str | os.PathLike[str]] = ()
    max_processes: int = 64
    bwrap: str | os.PathLike[str] = "bwrap"
    _links: tuple[tuple[str, str], ...] = field(default=(), init=False, repr=False)
    _mounts: tuple[str, ...] = field(default=(), init=False, repr=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        check_counts(max_processes=self.max_processes)
        paths = [os.path.abspath(path) for path in listed("read_only", self.read_only)]
        for path in paths:
            os.stat(path)
        object.__setattr__(self, "bwrap", find_program(self.bwrap, "install the package bubblewrap, on Linux"))
        python, needed = _installation(find_program(self.python, "give the path of a Python 3", SEARCH_PATH))
        object.__setattr__(self, "python", python)
        links = {link: target for path in (python, *needed) for link, target in _links_to(path).items()}
        # Nothing can be mounted below a link, so such a path is mounted where it really is.
        mounts = {os.path.realpath(path) if _is_within(path, links) else path for path in (*needed, *paths)}
        visible = ("/usr", *_SYSTEM_DIRECTORIES, *_LOADER_FILES, *mounts)
        object.__setattr__(self, "_mounts", tuple(sorted(mounts)))
        object.__setattr__(self, "_links", tuple(item for item in links.items() if not _is_within(item[0], visible)))

    def _resource_limits(self) -> dict[str, int]:
        # These are set inside the new user namespace, so only the sandbox's own processes count. One more waits for
        # the program.
        return super()._resource_limits() | {"RLIMIT_AS": self.max_memory_bytes, "RLIMIT_NPROC": self.max_processes + 1}

    def _command(self) -> list[str]:
        return [
            *(os.fspath(self.bwrap), "--unshare-all", "--unshare-user", "--disable-userns"),
            *("--die-with-parent", "--new-session", "--clearenv"),
            *("--cap-drop", "ALL"),
            *("--uid", str(NOBODY), "--gid", str(NOBODY)),
            *("--hostname", "sandbox"),
            *_system_mounts(),
            *(argument for path in self._mounts for argument in ("--ro-bind", path, path)),
            *(argument for link, target in self._links for argument in ("--symlink", target, link)),
            *("--proc", "/proc"),
            *("--dev", "/dev"),
            *("--size", str(self.max_scratch_bytes), "--tmpfs", SCRATCH),
            *("--chdir", SCRATCH),
            *("--remount-ro", "/dev"),
            *("--remount-ro", "/"),
            *("--", os.fspath(self.python)),
        ]

    def _launch(self, stdin: bytes, stop: threading.Event) -> Outcome:
        # The user inside is the one who started bubblewrap, under another number. If that were root, the code could
        # read root's files in the mounts, and the kernel would not count its processes.
        identity = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if os.geteuid() == 0 else {}
        # Bubblewrap is process 1 inside, where its own environment can be read.
        return self._run_python(self._command(), stdin, stop, env={}, cwd="/", **identity)


def _system_mounts() -> Iterator[str]:
    yield from ("--ro-bind", "/usr", "/usr")
    for path in (*_SYSTEM_DIRECTORIES, *_LOADER_FILES):
        if path in _SYSTEM_DIRECTORIES and os.path.islink(path):
            yield from ("--symlink", os.readlink(path), path)
        else:
            yield from ("--ro-bind-try", path, path)


def _installation(python: str) -> tuple[str, list[str]]:
    """The interpreter behind any shim or link, and the directories outside `/usr` that it needs."""
    program = "import sys; print(sys.executable, sys.prefix, sys.base_prefix, sep='\\0', end='')"
    answer = subprocess.run([python, "-I", "-c", program], stdin=subprocess.DEVNULL, capture_output=True, timeout=60)
    executable, *prefixes = os.fsdecode(answer.stdout).split("\0")
    if answer.returncode != 0 or len(prefixes) != 2:
        raise ValueError(f"{python} is not a working Python 3")
    if prefixes[0] == prefixes[1]:  # A virtual environment is found through its link, which must be kept.
        executable, *prefixes = map(os.path.realpath, (executable, *prefixes))
    return executable, [prefix for prefix in prefixes if prefix != "/" and not _is_within(prefix, ["/usr"])]


def _links_to(path: str) -> dict[str, str]:
    """The target of each symbolic link that is followed on the way to a path.

    The sandbox gets these links, and nothing else of the directories that they are in.
    """
    links: dict[str, str] = {}
    reached, ahead = Path("/"), list(Path(path).parts)
    while ahead:
        step = Path(os.path.normpath(reached / ahead.pop(0)))
        if step.is_symlink():
            links[str(step)] = os.readlink(step)
            ahead[:0] = Path(links[str(step)]).parts
        else:
            reached = step
    return links


def _is_within(path: str, directories: Iterable[str]) -> bool:
    return any(map(Path(path).is_relative_to, directories))
