import copy
from dataclasses import KW_ONLY, MISSING, InitVar, asdict, astuple, dataclass, field, fields, is_dataclass
from dataclasses import make_dataclass, replace
from typing import ClassVar, Optional


def show(thunk):
    try:
        print(repr(thunk()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


@dataclass
class Item:
    name: str
    price: float = 1.5
    tags: list[str] = field(default_factory=list)
    secret: Optional[int] = field(default=None, repr=False, compare=False, metadata={"unit": "x"})
    count: ClassVar[int] = 0
    other: "ClassVar[int]" = 1
    later: ClassVar[Undefined] = 2


show(lambda: (Item("a"), Item("a", 2, ["t"], 3), Item.price, Item.count, Item.__match_args__, Item.__doc__))
show(
    lambda: (Item("a") == Item("a", secret=4), Item("a") == Item("b"), Item("a") != 1, Item("a").tags is Item("a").tags)
)
show(lambda: [(each.name, each.type, each.default is MISSING, dict(each.metadata)) for each in fields(Item)])
show(lambda: hash(Item("a")))
show(lambda: Item())
show(lambda: Item("a", 1, [], 2, 3))
show(lambda: Item("a") < Item("b"))
show(lambda: (asdict(Item("a", tags=[Item("b"), {"k": (Item("c"),)}])), astuple(Item("a"))))
show(lambda: (replace(Item("a"), price=3), copy.replace(Item("a"), name="z"), is_dataclass(Item), is_dataclass(3)))
show(lambda: replace(Item("a"), size=3))
show(lambda: asdict(Item))
show(lambda: fields(3))
loop = Item("loop")
loop.tags.append(loop)
show(lambda: loop)


@dataclass(frozen=True, order=True)
class Point:
    x: int
    y: int = 0


show(
    lambda: (sorted([Point(2, 1), Point(1, 5), Point(1)]), hash(Point(1, 2)) == hash((1, 2)), len({Point(1), Point(1)}))
)
show(lambda: (Point(1) <= Point(1), Point(2) > Point(1), Point(1) >= Point(3), copy.deepcopy(Point(4))))
try:
    Point(1).x = 3
except Exception as error:
    print(f"{type(error).__name__}: {error}")
try:
    del Point(1).y
except Exception as error:
    print(f"{type(error).__name__}: {error}")
match Point(1, 2):
    case Point(a, b):
        print(a, b)


@dataclass
class Job:
    size: int
    scale: InitVar[int] = 2
    total: int = field(init=False)
    _: KW_ONLY
    owner: str
    retries: int = 3

    def __post_init__(self, scale):
        self.total = self.size * scale


show(lambda: (Job(3, 4, owner="me"), Job.__match_args__))
show(lambda: Job(3))
show(lambda: replace(Job(1, owner="x"), total=3))


class Greeter:
    __slots__ = ()

    def greet(self):
        return "hello"


@dataclass(slots=True, kw_only=True)
class Compact(Greeter):
    a: int = 1

    def greet(self):
        return super().greet() + "!"


show(lambda: (Compact(a=2), Compact.__slots__, Compact().greet(), copy.copy(Compact(a=5)), Compact.__annotations__))
try:
    Compact().b = 1
except Exception as error:
    print(f"{type(error).__name__}: {error}")


@dataclass
class Child(Item):
    price: float = 9
    extra: bool = True


show(lambda: (Child("c"), Child("c") == Item("c")))
show(lambda: make_dataclass("Made", ["a", ("b", int, 2), ("c", list, field(default_factory=list))], frozen=True)(1))
show(lambda: make_dataclass("Bad", ["a", "a"]))
show(lambda: make_dataclass("Bad", ["class"]))
show(lambda: make_dataclass("Bad", ["a=print(1)"]))
show(lambda: field(default=1, default_factory=int))
try:

    @dataclass
    class A:
        a: int = 1
        b: int
except Exception as error:
    print(f"{type(error).__name__}: {error}")
try:

    @dataclass
    class A:
        a: list = []
except Exception as error:
    print(f"{type(error).__name__}: {error}")
try:

    @dataclass
    class A:
        a = field()
except Exception as error:
    print(f"{type(error).__name__}: {error}")
try:

    @dataclass
    class A(Point):
        z: int = 0
except Exception as error:
    print(f"{type(error).__name__}: {error}")
try:

    @dataclass(order=True, eq=False)
    class A:
        a: int
except Exception as error:
    print(f"{type(error).__name__}: {error}")
