"""Withholds a value's own `str` and `repr` where they could show what a converter hides."""

from .answers import TEXTS
from .parts import parts_of
from .recipes import Converters, Recipe, has_converter

# For each kind of recipe that has them, the position of its answers. Its content comes after them.
_ANSWERS_AT = {"instance.record": 4, "instance.tuple": 1, "instance.subclass": 3}


def without_hidden_text(recipe: Recipe, converters: Converters) -> Recipe:
    kind, parts, steps = recipe
    at = _ANSWERS_AT.get(kind or "")
    if at is None or not any(name in (parts[at] or ()) for name in TEXTS):
        return recipe
    if not any(has_converter(part, converters) for part in parts_of(parts[at + 1 :])):
        return recipe
    answers = {name: answer for name, answer in parts[at].items() if name not in TEXTS}
    return kind, (*parts[:at], answers, *parts[at + 1 :]), steps
