"""Makes the members of an enumeration, and files them by name and by value."""

import _sandbox

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The name under which a MemberBuilder waits in the namespace of its class.
BUILDER = "__member_builder__"


class MemberBuilder:
    """Makes the members from `__set_name__`, so that `__init_subclass__` sees them."""

    def __init__(self, values: dict[str, Any], may_redefine_naming: bool) -> None:
        self.values = values
        # Whether the class may have another `name` or `value` than its base has.
        self.may_redefine_naming = may_redefine_naming
        self.error: Exception | None = None

    def __set_name__(self, cls: Any, _: str) -> None:
        type.__delattr__(cls, BUILDER)
        if self.may_redefine_naming:
            type.__setattr__(cls, "_plain_attributes_", _plain_attributes(cls))
        # Raised from here, an error would be given a note about this class.
        try:
            for name, value in self.values.items():
                _add_member(cls, name, value)
        except Exception as error:
            self.error = error


def name_member(member: Any, name: str | None, value: Any) -> None:
    """Set the name and value. The public copies are plain attributes, which read faster than properties."""
    object.__setattr__(member, "_name_", name)
    object.__setattr__(member, "_value_", value)
    if "name" in member._plain_attributes_:
        object.__setattr__(member, "name", name)
    if "value" in member._plain_attributes_:
        object.__setattr__(member, "value", value)


def _add_member(cls: Any, name: str, value: Any) -> None:
    data_type = cls._member_type_
    arguments = value if isinstance(value, tuple) else (value,)
    if data_type is tuple:
        arguments = (arguments,)
    construct = cls._new_member_
    made = construct(cls) if construct is object.__new__ else construct(cls, *arguments)
    if hasattr(made, "_value_"):
        value = made._value_
    elif data_type is not object:
        try:
            value = data_type(*arguments)
        except Exception as error:
            raise TypeError("_value_ not set in __new__, unable to create it") from error
    name_member(made, name, value)
    object.__setattr__(made, "__objclass__", cls)
    made.__init__(*arguments)
    object.__setattr__(made, "_sort_order_", len(cls._member_names_))
    canonical = find_member(cls, value)
    if canonical is None:
        canonical = made
        if cls.__admit__(made):
            cls._member_names_.append(name)
        bind_value(cls, value, made)
    bind_name(cls, name, canonical)


def bind_value(cls: Any, value: Any, member: Any) -> None:
    try:
        cls._value2member_map_[value] = member
    except TypeError:
        cls._unhashable_values_.append((value, member))


def find_member(cls: Any, value: Any) -> Any:
    """The member that has this value, or None."""
    try:
        return cls._value2member_map_.get(value)
    except TypeError:
        pairs = [*cls._unhashable_values_, *cls._value2member_map_.items()]
        return next((found for known, found in pairs if known == value), None)


class _MemberOrAttribute:
    """A name that gives a member on the class, and what a base defines for it on instances."""

    def __init__(self, member: Any, inherited: Any) -> None:
        self._member = member
        self._inherited = inherited

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        return self._member if instance is None else self._inherited.__get__(instance, owner)


def bind_name(cls: Any, name: str, member: Any) -> None:
    if cls._member_map_.get(name, member) is not member:
        raise NameError(f"{name!r} is already bound: {cls._member_map_[name]!r}")
    attribute = member
    # Listing the bases is slow, and only a script's own base can hide a name from hasattr().
    if name in ("name", "value") or hasattr(cls, name) or not all(map(_sandbox.is_library_class, cls.__bases__)):
        inherited = next((base.__dict__[name] for base in cls.__mro__[1:] if name in base.__dict__), None)
        if hasattr(type(inherited), "__get__"):
            attribute = _MemberOrAttribute(member, inherited)
    type.__setattr__(cls, name, attribute)
    cls._member_map_[name] = member


def _plain_attributes(cls: type) -> tuple[str, ...]:
    """Which of `name` and `value` the enumeration has not redefined."""
    namespaces = [base.__dict__ for base in cls.__mro__]
    definitions = {name: next((each[name] for each in namespaces if name in each), None) for name in ("name", "value")}
    return tuple([name for name, definition in definitions.items() if hasattr(definition, "_is_stored_")])
