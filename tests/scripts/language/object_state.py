"""`object.__getstate__`, and the `__annotate__` that a script assigns."""

import copy
from collections import defaultdict


def show(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


class Slotted:
    __slots__ = ("x", "y")


class Both(Slotted):
    def __setstate__(self, state):
        print("restoring", state)


class Tagged(set):
    __slots__ = ("tag",)


slotted, both, tagged = Slotted(), Both(), Tagged("a")
print(slotted.__getstate__(), both.__getstate__(), defaultdict(int).__getstate__())
slotted.x, both.z, tagged.tag = 1, 2, 3
print(slotted.__getstate__(), both.__getstate__())
both.y = 4
copy.copy(both)
print(copy.deepcopy(tagged).tag)


def annotated(annotate):
    def function(x: int):
        pass

    function.__annotate__ = annotate
    return function.__annotations__


show(
    lambda: annotated(lambda format: {"format": format}),
    lambda: annotated(lambda format: 3),
    lambda: annotated(3),
)
