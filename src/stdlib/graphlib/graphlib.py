"""Topological sorting."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Hashable, Iterable, Iterator, Mapping

__all__ = ["TopologicalSorter", "CycleError"]


class CycleError(ValueError):
    """The graph has a cycle; `args[1]` lists its nodes, with the first repeated at the end."""


class TopologicalSorter:
    """Hands out the nodes of a graph, each after all its predecessors are done."""

    def __init__(self, graph: Mapping[Hashable, Iterable[Hashable]] | None = None) -> None:
        self._successors: dict[Hashable, list[Hashable]] = {}
        # How many of each node's predecessors are not done.
        self._blockers: dict[Hashable, int] = {}
        # Maps each node that has been handed out to whether it is done.
        self._handed_out: dict[Hashable, bool] = {}
        self._in_progress = 0
        # None until `prepare` is called.
        self._ready: list[Hashable] | None = None
        if graph is not None:
            for node, predecessors in graph.items():
                self.add(node, *predecessors)

    def __class_getitem__(cls, item: object) -> object:
        import _sandbox

        return _sandbox.TYPES["GenericAlias"](cls, item)

    def add(self, node: Hashable, *predecessors: Hashable) -> None:
        if self._ready is not None:
            raise ValueError("Nodes cannot be added after a call to prepare()")
        self._successors.setdefault(node, [])
        self._blockers[node] = self._blockers.get(node, 0) + len(predecessors)
        for predecessor in predecessors:
            self._successors.setdefault(predecessor, []).append(node)

    def prepare(self) -> None:
        if self._handed_out:
            raise ValueError("cannot prepare() after starting sort")
        self._ready = [node for node in self._successors if not self._blockers.get(node)]
        if cycle := self._first_cycle():
            raise CycleError("nodes are in a cycle", cycle)

    def get_ready(self) -> tuple[Hashable, ...]:
        nodes = tuple(self._prepared())
        self._ready = []
        self._handed_out.update(dict.fromkeys(nodes, False))
        self._in_progress += len(nodes)
        return nodes

    def is_active(self) -> bool:
        return bool(self._prepared() or self._in_progress)

    def __bool__(self) -> bool:
        return self.is_active()

    def done(self, *nodes: Hashable) -> None:
        ready = self._prepared()
        for node in nodes:
            if node not in self._successors:
                raise ValueError(f"node {node!r} was not added using add()")
            if node not in self._handed_out:
                raise ValueError(f"node {node!r} was not passed out (still not ready)")
            if self._handed_out[node]:
                raise ValueError(f"node {node!r} was already marked done")
            self._handed_out[node] = True
            self._in_progress -= 1
            for successor in self._successors[node]:
                self._blockers[successor] -= 1
                if not self._blockers[successor]:
                    ready.append(successor)

    def static_order(self) -> Iterator[Hashable]:
        self.prepare()
        while nodes := self.get_ready():
            yield from nodes
            self.done(*nodes)

    def _recount(self) -> None:
        """A checkpoint does not hold the count."""
        self._in_progress = list(self._handed_out.values()).count(False)

    def _prepared(self) -> list[Hashable]:
        if self._ready is None:
            raise ValueError("prepare() must be called first")
        return self._ready

    def _first_cycle(self) -> list[Hashable] | None:
        """Searches depth first, in the order in which nodes were added."""
        cleared: set[Hashable] = set()
        path: dict[Hashable, None] = {}
        branches: list[Iterator[Hashable]] = [iter(self._successors)]
        while branches:
            for node in branches[-1]:
                if node in path:
                    nodes = list(path)
                    return [*nodes[nodes.index(node) :], node]
                if node not in cleared:
                    path[node] = None
                    branches.append(iter(self._successors[node]))
                    break
            else:
                branches.pop()
                if path:
                    cleared.add(path.popitem()[0])
        return None
