"""Bases for a package's own finders and loaders."""

from abc import ABC

__all__ = ["Loader", "MetaPathFinder"]


class MetaPathFinder(ABC):  # noqa: B024
    def invalidate_caches(self) -> None:  # noqa: B027
        pass


class Loader(ABC):  # noqa: B024
    def create_module(self, spec: object) -> object:
        return None
