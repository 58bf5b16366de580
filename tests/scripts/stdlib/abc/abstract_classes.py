from abc import ABC, ABCMeta, abstractmethod
from collections import abc, deque


def show(thunk):
    try:
        print(repr(thunk()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


class Shape(ABC):
    @abstractmethod
    def area(self): ...

    @property
    @abstractmethod
    def name(self): ...

    @classmethod
    @abstractmethod
    def make(cls): ...


class Half(Shape):
    name = "half"


class Marker(metaclass=ABCMeta):
    pass


show(lambda: Shape())
show(lambda: Half())
show(lambda: (isinstance(1, Marker), Marker.register(int), isinstance(True, Marker), issubclass(str, Marker)))
show(lambda: Marker.register(1))
for value in ([], (), "", {}, set(), range(1), iter([]), (x for x in ""), len, deque(), {}.keys(), 1):
    kinds = (abc.Hashable, abc.Iterable, abc.Iterator, abc.Generator, abc.Sized, abc.Callable, abc.Sequence)
    kinds += (abc.MutableSequence, abc.Mapping, abc.Set, abc.Reversible)
    print([kind.__name__ for kind in kinds if isinstance(value, kind)])
