"""The module's docstring."""

from __future__ import annotations


def function(a: dict[str,int], b: "Quoted" = 1, *c: (int|None)) -> tuple[ int, ... ]:
    pass


class Record:
    handler: Callable[[int,str], a.b.C]
    mode: Literal["r", 'w'] | None = None
    size: Annotated[int, Field(gt = 0)]


print(function.__annotations__, Record.__annotations__, __doc__)
