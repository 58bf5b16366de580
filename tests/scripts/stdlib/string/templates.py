from __future__ import annotations

from dataclasses import InitVar, dataclass, fields
from string.templatelib import Interpolation, Template, convert
from typing import ClassVar, get_type_hints

name = "x"
template = t"a{name!r:>{3}}{1 + 1}"
print(template, list(template), template.values, (template + t"z").strings, Template("a", "b"), convert("é", "a"))
for mistake in (lambda: Template(1), lambda: template + "s", lambda: Interpolation(1, "a", "x")):
    try:
        mistake()
    except Exception as error:
        print(f"{type(error).__name__}: {error}")
match template.interpolations[0]:
    case Interpolation(value, expression, conversion, spec):
        print(value, expression, conversion, spec)


@dataclass
class Deferred:
    a: list[Deferred]
    b: ClassVar[int] = 1
    c: InitVar[int] = 2


print([(each.name, each.type) for each in fields(Deferred)], get_type_hints(Deferred))
