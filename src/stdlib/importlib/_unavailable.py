"""Stand-ins for the modules that need a process, a network or C. Packages often import one and never use it."""

import _sandbox

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_Module = _sandbox.TYPES["ModuleType"]
# Packages ask `ctypes` for the sizes of C's types. These are those of 64-bit Linux.
_SIZES = {"char": 1, "byte": 1, "short": 2, "int": 4, "long": 8, "longlong": 8, "float": 4, "double": 8}
_SIZES |= {"size_t": 8, "ssize_t": 8, "void_p": 8}


def _refuse(missing: Any) -> Any:
    if "__reason__" in missing.__dict__:
        raise NotImplementedError(missing.__reason__)
    name = f"{missing.__module__}.{missing.__name__}"
    try:
        _sandbox.unsupported("packages", f"{name} cannot work in the sandbox, which has no process, network or C code")
    except NotImplementedError as error:
        # The importer looks for this.
        error.__dict__["missing_module"] = name.partition(".")[0]
        raise


class Missing(type):
    """A name of such a module. It can be inherited from, and it fails when it is called."""

    def __call__(cls, *args: Any, **kwargs: Any) -> Any:
        _refuse(cls)

    def __getattr__(cls, name: str) -> Any:
        return _member(f"{cls.__module__}.{cls.__name__}", cls, name)


def _member(owner_name: str, owner: Any, name: str) -> Any:
    if name.startswith("__"):
        raise AttributeError(f"{owner_name!r} has no attribute {name!r}")
    # An `except` clause may name it.
    is_error = name.lower().endswith(("error", "timeout", "expired", "exception"))
    member = Missing(name, (Exception,) * is_error, {"__module__": owner_name})
    setattr(owner, name, member)
    return member


def _size_of(kind: Any) -> Any:
    name = kind.__name__.removeprefix("c_")
    return _SIZES.get(name) or _SIZES.get(name.removeprefix("u")) or _refuse(kind)


def _host_name() -> str:
    return "localhost"


# What packages ask while they are imported, and that needs no outside to answer.
_ANSWERED = {"ctypes.sizeof": _size_of, "socket.gethostname": _host_name}


class StandIn(_Module):  # type: ignore[misc, valid-type]
    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            raise ImportError(f"{self.__name__} cannot work in the sandbox", name=self.__name__)
        return _ANSWERED.get(f"{self.__name__}.{name}") or _member(self.__name__, self, name)


def stand_in(name: str) -> StandIn:
    return StandIn(name)


def lacking(module_name: str, name: str, error: Exception) -> Missing:
    """For a name that one of the library's modules is known to lack."""
    return Missing(name, (), {"__module__": module_name, "__reason__": str(error)})
