"""For packages. It describes the sandbox, and nothing of the host."""

__all__ = [
    "architecture", "machine", "node", "platform", "processor", "python_implementation", "python_version",
    "python_version_tuple", "release", "system", "version",
]  # fmt: skip


def python_implementation() -> str:
    return "interpretthis"


def python_version() -> str:
    return "3.14.0"


def python_version_tuple() -> tuple[str, ...]:
    return tuple(python_version().split("."))


def system() -> str:
    return "Linux"


def platform(aliased: bool = False, terse: bool = False) -> str:
    return system()


def architecture(executable: str = "", bits: str = "", linkage: str = "") -> tuple[str, str]:
    return "64bit", ""


def machine() -> str:
    """Empty, as wherever it cannot be told."""
    return ""


node = processor = release = version = machine
