import functools
import operator
from collections.abc import Mapping
from functools import Placeholder, cache, cached_property, cmp_to_key, lru_cache, partial, reduce, singledispatch


def show(thunk):
    try:
        print(repr(thunk()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


show(lambda: (reduce(operator.mul, range(1, 6)), reduce(lambda a, b: a + [b], "ab", []), reduce(max, [], initial=1)))
show(lambda: reduce(max, []))
show(lambda: reduce(max, 1))
show(
    lambda: (
        partial(int, base=2)("11"),
        partial(partial(max, 1), 2, key=abs),
        partial(divmod, Placeholder, 3)(7),
        partial(max, 1).args,
    )
)
show(lambda: partial(divmod, Placeholder, 3)())
show(lambda: partial(1))
show(
    lambda: (
        sorted("bca", key=cmp_to_key(lambda x, y: (x < y) - (x > y))),
        min([2.5, 1.5], key=cmp_to_key(operator.sub)),
    )
)


@cache
def fib(n: int) -> int:
    """Fibonacci."""
    return n if n < 2 else fib(n - 1) + fib(n - 2)


show(lambda: (fib(80), fib.cache_info(), fib.__name__, fib.__doc__, fib.__wrapped__(3), fib.cache_parameters()))
show(lambda: fib([]))


@lru_cache(maxsize=2, typed=True)
def echo(*args, **kwargs):
    print("computing", args, kwargs)


for value in (1, 1.0, 1, 2, 1, 1.0):
    echo(value)
echo(a=1)
echo(a=1)
show(lambda: (echo.cache_info(), echo.cache_clear(), echo.cache_info()))


def logged(function):
    @functools.wraps(function)
    def wrapper(*args):
        return function(*args)

    return wrapper


def add(a: int, b: int) -> int:
    "Adds."
    return a + b


add.tag = "t"
show(
    lambda: (logged(add).__name__, logged(add).__doc__, logged(add).tag, logged(add).__annotations__, logged(len)("ab"))
)


@functools.total_ordering
class Version:
    def __init__(self, number):
        self.number = number

    def __eq__(self, other):
        return self.number == other.number

    def __ge__(self, other):
        return self.number >= other.number

    __hash__ = object.__hash__

    @cached_property
    def label(self):
        print("labelling")
        return f"v{self.number}"

    @lru_cache
    def plus(self, n):
        return self.number + n

    next = functools.partialmethod(plus, 1)

    @functools.singledispatchmethod
    def merge(self, other):
        return "anything"

    @merge.register
    def _(self, other: int):
        return "int"


one = Version(1)
show(lambda: [(one < Version(n), one <= Version(n), one > Version(n)) for n in range(3)])
show(lambda: (one.label, one.label, one.plus(2), one.next(), one.merge(1), one.merge("")))


@singledispatch
def kind(value):
    return "other"


@kind.register
def _(value: int | float):
    return "number"


kind.register(Mapping, lambda value: "mapping")
show(lambda: (kind(True), kind(1.5), kind({}), kind("")))
show(lambda: kind())
