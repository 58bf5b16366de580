"""What the body of an enumeration may say, and the namespace that records it."""

import _sandbox

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# What every class body stores, without its author writing it.
_IMPLICIT = ("__module__", "__qualname__", "__doc__")
_SETTINGS = """_order_ _generate_next_value_ _numeric_repr_ _missing_ _ignore_ _iter_member_ _iter_member_by_value_
    _iter_member_by_def_ _add_alias_ _add_value_alias_""".split()


class _Unassigned:
    def __repr__(self) -> str:
        return "_auto_null"


_UNASSIGNED = _Unassigned()


class auto:
    """Stands for the next value in an enumeration."""

    def __init__(self, value: Any = _UNASSIGNED) -> None:
        self.value = value

    def __repr__(self) -> str:
        return f"auto({self.value!r})"


class member:
    """Makes a member of a value that would otherwise be an ordinary attribute."""

    def __init__(self, value: Any) -> None:
        self.value = value


class nonmember:
    """Makes an ordinary attribute of a value that would otherwise be a member."""

    def __init__(self, value: Any) -> None:
        self.value = value


def _is_descriptor(value: Any) -> bool:
    if isinstance(value, (int, str, auto)) and _sandbox.is_library_class(type(value)):
        return False
    return hasattr(value, "__get__") or hasattr(value, "__set__") or hasattr(value, "__delete__")


def _is_wrapped_in(name: str, underscores: int) -> bool:
    """Whether exactly so many underscores begin and end the name."""
    if not name.strip("_"):
        return False
    return len(name) - len(name.lstrip("_")) == underscores == len(name) - len(name.rstrip("_"))


class EnumDict(dict):  # type: ignore[type-arg]
    """The namespace of an enumeration's body, which notes the names that become members."""

    def __init__(self, cls_name: str | None = None) -> None:
        self._class_name = cls_name
        self._members: dict[str, Any] = {}
        self._history: list[Any] = []
        self._ignored: list[str] = []
        self._next_value: Any = None
        self._has_generated = False

    @property
    def member_names(self) -> list[str]:
        return list(self._members)

    def __setitem__(self, name: str, value: Any) -> None:
        if name in _IMPLICIT:
            pass
        elif name.startswith("_") and self._is_reserved(name):
            name = "_order_" if name == "__order__" else name
            value = self._configure(name, value)
        elif name in self._members:
            raise TypeError(f"{name!r} already defined as {self[name]!r}")
        elif isinstance(value, nonmember):
            value = value.value
        elif name not in self._ignored and not _is_descriptor(value) and not self._is_nested_class(value):
            if name in self:
                raise TypeError(f"{name!r} already defined as {self[name]!r}")
            value = self._members[name] = self._fill_in(name, value.value if isinstance(value, member) else value)
        dict.__setitem__(self, name, value)

    def update(self, members: Any, **more_members: Any) -> None:  # type: ignore[override]
        pairs = [(name, members[name]) for name in members.keys()] if hasattr(members, "keys") else members
        for name, value in (*pairs, *more_members.items()):
            self[name] = value

    def _is_reserved(self, name: str) -> bool:
        is_private = name.startswith(f"_{self._class_name}__") and not name.endswith("__")
        return is_private or _is_wrapped_in(name, 2) or _is_wrapped_in(name, 1)

    def _is_nested_class(self, value: Any) -> bool:
        if not isinstance(value, type):
            return False
        return f".{value.__qualname__}".endswith(f".{self._class_name}.{value.__name__}")

    def _configure(self, name: str, value: Any) -> Any:
        if name == "_generate_next_value_":
            if self._has_generated:
                raise TypeError("_generate_next_value_ must be defined before members")
            self._next_value = value.__func__ if isinstance(value, staticmethod) else value
        elif name == "_ignore_":
            value = self._ignored = value.replace(",", " ").split() if isinstance(value, str) else list(value)
            if taken := set(value) & set(self._members):
                raise ValueError(f"_ignore_ cannot specify already set names: {taken!r}")
        elif _is_wrapped_in(name, 1) and name not in _SETTINGS and not name.startswith("_repr_"):
            if not name.startswith(f"_{self._class_name}__"):
                raise ValueError(f"_sunder_ names, such as {name!r}, are reserved for future Enum use")
        return value

    def _fill_in(self, name: str, value: Any) -> Any:
        """Replace `auto()`, alone or in a tuple, by its value."""
        if isinstance(value, auto):
            self._history.append(self._generate(name, value))
            return value.value
        if not isinstance(value, tuple) or not any(isinstance(item, auto) for item in value):
            self._history.append(value)
            return value
        items = [self._fill_in(name, item) if isinstance(item, auto) else item for item in value]
        return type(value)(*items) if hasattr(value, "_fields") else type(value)(items)

    def _generate(self, name: str, placeholder: auto) -> Any:
        if placeholder.value is _UNASSIGNED:
            placeholder.value = self._next_value(name, 1, len(self._members), self._history[:])
            self._has_generated = True
        return placeholder.value
