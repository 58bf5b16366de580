import copy
from collections import defaultdict, deque
from types import MappingProxyType, SimpleNamespace


def show(thunk):
    try:
        print(repr(thunk()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


shared = [1]
nested = {"a": shared, "b": (shared, {2}), "c": deque([shared]), "d": defaultdict(list, k=shared)}
nested["self"] = nested
deep = copy.deepcopy(nested)
show(
    lambda: (
        deep,
        deep["a"] is deep["b"][0] is deep["c"][0] is deep["d"]["k"],
        deep["a"] is shared,
        deep["self"] is deep,
    )
)
show(
    lambda: (
        copy.copy(nested)["a"] is shared,
        copy.deepcopy((1, "a")),
        copy.deepcopy(len),
        copy.deepcopy(frozenset([1])),
        copy.deepcopy(bytearray(b"a")),
    )
)


class Node:
    def __init__(self, value):
        print("init")
        self.value, self.me = value, self


class Slotted:
    __slots__ = ("x", "y")


class Tagged(list):
    pass


class Meters(float):
    pass


class Custom:
    def __getstate__(self):
        return "state"

    def __setstate__(self, state):
        print("restoring", state)


node, slotted, tagged = Node([1]), Slotted(), Tagged([[1]])
slotted.x = tagged.tag = [2]
twin = copy.deepcopy(node)
show(lambda: (twin.value, twin.value is node.value, twin.me is twin, copy.copy(node).me is node))
show(lambda: (copy.deepcopy(slotted).x, hasattr(copy.copy(slotted), "y"), copy.deepcopy(tagged), copy.copy(tagged).tag))
show(
    lambda: (
        type(copy.copy(Meters(2))).__name__,
        copy.copy(Meters(2)),
        copy.deepcopy(ValueError("a", [1])),
        type(copy.copy(Custom())).__name__,
    )
)
show(lambda: copy.copy(x for x in ""))
show(lambda: copy.deepcopy(MappingProxyType({})))
show(lambda: copy.deepcopy(copy))
show(lambda: copy.replace(1))
space = SimpleNamespace({"a": 1}, b=[2])
show(lambda: (space, space == SimpleNamespace(b=[2], a=1), copy.replace(space, a=3), copy.deepcopy(space).b is space.b))
space.me = space
show(lambda: space)
show(lambda: space.absent)
