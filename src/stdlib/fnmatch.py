"""Shell-style wildcards. Names are compared as on POSIX, so case always matters."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

__all__ = ["filter", "filterfalse", "fnmatch", "fnmatchcase", "translate"]

_MAX_MATCHERS = 256
_matchers: dict[str | bytes, Callable[[Any], object]] = {}


def fnmatch(name: Any, pat: Any) -> bool:
    return fnmatchcase(_path_text(name), _path_text(pat))


def fnmatchcase(name: Any, pat: Any) -> bool:
    return _matcher(pat)(name) is not None


def filter(names: Iterable[Any], pat: Any) -> list[Any]:
    matches = _matcher(_path_text(pat))
    return [name for name in names if matches(name)]


def filterfalse(names: Iterable[Any], pat: Any) -> list[Any]:
    matches = _matcher(_path_text(pat))
    return [name for name in names if not matches(name)]


def translate(pat: str) -> str:
    """The regular expression that matches what the wildcard pattern matches."""
    head, *starred = _between_stars(pat)
    if starred:
        # The earliest place for a middle run is as good as any, so there is no need to backtrack into it.
        head += "".join([f"(?>.*?{run})" for run in starred[:-1]]) + ".*" + starred[-1]
    return rf"(?s:{head})\z"


def _path_text(path: Any) -> Any:
    if isinstance(path, (str, bytes)):
        return path
    if not hasattr(path, "__fspath__"):
        raise TypeError(f"expected str, bytes or os.PathLike object, not {type(path).__name__}")
    return path.__fspath__()


def _matcher(pattern: str | bytes) -> Callable[[Any], object]:
    matches = _matchers.get(pattern)
    if matches is None:
        import re

        if isinstance(pattern, bytes):
            matches = re.compile(translate(pattern.decode("latin-1")).encode("latin-1")).match
        else:
            matches = re.compile(translate(pattern)).match
        if len(_matchers) >= _MAX_MATCHERS:
            _matchers.clear()
        _matchers[pattern] = matches
    return matches


def _between_stars(pattern: str) -> list[str]:
    """A regular expression for each run of the pattern that stars separate."""
    import re

    runs = [""]
    for token in re.findall(r"(?s)\*+|\[!?+.[^\]]*\]|.", pattern):
        if token[0] == "*":
            runs.append("")
        elif len(token) > 1:
            runs[-1] += _character_class(token[1:-1])
        else:
            runs[-1] += "." if token == "?" else re.escape(token)
    return runs


def _literal(character: str) -> str:
    return "\\" + character if character in "\\&~|-" else character


def _character_class(body: str) -> str:
    import re

    negated = body[0] == "!"
    members = ""
    for low, high in re.findall(r"(?s)(.)(?:-(.))?", body[negated:]):
        if not high:
            members += _literal(low)
        elif low <= high:
            members += f"{_literal(low)}-{_literal(high)}"
    if not members:
        return "." if negated else "(?!)"
    if negated:
        return f"[^{members}]"
    return f"[\\{members}]" if members[0] in "^[" else f"[{members}]"
