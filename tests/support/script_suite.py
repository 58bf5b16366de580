"""The script tests: Python files, each beside the output that CPython 3.14 gave for it."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from shop_tools import TOOLS

if TYPE_CHECKING:
    from interpretthis import Config

ROOT = Path(__file__).resolve().parents[1] / "scripts"
# Those under files/ need a directory, and the workspace's tests run them.
SCRIPTS = sorted(set(ROOT.rglob("*.py")) - set(ROOT.glob("files/*.py")))


def name_of(script: Path) -> str:
    return script.relative_to(ROOT).with_suffix("").as_posix()


def tools_for(script: Path) -> dict[str, Callable[..., Any]]:
    return TOOLS if script.is_relative_to(ROOT / "agent") else {}


def config_for(script: Path) -> "Config":
    """The package is imported late, since CPython reads this file too, to record the scripts."""
    from interpretthis import Config

    return Config.agent() if script.is_relative_to(ROOT / "preset") else Config()
