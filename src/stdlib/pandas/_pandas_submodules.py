"""The submodules that pandas also offers under a shorter name."""

import pandas.tseries.offsets as offsets

__all__ = ["offsets"]
