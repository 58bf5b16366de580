"""Tests of types."""

import pandas.api.types as types

__all__ = ["types"]
