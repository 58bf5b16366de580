def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


T = "global"


def first[T: int, *Ts, **P, U: (str, bytes) = str](value: T, default=T) -> list[U]:
    return T, default


class Box[T, V = Missing]:
    Bound = float
    item: T

    def get[S: Bound](self, other: S) -> T:
        return T

    type Inner = list[Bound]


type Tree[T] = T | list[Tree[T]]
type Simple = Undefined

t, ts, p, u = first.__type_params__
print(first.__type_params__, first(1), T, first.__annotations__)
print(t.__name__, t.__bound__, t.__constraints__, u.__constraints__, u.__default__, type(ts).__name__, type(p).__name__)
print(Box.__type_params__, Box().get(1), Box.__annotations__, Box.get.__type_params__[0].__bound__, Box.Inner.__value__)
print(Box[int, str], type(Box[int, str]()).__name__, Box.get.__qualname__)
print(Tree, Tree.__name__, Tree.__type_params__, Tree.__value__, Tree[int], Simple.__type_params__)
attempt(lambda: Simple.__value__)
attempt(lambda: Box.__type_params__[1].__default__)


class Private[__T]:
    parameter = __T

    def get(self):
        return __T


print(Private.parameter, Private().get())
