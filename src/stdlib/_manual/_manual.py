"""`help`, for tools above all."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    def _tools_under(value: object, /) -> list[tuple[str, str, str, str]]: ...


_NOTHING: Any = object()
_INDENT = "    "
# A longer list of tools gives only their names.
_MAX_SIGNATURES = 60


def help(subject: Any = _NOTHING, /) -> None:
    tools = [] if subject is None else _tools_under(None if subject is _NOTHING else subject)
    if len(tools) == 1 and subject is not _NOTHING:
        name, signature, description, classes = tools[0]
        print(f"{classes}\n\n" * bool(classes) + _entry(f"def {name}{signature}:", description))
    elif len(tools) > _MAX_SIGNATURES:
        print(", ".join([name for name, *_ in tools]))
        print('Call help(name) for one of these tools, or search_tools("some words") to find the right one.')
    elif tools:
        for name, signature, description, _ in tools:
            print(_entry(name + signature, description.partition("\n")[0]))
    elif subject is _NOTHING:
        print("There are no tools.")
    elif isinstance(subject, str):
        print(f'There is no tool {subject!r}. Use search_tools("some words") to find one.')
    else:
        print(_about(subject))


def _entry(head: str, description: object) -> str:
    lines = description.strip().splitlines() if isinstance(description, str) else []
    return "\n".join([head, *[line and _INDENT + line for line in lines]])


def _about(subject: Any) -> str:
    has_members = isinstance(subject, type) or not callable(subject)
    if not hasattr(subject, "__name__"):
        subject = type(subject)
    text = _entry(subject.__name__ + _signature(subject), getattr(subject, "__doc__", None))
    names = [name for name in dir(subject) if not name.startswith("_")] if has_members else []
    return f"{text}\nIt has: {', '.join(names)}" if names else text


def _signature(subject: Any) -> str:
    from inspect import signature

    try:
        return str(signature(subject))
    except TypeError, ValueError, NameError:
        return "(...)" if callable(subject) else ""
