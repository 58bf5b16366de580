"""Finds paths by shell-style patterns."""

from _os_listing import as_prefix
from _os_status import text_path
from _path_search import Search, has_wildcard

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__all__ = ["escape", "glob", "has_magic", "iglob"]


def has_magic(s: str) -> Any:
    return has_wildcard(s)


def escape(pathname: Any) -> str:
    return "".join([f"[{letter}]" if letter in "*?[" else letter for letter in text_path(pathname)])


def iglob(
    pathname: Any, *, root_dir: Any = None, recursive: bool = False, include_hidden: bool = False
) -> Iterator[str]:
    pattern = text_path(pathname)
    base = "" if root_dir is None or pattern.startswith("/") else as_prefix(text_path(root_dir))
    # The names before the first wildcard are looked up as one path, since a directory above the workspace is refused.
    names = pattern.split("/")
    first = next((at for at, name in enumerate(names) if has_wildcard(name)), len(names) - 1)
    prefix = "".join([name + "/" for name in names[:first]])
    if first < len(names) - 1:
        names[first:-1] = filter(None, names[first:-1])
    if not has_wildcard(pattern):
        prefix, names, first = "", [pattern], 0
    search = Search(base, is_recursive=recursive, sees_hidden=include_hidden, enters_links=True)
    return filter(None, search.find(prefix, names[first:]))


def glob(pathname: Any, *, root_dir: Any = None, recursive: bool = False, include_hidden: bool = False) -> list[str]:
    return list(iglob(pathname, root_dir=root_dir, recursive=recursive, include_hidden=include_hidden))
