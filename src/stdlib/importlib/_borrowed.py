"""The names of library modules that only packages have: those they have set, and those borrowed from the host's source.

The host's copy of a module runs as a package does. Afterwards its public names are replaced with the library's, so that
its helpers work on the same classes as everybody else.
"""

import _mounts
import _sandbox
from _module_specs import ModuleSpec, module_from_spec, read, spec_in_host_library

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# By the name of the module and that of the attribute.
_assigned: dict[tuple[str, str], Any] = {}
# None for a module whose source does not run here.
_copies: dict[str, Any] = {}


def assign(module: Any, name: str, *value: Any) -> bool:
    """Without a value it deletes, and tells whether there was anything."""
    key = module.__name__, name
    if value:
        _assigned[key] = value[0]
    return bool(value) or _assigned.pop(key, _assigned) is not _assigned


def member(module: Any, name: str, may_borrow: bool) -> tuple[Any, ...]:
    """The value alone in a tuple, or nothing."""
    module_name = module.__name__
    if (module_name, name) in _assigned:
        return (_assigned[module_name, name],)
    if name.startswith("__"):
        return _description(module_name, name)
    # Packages count on some other import having loaded a part such as `importlib.util`.
    if (part := _mounts.library_module(f"{module_name}.{name}")) is not None:
        return (part,)
    copy = _copy_with(module, name) if may_borrow else None
    return (copy.__dict__[name],) if copy and name in copy.__dict__ and _can_lend(copy, name) else ()


def _description(module_name: str, name: str) -> tuple[Any, ...]:
    if name == "__spec__":
        return (ModuleSpec(module_name, None, origin="built-in"),)
    if name == "__package__":
        return (module_name.rpartition(".")[0],)
    if name == "__file__" and (spec := spec_in_host_library(module_name)):
        return (spec.origin,)
    return (None,) if name in ("__doc__", "__loader__") else ()


def _copy_with(module: Any, name: str) -> Any:
    """It is run only if its text may define `name`, since packages often ask for what they expect to be absent."""
    module_name = module.__name__
    if module_name in _copies and not _mounts.is_forgotten(_copies[module_name]):
        return _copies[module_name]
    if (spec := spec_in_host_library(module_name)) is None:
        return _copies.setdefault(module_name)
    source = read(str(spec.origin))
    if not any([start.encode() in source for start in (f"def {name}(", f"class {name}", f"\n{name} =")]):
        return None
    _copies[module_name], copy = None, module_from_spec(spec)
    try:
        spec.loader.exec_module(copy)
    except Exception:
        return None
    except BaseException:
        del _copies[module_name]
        raise
    theirs, ours = copy.__dict__, module.__dict__
    # The private class of a public value, such as `dataclasses.MISSING`, is the library's too.
    classes = [(type(theirs[key]), type(ours[key])) for key in ours if key in theirs]
    theirs.update({old.__name__: new for old, new in classes if old.__module__ == module_name} | ours)
    _copies[module_name] = copy
    return copy


def _can_lend(copy: Any, name: str) -> bool:
    """State, markers and the heirs of a replaced class would be taken for the library's, and are not lent."""
    value = copy.__dict__[name]
    if isinstance(value, type):
        kin = [base for base in value.__mro__[1:] if base.__module__ == copy.__name__]
        return all([copy.__dict__.get(base.__name__) is base for base in kin])
    if isinstance(value, _sandbox.TYPES["FunctionType"]):
        return True
    return isinstance(value, (str, bytes, int, float, tuple, frozenset)) or type(value).__name__ == "Pattern"


def _saved_state() -> Any:
    return [_assigned, _copies]


def _restore_state(state: Any) -> None:
    global _assigned, _copies
    _assigned, _copies = state
