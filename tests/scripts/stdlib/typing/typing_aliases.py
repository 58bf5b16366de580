import collections.abc
import types
import typing
from typing import Annotated, Any, Callable, ClassVar, Concatenate, Dict, Final, Generator, List, Literal, NewType
from typing import Optional, ParamSpec, Tuple, TypeVar, TypeVarTuple, Union, get_args, get_origin


def show(thunk):
    try:
        print(repr(thunk()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


T, U, P, Ts = TypeVar("T"), TypeVar("U", bound=int, covariant=True), ParamSpec("P"), TypeVarTuple("Ts")
show(
    lambda: (
        list[int],
        dict[str, list[int | None]],
        tuple[()],
        tuple[int, ...],
        list["a"],
        [*tuple[int]],
        list[int]([1]),
    )
)
show(
    lambda: (
        List[int],
        Dict[str, Any],
        Optional[str],
        Union[int, str, int],
        Union[int],
        Tuple[()],
        List[None],
        List["a"],
        Any,
    )
)
show(
    lambda: (
        Callable[..., int],
        Callable[[], None],
        collections.abc.Callable[[int], None],
        Callable[Concatenate[int, P], T],
    )
)
show(
    lambda: (
        Literal[1, 1, True, Literal["a"]],
        Annotated[Annotated[int, 1], "a"],
        ClassVar[int],
        Final,
        Generator[int],
        T,
        U,
        P.args,
    )
)
show(
    lambda: (
        dict[T, U][str, int],
        List[T][int],
        Optional[T][int],
        Callable[P, T][[int, str], int],
        tuple[T, *Ts][int, str, bool],
    )
)
show(
    lambda: (
        Optional[int] == (None | int),
        List[int] == List[int],
        List[int] == list[int],
        Literal[1] == Literal[True],
        Union is types.UnionType,
    )
)
show(
    lambda: (
        len({int | str, str | int, list[int], list[int]}),
        List[int] | "x",
        NewType("UserId", int),
        NewType("N", int)(3),
    )
)
for hint in (int, list[int], List, Dict[str, int], int | None, Literal["a"], Annotated[int, 1], Callable[[int], str]):
    print(get_origin(hint), get_args(hint))
show(
    lambda: (
        isinstance(1, int | str),
        isinstance(None, Optional[int]),
        issubclass(bool, str | int),
        isinstance([], List),
        isinstance({}, typing.Mapping),
    )
)
show(lambda: isinstance([], list[int]))
show(lambda: isinstance([], List[int]))
show(lambda: isinstance(1, Any))
show(lambda: int | "x")
show(lambda: List())
show(lambda: List[int, int])
show(lambda: list[int][int])
show(lambda: dict[T, U][int])
show(lambda: Optional[int, str])
show(lambda: Union[()])
show(lambda: Annotated[int])
show(lambda: TypeVar("V", int))
show(lambda: typing.Self[int])
show(lambda: (typing.cast(int, "a"), typing.TYPE_CHECKING))
show(lambda: typing.assert_never(3))

type Pair[K, V = int] = tuple[K, V]
type Tree = list[Tree] | int


def first[S: (int, str), B: float](items: list[S]) -> S: ...


show(lambda: (Pair, Pair[str], Pair.__value__, Pair.__type_params__[1].__default__, Tree.__value__, Tree | None))
show(lambda: (first.__type_params__, first.__type_params__[0].__constraints__, first.__type_params__[1].__bound__))
