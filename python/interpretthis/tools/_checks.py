"""Checks of the host's settings and of a script's arguments. Annotations are not enforced, so each tool checks."""

import math
from collections.abc import Iterable
from importlib.util import find_spec
from typing import TypeVar

from .._decoding import check_encoding

_T = TypeVar("_T")
_MAX_ENCODING_LENGTH = 40


def require_extra(feature: str, *modules: str) -> None:
    """Names the packages and not our extra, since `interpretthis` on PyPI is another project."""
    if missing := [module for module in modules if find_spec(module) is None]:
        packages = " ".join(module.replace("_", "-") for module in missing)
        raise ImportError(f"{feature} needs the extra `tools`: pip install {packages}", name=missing[0])


def check_counts(**settings: object) -> None:
    for name, value in settings.items():
        if isinstance(value, bool) or not isinstance(value, int) or value < 1:
            raise ValueError(f"{name} must be a positive integer, not {value!r}")


def check_amounts(**settings: object) -> None:
    for name, value in settings.items():
        if isinstance(value, bool) or not isinstance(value, int | float) or not 0 < value < math.inf:
            raise ValueError(f"{name} must be a positive number, not {value!r}")


def check_text(name: str, value: object, max_length: int) -> None:
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a string, not {type(value).__name__}")
    if len(value) > max_length:
        raise ValueError(f"{name} is longer than {max_length:,} characters")


def check_named_encoding(encoding: str) -> None:
    check_text("encoding", encoding, _MAX_ENCODING_LENGTH)
    check_encoding(encoding)


def listed(name: str, values: Iterable[_T]) -> tuple[_T, ...]:
    """A lone string would be taken for a list of its characters."""
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise TypeError(f"{name} must be a list, not {type(values).__name__}")
    return tuple(values)
