"""The signatures of tools, for binding calls and for showing to a script's author."""

import inspect
import re
from collections.abc import Callable
from functools import partial
from inspect import Parameter, Signature
from typing import Any

_ANYTHING = Signature([Parameter("args", Parameter.VAR_POSITIONAL), Parameter("kwargs", Parameter.VAR_KEYWORD)])

# The module, and any enclosing function, before the name of a class. Quoted text is matched only to be left alone.
_QUALIFIER = re.compile(r"""('[^']*'|"[^"]*")|(?:\w+\.(?:<locals>\.)?)+(?=[^\W\d])""")


class _Verbatim(str):
    def __repr__(self) -> str:
        return str(self)


def _fixed_keywords(function: Callable[..., Any]) -> list[str]:
    """What `functools.partial` has bound. Python would let a caller override it, and a script must not."""
    return [*function.keywords, *_fixed_keywords(function.func)] if isinstance(function, partial) else []


def signature_of(function: Callable[..., Any]) -> Signature:
    """The parameters that a script may give."""
    signature, fixed = _whole_signature(function), _fixed_keywords(function)
    return signature.replace(parameters=[each for each in signature.parameters.values() if each.name not in fixed])


def _whole_signature(function: Callable[..., Any]) -> Signature:
    """One that takes anything, if Python cannot tell."""
    try:
        try:
            return inspect.signature(function)
        except NameError:
            # From Python 3.14, an annotation that names something undefined fails when it is first read.
            formats = __import__("annotationlib").Format
            options: dict[str, Any] = {"annotation_format": formats.STRING}
            return inspect.signature(function, **options)
    except (TypeError, ValueError):
        return _ANYTHING


def annotation_text(annotation: object) -> str:
    text = annotation if isinstance(annotation, str) else inspect.formatannotation(annotation)
    return _QUALIFIER.sub(lambda match: match[1] or "", text)


def render(signature: Signature) -> str:
    """As in a stub. Scripts see this, so a default that could hold a secret of the host's is left out."""

    def annotation(original: object) -> object:
        return original if original is Parameter.empty else _Verbatim(annotation_text(original))

    def default(parameter: Parameter) -> object:
        original = parameter.default
        is_plain = original is None or original is Parameter.empty or type(original) in (bool, int, float)
        is_listed = type(original) is str and repr(original) in annotation_text(parameter.annotation)
        return original if is_plain or is_listed else _Verbatim("...")

    parameters = [
        parameter.replace(annotation=annotation(parameter.annotation), default=default(parameter))
        for parameter in signature.parameters.values()
    ]
    return str(signature.replace(parameters=parameters, return_annotation=annotation(signature.return_annotation)))


class Summary:
    """A signature, with the fields of the engine's own."""

    def __init__(self, signature: Signature, function: Callable[..., Any], plain_types: list[int]) -> None:
        parameters = signature.parameters.values()
        kinds = [parameter.kind for parameter in parameters]
        named = [each for each in parameters if each.kind not in (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)]
        self.text = render(signature)
        self.names = [parameter.name for parameter in named]
        self.required = [parameter.default is Parameter.empty for parameter in named]
        self.positional_only = kinds.count(Parameter.POSITIONAL_ONLY)
        self.positional = self.positional_only + kinds.count(Parameter.POSITIONAL_OR_KEYWORD)
        self.takes_more_positional = Parameter.VAR_POSITIONAL in kinds
        self.takes_more_keywords = Parameter.VAR_KEYWORD in kinds
        self.reserved = _fixed_keywords(function)
        self.plain_types = plain_types
