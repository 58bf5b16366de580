"""Polynomials as series in a basis."""

from _numpy_series import Series

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    polynomial: Any
else:
    import numpy.polynomial.polynomial as polynomial

__all__ = ["Polynomial", "polynomial", "set_default_printstyle"]

Polynomial = polynomial.Polynomial


def set_default_printstyle(style: str) -> None:
    """Choose between "unicode" and "ascii" for the text of a series."""
    if style not in ("unicode", "ascii"):
        raise ValueError(f"Unsupported format string '{style}'. Valid options are 'ascii' and 'unicode'")
    Series._use_unicode = style == "unicode"


def _saved_state() -> bool:
    return Series._use_unicode


def _restore_state(state: object) -> None:
    Series._use_unicode = bool(state)
