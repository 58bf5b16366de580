"""Polynomials as series in a basis."""

import _numpy_series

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
    _numpy_series.use_unicode(style == "unicode")
