"""Our implementation of the interface of pandas 3.1. Its names are in the `__all__` of its parts."""

__all__ = ["__version__"]

__version__ = "3.1.2"
