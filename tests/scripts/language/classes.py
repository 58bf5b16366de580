def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


class Base:
    "Documented."

    registry = []

    def __init_subclass__(cls):
        super().__init_subclass__()
        Base.registry.append(cls.__name__)

    def __class_getitem__(cls, item):
        return cls.__name__, item

    def who(self):
        return ["Base"]

    @classmethod
    def create(cls):
        return cls.__name__


class Left(Base):
    def who(self):
        return ["Left", *super().who()]


class Right(Base):
    def who(self):
        parent = super()
        return ["Right", *parent.who(), *[super().who()[0] for _ in "x"]]


class Both(*[Left, Right]):
    def who(self):
        keep = lambda: self
        return ["Both", *super().who(), *super(Left, keep()).who()]

    @classmethod
    def create(cls):
        return super().create() + "!"

    def own_class(self):
        return __class__

    def missing(self):
        return super().missing()

    @staticmethod
    def no_receiver():
        return super()


print(Both().who(), Both.create(), Base.registry, Left[int], Both().own_class())
print(Base.__doc__, Left.__doc__, Both.__module__, Both().__class__.__name__, isinstance(Both(), (int, Right)))
for case in (Both().missing, Both.no_receiver, lambda: super(), lambda: Base(1), lambda: super(Left, 1)):
    attempt(case)


def derive(*bases):
    class Derived(*bases):
        pass

    return Derived


for bases in ((Base, Left), (Left, Left), (int, str), (bool,), (Left, Right)):
    attempt(lambda: derive(*bases))


class Single:
    made = None

    def __new__(cls, value):
        cls.made = cls.made or super().__new__(cls)
        return cls.made if value else "no instance"

    def __init__(self, value):
        print("init", value)


class Returns:
    def __init__(self):
        return 1


print(Single(1) is Single(2), Single(0))
attempt(Returns)


class _Private:
    __count = 1

    def __method(self, __a, *, __b=2):
        return __a + __b + self.__count

    def call(self):
        return self.__method(1), [self.__count for __n in "x"], self.__method.__name__

    def absent(self):
        return __absent

    class __Inner:
        __deep = 3


print(_Private().call(), _Private._Private__count, _Private._Private__Inner._Inner__deep)
print(_Private._Private__Inner.__qualname__, _Private._Private__method.__kwdefaults__)
attempt(_Private().absent)
Made = type("Made", (Base,), {"value": 1})
print(Made, Made().value, type(Made), list[int], dict[str, list[int]], int | None, isinstance(1, int | str))
