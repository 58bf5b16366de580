from typing import (
    Annotated,
    Generic,
    List,
    NamedTuple,
    NotRequired,
    Optional,
    Protocol,
    SupportsInt,
    TypedDict,
    TypeVar,
)
from typing import get_protocol_members, get_type_hints, is_typeddict, overload, runtime_checkable


def show(thunk):
    try:
        print(repr(thunk()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


T = TypeVar("T")


class Stack(Generic[T]):
    def __init__(self):
        self.items = []


class Box[K, V](dict[K, V]):
    pass


class Ints(Stack[int]):
    pass


show(
    lambda: (
        Stack[int],
        Stack[int]().items,
        Stack[str]().__orig_class__,
        Box[str, int],
        Box(a=1),
        Box.__parameters__,
        Ints.__orig_bases__,
    )
)
show(lambda: Stack[int, int])
show(lambda: Ints[int])
try:

    class Plain(Generic):
        pass
except Exception as error:
    print(f"{type(error).__name__}: {error}")


class Row(NamedTuple):
    """One row."""

    key: str
    size: int = 0

    def double(self):
        return self.size * 2


show(lambda: (Row("a"), Row("a", 2).double(), Row._fields, Row._field_defaults, Row.__annotations__, Row.__doc__))
show(lambda: NamedTuple("Pair", [("a", int)])(1))
show(lambda: Row())
try:

    class Bad(NamedTuple):
        a: int = 1
        b: int
except Exception as error:
    print(f"{type(error).__name__}: {error}")


class Movie(TypedDict):
    title: str
    year: NotRequired[int]


class Extra(Movie, total=False):
    score: float


show(
    lambda: (
        Extra(title="x"),
        sorted(Extra.__required_keys__),
        sorted(Extra.__optional_keys__),
        Extra.__annotations__,
        is_typeddict(Extra),
    )
)
show(lambda: TypedDict("Made", {"a-b": int}).__annotations__)
show(lambda: isinstance({}, Movie))


@runtime_checkable
class Closer(Protocol):
    def close(self): ...


@runtime_checkable
class Named(Protocol[T]):
    name: T


class Quiet(Protocol):
    def hush(self): ...


class File:
    def __init__(self):
        self.name = "f"

    def close(self): ...


class Explicit(Quiet):
    pass


show(
    lambda: (
        isinstance(File(), Closer),
        issubclass(File, Closer),
        isinstance(1, Closer),
        isinstance(File(), Named),
        isinstance(1.5, SupportsInt),
    )
)
show(lambda: (get_protocol_members(Named), Explicit().hush(), Named[int]))
show(lambda: isinstance(1, Quiet))
show(lambda: issubclass(File, Named))
show(lambda: Quiet())


class Node:
    value: Annotated[int, "unit"]
    next: Optional["Node"]
    children: "List[Node] | None"


def walk(node: "Node", depth: None = None) -> list["Node"]: ...


show(
    lambda: (
        get_type_hints(Node),
        get_type_hints(Node, include_extras=True)["value"],
        get_type_hints(walk),
        get_type_hints(Extra),
    )
)


def unknown(x: "Missing"): ...


show(lambda: get_type_hints(unknown))


@overload
def twice(x: int) -> int: ...
def twice(x):
    return x * 2


show(lambda: twice(2))
