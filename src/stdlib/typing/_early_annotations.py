"""Annotations that a class decorator or metaclass reads before every name in them is bound."""

import _sandbox
from _aliases import type_repr
from _forward_references import ForwardRef, evaluate_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _Unbound(ForwardRef):
    """Stands for a name that is not bound yet. An operation on it gives a reference to the longer expression."""

    __iter__ = None

    def _longer(self, text: str) -> Any:
        return _Unbound(text, owner=self.__owner__, is_class=True)

    def __or__(self, other: Any) -> Any:
        return self._longer(f"{self.__forward_arg__} | {_spelling(other)}")

    def __ror__(self, other: Any) -> Any:
        return self._longer(f"{_spelling(other)} | {self.__forward_arg__}")

    def __getitem__(self, given: Any) -> Any:
        arguments = given if isinstance(given, tuple) else (given,)
        return self._longer(f"{self.__forward_arg__}[{', '.join(map(_spelling, arguments))}]")


def _spelling(value: Any) -> str:
    if isinstance(value, ForwardRef):
        return value.__forward_arg__
    return type_repr(value).removeprefix(f"{_sandbox.caller_module()}.")


def evaluate_partly(text: str, owner: Any) -> Any:
    """The value of an annotation of a class, with forward references in place of what is not bound."""
    scope = _sandbox.globals_around(owner) | {each.__name__: each for each in owner.__type_params__}
    scope |= {name: value for name, value in owner.__dict__.items() if not name.startswith("__")}
    while True:
        try:
            return evaluate_text(text, scope)
        except NameError as error:
            if error.name is None or error.name in scope:
                break
            scope[error.name] = _Unbound(error.name, owner=owner, is_class=True)
        except Exception:
            break
    return ForwardRef(text, owner=owner, is_class=True)
