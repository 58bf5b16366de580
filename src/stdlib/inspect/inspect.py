"""What kind of thing an object is, what it has, and how it is called. Frames are only for packages."""

import _sandbox
from _structure import export

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    def _source(function: Any, /) -> tuple[str, int, str] | None: ...


__all__ = [  # noqa: F822
    "BoundArguments", "FullArgSpec", "Parameter", "Signature", "_empty", "cleandoc", "formatannotation",
    "get_annotations", "getdoc", "getfile", "getfullargspec", "getmembers", "getmodule", "getmro", "getsource",
    "getsourcefile", "getsourcelines", "isabstract", "isasyncgen", "isasyncgenfunction", "isawaitable", "isbuiltin",
    "isclass", "iscode", "iscoroutine", "iscoroutinefunction", "isdatadescriptor", "isframe", "isfunction",
    "isgenerator", "isgeneratorfunction", "isgetsetdescriptor", "ismemberdescriptor", "ismethod", "ismethoddescriptor",
    "ismethodwrapper", "ismodule", "isroutine", "istraceback", "signature", "unwrap",
]  # fmt: skip

_TYPES = _sandbox.TYPES
_GENERATOR, _COROUTINE, _ASYNC_GENERATOR = 0x20, 0x80, 0x200


def _load(name: str) -> Any:
    if name == "FullArgSpec":
        from collections import namedtuple

        return namedtuple(name, "args varargs varkw defaults kwonlyargs kwonlydefaults annotations", module=__name__)
    from _signatures import BoundArguments, Parameter, Signature, _empty, formatannotation

    return {each.__name__: each for each in (BoundArguments, Parameter, Signature, _empty, formatannotation)}[name]


def __getattr__(name: str) -> Any:
    return export(__name__, name, _load)


def _test_for(kind: str) -> Callable[[object], bool]:
    cls = _TYPES[kind]
    return lambda object: isinstance(object, cls)


ismodule, isfunction, ismethod = map(_test_for, ("ModuleType", "FunctionType", "MethodType"))
isgenerator, iscoroutine, isasyncgen = map(_test_for, ("GeneratorType", "CoroutineType", "AsyncGeneratorType"))
isbuiltin, iscode, istraceback = map(_test_for, ("BuiltinFunctionType", "CodeType", "TracebackType"))
ismemberdescriptor, isgetsetdescriptor = map(_test_for, ("MemberDescriptorType", "GetSetDescriptorType"))
ismethodwrapper = _test_for("MethodWrapperType")


def isclass(object: object) -> bool:
    return isinstance(object, type)


def isframe(object: object) -> bool:
    return (type(object).__module__, type(object).__name__) == ("builtins", "frame")


def isawaitable(object: object) -> bool:
    return hasattr(type(object), "__await__")


def isabstract(object: object) -> bool:
    return isinstance(object, type) and bool(getattr(object, "__abstractmethods__", None))


def isdatadescriptor(object: object) -> bool:
    is_settable = hasattr(type(object), "__set__") or hasattr(type(object), "__delete__") or isgetsetdescriptor(object)
    return is_settable and not isclass(object)


def ismethoddescriptor(object: object) -> bool:
    if isinstance(object, (_TYPES["MethodDescriptorType"], _TYPES["WrapperDescriptorType"])):
        return True
    is_other = isclass(object) or isfunction(object) or ismethod(object) or isdatadescriptor(object)
    return not is_other and hasattr(type(object), "__get__")


def isroutine(object: object) -> bool:
    return any([test(object) for test in (isbuiltin, isfunction, ismethod, ismethoddescriptor, ismethodwrapper)])


def _innermost(function: Any) -> Any:
    while ismethod(function) or (type(function).__module__, type(function).__name__) == ("functools", "partial"):
        function = function.__func__ if ismethod(function) else function.func
    return function


def _has_flag(function: Any, flag: int) -> bool:
    function = _innermost(function)
    return isfunction(function) and bool(function.__code__.co_flags & flag)


def isgeneratorfunction(obj: object) -> bool:
    return _has_flag(obj, _GENERATOR)


def isasyncgenfunction(obj: object) -> bool:
    return _has_flag(obj, _ASYNC_GENERATOR)


def iscoroutinefunction(obj: object) -> bool:
    from _tool_calls import makes_coroutines

    return makes_coroutines(_innermost(obj))


def getmro(cls: Any) -> Any:
    # The name is computed, so that the policy has its say.
    return getattr(cls, "__mro__")  # noqa: B009


def getmembers(object: object, predicate: Callable[[Any], object] | None = None) -> list[tuple[str, Any]]:
    """Without those that cannot be read, or that the policy refuses."""
    members: list[tuple[str, Any]] = []
    for name in dir(object):
        if _sandbox.allows_attribute(name) and (value := getattr(object, name, members)) is not members:
            members += [(name, value)] if predicate is None or predicate(value) else []
    return members


def unwrap(func: Any, *, stop: Callable[[Any], object] | None = None) -> Any:
    seen = [func]
    while not isinstance(func, type) and hasattr(func, "__wrapped__") and not (stop and stop(func)):
        func = func.__wrapped__
        if len(seen) > 1000 or any([func is earlier for earlier in seen]):
            raise ValueError(f"wrapper loop when unwrapping {seen[0]!r}")
        seen.append(func)
    return func


def cleandoc(doc: str) -> str:
    first, *rest = doc.expandtabs().split("\n")
    margin = min([len(line) - len(line.lstrip(" ")) for line in rest if line.lstrip(" ")], default=0)
    return "\n".join([first.lstrip(" "), *[line[margin:] for line in rest]]).strip("\n")


def _inherited_doc(object: Any) -> Any:
    if isinstance(object, type):
        candidates: list[Any] = list(object.__mro__[1:])
    elif ismethod(object):
        owner = object.__self__ if isinstance(object.__self__, type) else type(object.__self__)
        candidates = [getattr(base, object.__name__, None) for base in owner.__mro__]
    elif isfunction(function := getattr(object, "fget", object)) and "." in function.__qualname__:
        owner = _sandbox.globals_around(function).get(function.__qualname__.rpartition(".")[0])
        candidates = [getattr(base, function.__name__, None) for base in owner.__mro__] if isclass(owner) else []
    else:
        return None
    return next(iter([each.__doc__ for each in candidates if each is not None and each.__doc__ is not None]), None)


def getdoc(object: object) -> str | None:
    doc = getattr(object, "__doc__", None)
    doc = _inherited_doc(object) if doc is None else doc
    return cleandoc(doc) if isinstance(doc, str) else None


def getmodule(object: object, _filename: object = None) -> Any:
    from _importer import all_modules

    if ismodule(object):
        return object
    if not _sandbox.allows_attribute("__dict__"):
        _sandbox.unsupported("inspect", "inspect.getmodule() needs strict=False; read __module__ instead")
    return all_modules().get(getattr(object, "__module__", ""))


def _place_of_module(module: Any) -> tuple[str, int, str]:
    from _module_specs import SourceFileLoader

    loader: Any = getattr(module, "__loader__", None)
    if not isinstance(loader, SourceFileLoader):
        _sandbox.unsupported("inspect", "only a module that was imported from a file has source")
    return loader.get_source(loader.name).replace("\r\n", "\n").removesuffix("\n"), 0, loader.path


def _place_of(object: Any) -> tuple[str, int, str]:
    if ismodule(object):
        return _place_of_module(object)
    function = unwrap(object.__func__ if ismethod(object) else object)
    if not isfunction(function):
        if isclass(function) and not _sandbox.is_library_class(function):
            _sandbox.unsupported("inspect", "the source of a class is not known, but that of its methods is")
        wanted = "module, class, method, function, traceback, frame, or code object"
        raise TypeError(f"{wanted} was expected, got {type(object).__name__}")
    if (place := _source(function)) is None:
        raise OSError("could not get source code")
    return place


def getsource(object: object) -> str:
    return _place_of(object)[0] + "\n"


def getsourcelines(object: object) -> tuple[list[str], int]:
    text, line, _ = _place_of(object)
    return [each + "\n" for each in text.split("\n")], line


def getfile(object: Any) -> str:
    if iscode(object) or isframe(object):
        return str(object.co_filename if iscode(object) else object.f_code.co_filename)
    if not ismodule(object) and not isclass(object):
        return _place_of(object)[2]
    if (path := getattr(getmodule(object), "__file__", None)) is None:
        raise TypeError(f"{object!r} is a built-in {'module' if ismodule(object) else 'class'}")
    return str(path)


getsourcefile = getfile


def get_annotations(
    obj: Any, *, globals: Any = None, locals: Any = None, eval_str: bool = False, format: int = 1
) -> dict[str, Any]:
    if not callable(obj) and not ismodule(obj) and not hasattr(obj, "__annotations__"):
        raise TypeError(f"{obj!r} does not have annotations")
    from _annotation_formats import annotations_of

    return annotations_of(obj, format, (globals, locals) if eval_str else None)


def signature(
    obj: Any,
    *,
    follow_wrapped: bool = True,
    globals: Any = None,
    locals: Any = None,
    eval_str: bool = False,
    annotation_format: int = 1,
) -> Any:
    from _signature_search import search

    def hints_of(function: Any) -> dict[str, Any]:
        if not eval_str and annotation_format == 1:
            return dict(function.__annotations__)
        return get_annotations(function, globals=globals, locals=locals, eval_str=eval_str, format=annotation_format)

    return search(obj, follow_wrapped, hints_of)


def getfullargspec(func: Any) -> Any:
    from inspect import FullArgSpec

    from _signature_search import with_receiver

    try:
        found = signature(with_receiver(func), follow_wrapped=False)
    except ValueError as error:
        raise TypeError("unsupported callable") from error
    parameters, empty = list(found.parameters.values()), found.empty
    only, either, rest, keyword, more = [[each for each in parameters if each.kind == kind] for kind in range(5)]
    hints = {"return": found.return_annotation} | {each.name: each.annotation for each in parameters}
    return FullArgSpec(
        [each.name for each in only + either],
        rest[0].name if rest else None,
        more[0].name if more else None,
        tuple([each.default for each in only + either if each.default is not empty]) or None,
        [each.name for each in keyword],
        {each.name: each.default for each in keyword if each.default is not empty} or None,
        {name: hint for name, hint in hints.items() if hint is not empty},
    )
