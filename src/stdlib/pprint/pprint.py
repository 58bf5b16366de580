"""Reprs of nested data. The one-line form is made here; `_pprint_layout` breaks it over lines."""

from _pprint_layout import SCALARS, Layout, in_order, recursion_marker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

__all__ = ["pprint", "pformat", "isreadable", "isrecursive", "saferepr", "PrettyPrinter", "pp"]


def pprint(
    object: Any, stream: Any = None, indent: int = 1, width: int = 80, depth: int | None = None, *,
    compact: bool = False, sort_dicts: bool = True, underscore_numbers: bool = False,
) -> None:  # fmt: skip
    PrettyPrinter(
        indent, width, depth, stream, compact=compact, sort_dicts=sort_dicts, underscore_numbers=underscore_numbers
    ).pprint(object)


def pformat(
    object: Any, indent: int = 1, width: int = 80, depth: int | None = None, *,
    compact: bool = False, sort_dicts: bool = True, underscore_numbers: bool = False,
) -> str:  # fmt: skip
    return PrettyPrinter(
        indent, width, depth, compact=compact, sort_dicts=sort_dicts, underscore_numbers=underscore_numbers
    ).pformat(object)


def pp(object: Any, *args: Any, sort_dicts: bool = False, **kwargs: Any) -> None:
    pprint(object, *args, sort_dicts=sort_dicts, **kwargs)


def saferepr(object: Any) -> str:
    return PrettyPrinter().format(object, {}, None, 0)[0]


def isreadable(object: Any) -> bool:
    return PrettyPrinter().format(object, {}, None, 0)[1]


def isrecursive(object: Any) -> bool:
    return PrettyPrinter().isrecursive(object)


_UNDOCUMENTED = "_format _repr _safe_repr _dispatch _format_items _format_dict_items _format_namespace_items"


class PrettyPrinter:
    """A set of layout options that can be used many times."""

    def __init_subclass__(cls, **options: Any) -> None:
        from _refusals import refuse_overrides

        super().__init_subclass__(**options)
        refuse_overrides(cls, PrettyPrinter, _UNDOCUMENTED)

    def __init__(
        self, indent: int = 1, width: int = 80, depth: int | None = None, stream: Any = None, *,
        compact: bool = False, sort_dicts: bool = True, underscore_numbers: bool = False,
    ) -> None:  # fmt: skip
        self._indent, self._width = int(indent), int(width)
        if self._indent < 0:
            raise ValueError("indent must be >= 0")
        if depth is not None and depth <= 0:
            raise ValueError("depth must be > 0")
        if not self._width:
            raise ValueError("width must be != 0")
        self._depth = depth
        self._stream = stream
        self._compact = bool(compact)
        self._sort_dicts = sort_dicts
        self._underscore_numbers = underscore_numbers

    def pprint(self, object: Any) -> None:
        print(self.pformat(object), file=self._stream)

    def pformat(self, object: Any) -> str:
        text: str = Layout(self).render(object, column=0, reserve=0)
        return text

    def isrecursive(self, object: Any) -> bool:
        return self.format(object, {}, 0, 0)[2]

    def isreadable(self, object: Any) -> bool:
        _, readable, recursive = self.format(object, {}, 0, 0)
        return readable and not recursive

    def format(self, object: Any, context: dict[int, int], maxlevels: int | None, level: int) -> tuple[str, bool, bool]:
        """The one-line text, whether it reads back as the value, and whether the value contains itself."""
        kind: Any = type(object)
        if kind in SCALARS:
            return repr(object), True, False
        method = kind.__repr__
        if method is int.__repr__ and isinstance(object, int):
            return f"{object:_d}" if self._underscore_numbers else repr(object), True, False
        if method is dict.__repr__:
            opener, closer = "{", "}"
        elif method is list.__repr__:
            opener, closer = "[", "]"
        elif method is tuple.__repr__:
            opener, closer = "(", ",)" if len(object) == 1 else ")"
        else:
            text = repr(object)
            return text, bool(text) and text[0] != "<", False
        if not object:
            return opener + closer, True, False
        if maxlevels and level >= maxlevels:
            return f"{opener}...{closer}", False, id(object) in context
        if id(object) in context:
            return recursion_marker(object), False, True
        children = [part for entry in self._entries(object) for part in entry] if opener == "{" else object
        context[id(object)] = 1
        texts, readable, recursive = zip(
            *[self.format(child, context, maxlevels, level + 1) for child in children], strict=True
        )
        del context[id(object)]
        items = map(": ".join, zip(texts[::2], texts[1::2], strict=True)) if opener == "{" else texts
        return opener + ", ".join(items) + closer, all(readable), any(recursive)

    def _entries(self, mapping: Any) -> Iterable[tuple[Any, Any]]:
        if not self._sort_dicts:
            return list(mapping.items())
        entries = dict(mapping.items())
        return [(key, entries[key]) for key in in_order(entries)]
