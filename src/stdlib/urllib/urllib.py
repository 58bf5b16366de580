"""The package that holds `urllib.parse`."""

__all__: list[str] = []
