"""Abstract base classes of containers and other protocols. Each family loads on first use."""

from _structure import export

# ruff: noqa: F822
__all__ = [
    "AsyncGenerator", "AsyncIterable", "AsyncIterator", "Awaitable", "Buffer", "ByteString", "Callable", "Collection",
    "Container", "Coroutine", "Generator", "Hashable", "ItemsView", "Iterable", "Iterator", "KeysView", "Mapping",
    "MappingView", "MutableMapping", "MutableSequence", "MutableSet", "Reversible", "Sequence", "Set", "Sized",
    "ValuesView",
]  # fmt: skip


def _load(name: str) -> object:
    if name.endswith(("Mapping", "View")):
        import _abc_mappings

        return getattr(_abc_mappings, name)
    if name.endswith(("Sequence", "ByteString")):
        import _abc_sequences

        return getattr(_abc_sequences, name)
    if name.endswith("Set"):
        import _abc_sets

        return getattr(_abc_sets, name)
    if name.startswith(("Async", "Awaitable", "Coroutine", "Generator")):
        import _abc_generators

        return getattr(_abc_generators, name)
    import _abc_basics

    return getattr(_abc_basics, name)


def __getattr__(name: str) -> object:
    return export(__name__, name, _load)
