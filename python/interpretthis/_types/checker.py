"""Runs ty on a script, apart from the host's project, environment and settings."""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

_MAX_MEMORY_BYTES = 1 << 30

_SETTINGS = """
[environment]
python = "environment"
python-version = "3.14"
python-platform = "linux"
root = ["."]

[analysis]
respect-type-ignore-comments = false
"""
_EMPTY_ENVIRONMENT = "environment/Lib" if os.name == "nt" else "environment/lib/python3.14"


class CheckerGaveUp(Exception):
    """It ran out of time or memory."""


class Diagnostic(NamedTuple):
    rule: str
    message: str
    line: int
    column: int


def find_checker() -> str:
    try:
        from ty import find_ty_bin  # type: ignore[import-untyped,unused-ignore]
    except ImportError as error:
        raise ImportError("checking types needs ty: install interpretthis with the extra `types`") from error
    return str(find_ty_bin())


def diagnose(checker: str, deadline: float, script: str, stubs: str) -> list[Diagnostic]:
    with tempfile.TemporaryDirectory(prefix="interpretthis-") as directory:
        project = Path(directory)
        (project / _EMPTY_ENVIRONMENT / "site-packages").mkdir(parents=True)
        for name, text in ("ty.toml", _SETTINGS), ("__builtins__.pyi", stubs), ("__script__.py", script):
            (project / name).write_bytes(text.encode(errors="replace"))
        command = [checker, "check", "--config-file", "ty.toml", "--output-format", "gitlab", "__script__.py"]
        report = _run(command, project, deadline)
    diagnostics = []
    for each in json.loads(report):
        rule, begin = each["check_name"], each["location"]["positions"]["begin"]
        diagnostics.append(
            Diagnostic(rule, each["description"].removeprefix(f"{rule}: "), begin["line"], begin["column"])
        )
    return diagnostics


def _run(command: list[str], directory: Path, deadline: float) -> bytes:
    # Windows cannot start a program without this one.
    environment = {name: os.environ[name] for name in ("SYSTEMROOT",) if name in os.environ}
    environment |= {"TY_MAX_PARALLELISM": "1", "HOME": str(directory)}
    with subprocess.Popen(
        command,
        cwd=directory,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as process:
        try:
            _limit_memory(process.pid)
            output, errors = process.communicate(timeout=deadline - time.monotonic())
        except subprocess.TimeoutExpired:
            raise CheckerGaveUp from None
        finally:
            process.kill()
    if process.returncode == 2:
        raise RuntimeError(f"ty could not check the script: {errors.decode(errors='replace').strip()}")
    if process.returncode not in (0, 1):
        raise CheckerGaveUp
    return output


def _limit_memory(process: int) -> None:
    if sys.platform == "linux":
        import resource

        # It may have ended, or already have a lower limit.
        with contextlib.suppress(OSError, ValueError):
            resource.prlimit(process, resource.RLIMIT_DATA, (_MAX_MEMORY_BYTES, _MAX_MEMORY_BYTES))
