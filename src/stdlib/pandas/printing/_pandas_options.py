"""The options, most of which say how tables print."""

from _pandas_errors import OptionError
from _pandas_support import is_integer, unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["describe_option", "get_option", "option_context", "options", "reset_option", "set_option"]

_DEFAULTS: Any = {
    "display.chop_threshold": None,
    "display.colheader_justify": "right",
    "display.expand_frame_repr": True,
    "display.float_format": None,
    "display.max_categories": 8,
    "display.max_columns": 0,
    "display.max_colwidth": 50,
    "display.max_info_columns": 100,
    "display.max_info_rows": 1690785,
    "display.max_rows": 60,
    "display.max_seq_items": 100,
    "display.memory_usage": True,
    "display.min_rows": 10,
    "display.multi_sparse": True,
    "display.precision": 6,
    "display.show_dimensions": "truncate",
    "display.width": 80,
    "display.html.border": 1,
    "display.unicode.ambiguous_as_wide": False,
    "display.unicode.east_asian_width": False,
    # These have no effect on any result.
    "compute.use_bottleneck": True,
    "compute.use_numexpr": True,
    "display.encoding": "utf-8",
    "display.max_dir_items": 100,
    "display.notebook_repr_html": True,
    "future.no_silent_downcasting": False,
    "mode.chained_assignment": "warn",
    "mode.copy_on_write": True,
    "mode.performance_warnings": True,
}
# These can be read, and set only to what they are.
_FIXED: Any = {
    "display.date_dayfirst": False,
    "display.date_yearfirst": False,
    "display.large_repr": "truncate",
    "display.pprint_nest_depth": 3,
    "future.distinguish_nan_and_na": False,
    "future.infer_string": True,
    "future.python_scalars": False,
    "mode.string_storage": "auto",
    "plotting.backend": "matplotlib",
}
_COUNTS = (
    "max_categories",
    "max_columns",
    "max_colwidth",
    "max_info_columns",
    "max_rows",
    "max_seq_items",
    "min_rows",
    "precision",
    "width",
)
_changed: Any = {}


def _saved_state() -> Any:
    return dict(_changed)


def _restore_state(state: Any) -> None:
    _changed.clear()
    _changed.update(state)


def display(name: Any) -> Any:
    name = f"display.{name}"
    return _changed[name] if name in _changed else _DEFAULTS[name]


def _matching(pattern: Any) -> Any:
    import re

    return [name for name in (*_DEFAULTS, *_FIXED) if re.search(pattern, name, re.IGNORECASE)]


def _full_name(pattern: Any) -> Any:
    if pattern in _DEFAULTS or pattern in _FIXED:
        return pattern
    names = _matching(pattern)
    if not names:
        raise OptionError(f"No such keys(s): {pattern!r}")
    # Real pandas also has options of these names for its styler.
    if len(names) > 1 or pattern in ("max_rows", "max_columns", "precision"):
        raise OptionError("Pattern matched multiple keys")
    return names[0]


def get_option(pat: Any) -> Any:
    """The value of an option."""
    name = _full_name(pat)
    return _FIXED[name] if name in _FIXED else _changed.get(name, _DEFAULTS[name])


def _pairs(args: Any) -> Any:
    if len(args) == 1 and isinstance(args[0], dict):
        return list(args[0].items())
    if not args or len(args) % 2:
        raise ValueError("Must provide an even number of non-keyword arguments")
    return list(zip(args[::2], args[1::2], strict=True))


def set_option(*args: Any) -> None:
    """Sets options, given as names and values in turn."""
    for pattern, value in _pairs(args):
        name = _full_name(pattern)
        if name in _FIXED and value != _FIXED[name]:
            raise unsupported(f"changing the option {name}")
        if name.removeprefix("display.") in _COUNTS and value is not None and (not is_integer(value) or value < 0):
            raise ValueError("Value must be a nonnegative integer or None")
        if name == "display.float_format" and value is not None and not callable(value):
            raise ValueError("Value must be a callable")
        _changed[name] = value


def describe_option(pat: Any = "", _print_desc: bool = True) -> Any:
    """Prints the default and the present value of each option that matches a pattern."""
    names = sorted(_matching(pat))
    if not names:
        raise OptionError(f"No such keys(s) for pat={pat!r}")
    defaults = _DEFAULTS | _FIXED
    text = "\n".join(f"{name}\n    [default: {defaults[name]}] [currently: {get_option(name)}]" for name in names)
    return print(text) if _print_desc else text


def reset_option(pat: Any) -> None:
    """Gives the options that match a pattern their defaults."""
    names = list(_DEFAULTS) if pat == "all" else _matching(pat)
    if not names:
        raise OptionError(f"No such keys(s) for pat={pat!r}")
    for name in names:
        _changed.pop(name, None)


class option_context:
    """Sets options for the length of a `with` block."""

    def __init__(self, *args: Any) -> None:
        self._wanted = _pairs(args)
        self._earlier: list[Any] = []

    def __enter__(self) -> None:
        self._earlier = [(name, get_option(name)) for name, _ in self._wanted]
        set_option(dict(self._wanted))

    def __exit__(self, *details: Any) -> None:
        set_option(dict(self._earlier))


class OptionGroup:
    """`pd.options`, and the groups within it."""

    def __init__(self, prefix: Any) -> None:
        object.__setattr__(self, "_prefix", prefix)

    def __getattr__(self, name: Any) -> Any:
        path = f"{self._prefix}{name}" if name[:1] != "_" else name
        if path in _DEFAULTS or path in _FIXED:
            return get_option(path)
        if not any(option.startswith(f"{path}.") for option in (*_DEFAULTS, *_FIXED)):
            raise OptionError("No such option")
        return OptionGroup(f"{path}.")

    def __setattr__(self, name: Any, value: Any) -> None:
        if f"{self._prefix}{name}" not in (*_DEFAULTS, *_FIXED):
            raise OptionError("You can only set the value of existing options")
        set_option(f"{self._prefix}{name}", value)


options = OptionGroup("")
