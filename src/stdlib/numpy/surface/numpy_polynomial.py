"""Polynomials as series in a basis."""

import _numpy_series

__all__ = ["Chebyshev", "Hermite", "HermiteE", "Laguerre", "Legendre", "Polynomial", "set_default_printstyle"]

TYPE_CHECKING = False
if not TYPE_CHECKING:
    from numpy.polynomial.chebyshev import Chebyshev
    from numpy.polynomial.hermite import Hermite
    from numpy.polynomial.hermite_e import HermiteE
    from numpy.polynomial.laguerre import Laguerre
    from numpy.polynomial.legendre import Legendre
    from numpy.polynomial.polynomial import Polynomial


def set_default_printstyle(style: str) -> None:
    """Choose between "unicode" and "ascii" for the text of a series."""
    if style not in ("unicode", "ascii"):
        raise ValueError(f"Unsupported format string '{style}'. Valid options are 'ascii' and 'unicode'")
    _numpy_series.use_unicode(style == "unicode")
