"""Makes sandbox tools from those of a framework."""

import functools
import inspect
import itertools
import keyword
import operator
import re
import textwrap
import types
import typing
import unicodedata
from collections.abc import Awaitable, Callable, Iterable, Mapping
from inspect import Parameter, Signature
from typing import Any, TypeVar

from .._tool import Tool
from ._media import FORMATS
from ._schemas import Schema, Shape, annotation, shape

T = TypeVar("T")

# What an integration takes: functions, `Tool`s and the framework's own tools, with or without names.
ToolCollection = Mapping[str, T | Tool | Callable[..., Any]] | Iterable[T | Tool | Callable[..., Any]]


def identifier(name: str) -> str:
    """The nearest name that a script can write."""
    name = re.sub(r"\W", "_", unicodedata.normalize("NFKC", name))
    if not name.isidentifier():
        name = "_" + re.sub(r"\W", "_", name, flags=re.ASCII)
    return name + "_" * keyword.iskeyword(name)


def by_identifier(named: Iterable[tuple[str, T]]) -> dict[str, T]:
    found: dict[str, T] = {}
    originals: dict[str, str] = {}
    for original, item in named:
        name = identifier(original)
        if name in found:
            raise ValueError(f"{originals[name]!r} and {original!r} would both be called {name} in a script")
        found[name], originals[name] = item, original
    return found


def distinct_identifiers(
    originals: Iterable[str], taken: Iterable[str] = (), preferred: Callable[[str], str] = identifier
) -> dict[str, str]:
    """A script's name for each of some names that the host did not choose. Where two would meet, one gets a number.

    A name that needs no change keeps it, and the outcome does not depend on the order.
    """
    wanted, used = {original: preferred(original) for original in originals}, set(taken)
    chosen: dict[str, str] = {}
    in_order = sorted(wanted, key=lambda original: (wanted[original] != original, original))
    for original in in_order:
        if wanted[original] not in used:
            chosen[original] = wanted[original]
            used.add(wanted[original])
    for original in in_order:
        if original not in chosen:
            numbered = (f"{wanted[original].rstrip('_')}_{number}" for number in itertools.count(2))
            chosen[original] = next(name for name in numbered if name not in used)
            used.add(chosen[original])
    return {original: chosen[original] for original in wanted}


def by_name(tools: ToolCollection[Any]) -> dict[str, Any]:
    if isinstance(tools, Mapping):
        return dict(tools)
    return by_identifier((_name_of(tool), tool) for tool in tools)


def _name_of(tool: object) -> str:
    function = unwrapped(tool)
    name = getattr(function, "name", None) or getattr(function, "__name__", None)
    if not isinstance(name, str) or name == "<lambda>":
        raise TypeError(f"{tool!r} has no name: pass tools as a mapping of names to tools")
    return name


def unwrapped(tool: object) -> Any:
    """What is inside a `Tool`, or else the tool itself."""
    return tool.function if isinstance(tool, Tool) else tool


def refuse_unknown(cls: type, keywords: Iterable[str], known: Iterable[str]) -> None:
    if unknown := set(keywords) - set(known):
        raise TypeError(f"{cls.__name__}() got an unexpected keyword argument {min(unknown)!r}")


def names(given: Iterable[str]) -> frozenset[str]:
    """As a script writes them. One name may stand for a list of it."""
    return frozenset(map(identifier, [given] if isinstance(given, str) else given))


def parallel_names(given: Iterable[str], tools: Mapping[str, object], kind: type) -> frozenset[str]:
    """Those of the `parallel` option, which is for a framework's own tools."""
    wanted = names(given)
    known = {identifier(name): name for name, tool in tools.items() if isinstance(unwrapped(tool), kind)}
    if unknown := wanted - known.keys():
        raise ValueError(f"parallel names {min(unknown)!r}, which is not a {kind.__name__} among the tools")
    return frozenset(known[name] for name in wanted)


def return_annotation(function: object) -> Any:
    """That of the function inside a framework's tool, if there is one and it can be read."""
    try:
        return inspect.signature(function, eval_str=True).return_annotation  # type: ignore[arg-type]
    except Exception:
        return Signature.empty


def replaced_types(hint: Any, replacements: Mapping[Any, Any]) -> Any:
    """An annotation with some classes replaced, also in its unions and lists."""
    parts = [replaced_types(part, replacements) for part in typing.get_args(hint)]
    if typing.get_origin(hint) in (typing.Union, types.UnionType):
        return functools.reduce(operator.or_, parts)
    if typing.get_origin(hint) is list:
        return types.GenericAlias(list, tuple(parts))
    return replacements.get(hint, hint) if isinstance(hint, type) else hint


def function_from_schema(
    call: Callable[[dict[str, Any]], Any], schema: Schema, description: str | None, returns: Any = Signature.empty
) -> Callable[..., Any]:
    """A function with the signature of a JSON Schema, which passes `call` its arguments under the schema's names.

    What a script leaves out is left out, so that the tool applies its own defaults.
    """
    members = shape(schema)
    properties = members.properties
    originals = {name: original for original, name in distinct_identifiers(properties).items()}
    required = {name for name in members.required if "default" not in properties.get(name, {})}
    parameters = [
        Parameter(
            name,
            Parameter.POSITIONAL_OR_KEYWORD,
            default=Parameter.empty if original in required else properties[original].get("default", ...),
            annotation=annotation(properties[original], schema, original, FORMATS),
        )
        for name, original in originals.items()
    ]
    _require_keywords_after_gap(parameters)
    if members.is_open is not False or required - properties.keys():
        rest = "kwargs"
        while rest in originals:
            rest += "_"
        parameters.append(Parameter(rest, Parameter.VAR_KEYWORD))
    signature = Signature(parameters, return_annotation=returns)

    def arguments(positional: tuple[Any, ...], keywords: dict[str, Any]) -> dict[str, Any]:
        given = dict(zip(originals, positional, strict=False)) | keywords
        return {originals.get(name, name): value for name, value in given.items()}

    def plain(*positional: Any, **keywords: Any) -> Any:
        return call(arguments(positional, keywords))

    async def asynchronous(*positional: Any, **keywords: Any) -> Any:
        answer: Awaitable[Any] = call(arguments(positional, keywords))
        return await answer

    function: Any = asynchronous if inspect.iscoroutinefunction(call) else plain
    function.__signature__, function._is_from_schema = signature, True
    function.__annotations__ = {each.name: each.annotation for each in parameters} | {"return": returns}
    function.__doc__ = _docstring(description, members, originals)
    return function  # type: ignore[no-any-return]


def _require_keywords_after_gap(parameters: list[Parameter]) -> None:
    """Python has no required positional parameter after an optional one, and reordering them would surprise."""
    has_optional = is_keyword = False
    for index, parameter in enumerate(parameters):
        is_required = parameter.default is Parameter.empty
        is_keyword |= has_optional and is_required
        has_optional |= not is_required
        if is_keyword:
            parameters[index] = parameter.replace(kind=Parameter.KEYWORD_ONLY)


def _docstring(description: str | None, members: Shape, originals: dict[str, str]) -> str:
    lines = []
    for name, original in originals.items():
        schema = members.properties[original]
        notes = [schema.get("description")]
        # Nothing else tells `created>` from `created<`.
        if name.rstrip("_") != original.replace("-", "_").rstrip("_"):
            notes.append(f"Sent as {original!r}.")
        # A stub shows only numbers and None as defaults.
        if isinstance(schema.get("default"), str | list | dict):
            notes.append(f"Default: {schema['default']!r}.")
        if any(notes):
            lines.append(f"{name}: {' '.join(str(note) for note in notes if note)}")
    arguments = "Args:\n" + textwrap.indent("\n".join(lines), "    ") if lines else ""
    renamed = {original: name for name, original in originals.items()}
    forms = [", ".join(renamed.get(each, each) for each in form) or "nothing" for form in members.alternatives]
    choice = "Give one of these sets of arguments: " + "; or ".join(forms) + "." if forms else ""
    # The first newline keeps `inspect.getdoc` from removing the indentation of the arguments.
    return "\n" + "\n\n".join(filter(None, [inspect.cleandoc(description or ""), choice, arguments]))
