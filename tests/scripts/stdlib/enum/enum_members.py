import copy
import enum
from dataclasses import dataclass
from enum import Enum, IntEnum, StrEnum, auto


def show(thunk):
    try:
        print(repr(thunk()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


class Color(Enum):
    RED = 1
    GREEN = auto()
    CRIMSON = 1
    LIST = [1]

    @property
    def lower(self):
        return self.name.lower()

    @classmethod
    def _missing_(cls, value):
        return cls.RED if value == "red" else None


show(
    lambda: (
        Color.RED,
        str(Color.GREEN),
        f"{Color.RED:>12}",
        Color.GREEN.value,
        Color.CRIMSON.name,
        Color.RED.lower,
        Color,
    )
)
show(
    lambda: (
        list(Color),
        list(reversed(Color)),
        len(Color),
        list(Color.__members__),
        Color(2),
        Color["RED"],
        Color("red"),
        Color([1]),
    )
)
show(
    lambda: (
        1 in Color,
        7 in Color,
        Color.RED in Color,
        Color.RED == 1,
        copy.deepcopy(Color.RED) is Color.RED,
        {Color.RED: 1},
    )
)
show(lambda: Color(5))
show(lambda: Color["x"])
show(lambda: Color.BLUE)
show(lambda: Color.value)
show(lambda: Color.RED < Color.GREEN)
show(lambda: enum.unique(Color))
try:
    Color.RED = 3
except Exception as error:
    print(f"{type(error).__name__}: {error}")
try:
    del Color.RED
except Exception as error:
    print(f"{type(error).__name__}: {error}")
try:
    Color.RED.value = 3
except Exception as error:
    print(f"{type(error).__name__}: {error}")
try:

    class More(Color):
        pass
except Exception as error:
    print(f"{type(error).__name__}: {error}")
try:

    class Twice(Enum):
        A = 1
        A = 2
except Exception as error:
    print(f"{type(error).__name__}: {error}")
try:

    class Reserved(Enum):
        _a_ = 1
except Exception as error:
    print(f"{type(error).__name__}: {error}")
try:

    class Words(StrEnum):
        A = 1
except Exception as error:
    print(f"{type(error).__name__}: {error}")


class Level(IntEnum):
    LOW = 1
    HIGH = 5


class Mode(StrEnum):
    FAST = auto()


class Tag(str, Enum):
    A = "a"


show(
    lambda: (
        Level.LOW + 1,
        Level.HIGH > Level.LOW,
        str(Level.LOW),
        f"{Level.HIGH:03d}",
        Level(5),
        [0, 1][Level.LOW],
        "%s" % Level.LOW,
    )
)
show(
    lambda: (
        Mode.FAST,
        str(Mode.FAST),
        Mode.FAST == "fast",
        Mode("fast").upper(),
        type(Mode.FAST.value),
        {"fast": 1}[Mode.FAST],
    )
)
show(lambda: (Tag.A, str(Tag.A), f"{Tag.A}", Tag.A + "b"))


class Planet(Enum):
    EARTH = (5.9, 6.3)

    def __init__(self, mass, radius):
        self.mass = mass


class Coin(Enum):
    def __new__(cls, cents, label):
        made = object.__new__(cls)
        made._value_ = cents
        made.label = label
        return made

    DIME = 10, "dime"


class Column(Enum):
    name = 1
    value = 2
    helper = enum.nonmember(3)


class Doubled(Enum):
    A = 2

    @property
    def value(self):
        return super().value * 2


@dataclass
class Size:
    legs: int


class Animal(Size, Enum):
    DOG = 4


show(
    lambda: (
        Planet.EARTH.mass,
        Planet((5.9, 6.3)),
        Coin(10).label,
        Coin.DIME.value,
        Doubled.A.value,
        Animal.DOG,
        Animal.DOG.legs,
    )
)
show(lambda: (Column.name, Column.name.name, Column.value.value, Column.helper))
show(lambda: (list(Enum("Made", "a b", start=3)), list(IntEnum("Pairs", [("x", 4)])), list(Enum("Keys", {"k": "v"}))))
show(lambda: enum.verify(enum.CONTINUOUS)(Level))
match Color(2):
    case Color.GREEN:
        print("green")


class Book(StrEnum):
    author = "author"
    title = "title"


show(lambda: (Book.title, Book.author.title(), Book.title.value))
