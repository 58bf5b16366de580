# Classes whose annotations name the class itself, or one that comes later.
import dataclasses
import functools
import typing
from dataclasses import InitVar, dataclass, fields
from typing import Annotated, ClassVar, NamedTuple, NotRequired, Optional, ReadOnly, Required, TypedDict
from typing import NotRequired as Maybe


@dataclass
class Tree:
    value: int
    children: list[Tree]
    index: dict[str, Tree | None]
    parent: Optional[Tree] = None
    sibling: Tree | None = None
    either: int | Later = 0
    boxed: Later[int] = None
    quoted: "Tree" = None
    roots: ClassVar[list[Tree]] = []
    seed: InitVar[Tree] = None


class Later[T]:
    pass


for each in fields(Tree):
    print(each.name, repr(each.type), typing.get_origin(each.type))
print(typing.get_type_hints(Tree)["index"], dataclasses.asdict(Tree(1, [], {})))


class Comment(TypedDict):
    text: str
    replies: NotRequired[list[Comment]]
    parent: typing.NotRequired[Comment]
    root: ReadOnly[Annotated[Maybe[Comment], "note"]]
    related: list[Comment]


class Draft(Comment, total=False):
    previous: Required[Draft]
    next: Draft
    replies: int


for record in (Draft, Comment):
    print(sorted(record.__required_keys__), sorted(record.__optional_keys__), sorted(record.__readonly_keys__))
    print(record.__annotations__)
    print(typing.get_type_hints(record))


class Link(NamedTuple):
    value: int
    rest: Link | None = None


print(Link.__annotations__, typing.get_type_hints(Link), Link(1, Link(2)))


@functools.cache
def cached(count: int, separator: "typing.Literal['\\n', '\\'']") -> list[Tree]:
    return []


print(typing.get_type_hints(cached))
