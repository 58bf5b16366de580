"""Offsets and frequencies."""

import pandas.tseries.api as api
import pandas.tseries.frequencies as frequencies
import pandas.tseries.offsets as offsets

__all__ = ["api", "frequencies", "offsets"]
