"""Arrays as text, and the options that govern it."""

from _numpy_item_text import item_texts
from _numpy_support import Array, np, unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Options = dict[str, Any]

__all__ = ["array2string", "array_repr", "array_str", "get_printoptions", "printoptions", "set_printoptions"]

_options: Options = {
    "edgeitems": 3,
    "threshold": 1000,
    "floatmode": "maxprec",
    "precision": 8,
    "suppress": False,
    "linewidth": 75,
    "nanstr": "nan",
    "infstr": "inf",
    "sign": "-",
    "formatter": None,
    "legacy": False,
    "override_repr": None,
}
# The ids of the arrays of objects that are being printed, since one may hold itself.
_open: set[int] = set()
_IMPLIED_DTYPES = ("float64", "int64", "bool", "complex128")


def _saved_state() -> Options:
    return dict(_options)


def _restore_state(state: Options) -> None:
    _options.update({name: state[name] for name in _options if name in state})


def _given(**options: Any) -> Options:
    """Those of the options that are not None, checked."""
    given = {name: value for name, value in options.items() if value is not None}
    if given.get("floatmode", "fixed") not in ("fixed", "unique", "maxprec", "maxprec_equal"):
        raise ValueError('floatmode option must be one of "fixed", "unique", "maxprec", "maxprec_equal"')
    if given.get("sign", "-") not in ("-", "+", " "):
        raise ValueError("sign option must be one of ' ', '+', or '-'")
    if given.get("legacy", False) is not False:
        raise unsupported(f"printing with legacy={given['legacy']!r}")
    if "threshold" in given:
        if not isinstance(given["threshold"], int | float | np.number):
            raise TypeError("threshold must be numeric")
        if given["threshold"] != given["threshold"]:
            raise ValueError("threshold must be non-NAN, try sys.maxsize for untruncated representation")
    if "precision" in given:
        if not isinstance(given["precision"], int | np.integer):
            raise TypeError("precision must be an integer")
        given["precision"] = int(given["precision"])
    if "suppress" in given:
        given["suppress"] = bool(given["suppress"])
    return given


def set_printoptions(
    precision: int | None = None,
    threshold: float | None = None,
    edgeitems: int | None = None,
    linewidth: int | None = None,
    suppress: bool | None = None,
    nanstr: str | None = None,
    infstr: str | None = None,
    formatter: Any = None,
    sign: str | None = None,
    floatmode: str | None = None,
    *,
    legacy: Any = None,
    override_repr: Any = None,
) -> None:
    """Change how arrays print. Every call replaces `formatter` and `override_repr`."""
    changes = _given(
        precision=precision, threshold=threshold, edgeitems=edgeitems, linewidth=linewidth, suppress=suppress,
        nanstr=nanstr, infstr=infstr, sign=sign, floatmode=floatmode, legacy=legacy,
    )  # fmt: skip
    _options.update(changes, formatter=formatter, override_repr=override_repr)


def get_printoptions() -> Options:
    """The options that are in force."""
    return dict(_options)


class printoptions:
    """Sets print options for the length of a `with` block."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        self._args, self._kwargs = args, kwargs
        self._outer: Options = {}

    def __enter__(self) -> Options:
        self._outer = dict(_options)
        set_printoptions(*self._args, **self._kwargs)
        return dict(_options)

    def __exit__(self, *exception: object) -> None:
        _options.update(self._outer)


def _row(words: list[str], separator: str, indent: str, width: int) -> str:
    """The last axis, wrapped. Its first line is to follow text as long as `indent`."""
    width -= max(len(separator.rstrip()), 1)
    text = separator.join(words)
    if len(indent) + len(text) <= width and "\n" not in text:
        return f"[{text}]"
    lines, line = [], indent
    for at, word in enumerate(words):
        if at:
            line += separator
        pieces = word.splitlines() if "\n" in word else [word]
        longest = max(map(len, pieces))
        if len(line) + longest > width and len(line) > len(indent):
            lines.append(line.rstrip())
            line = indent
        if len(pieces) == 1:
            line += word
            continue
        margin = " " * len(line)
        line += pieces[0]
        for piece in pieces[1:]:
            lines.append(line.rstrip())
            line = margin + piece
        line += " " * (longest - len(pieces[-1]))
    lines.append(line)
    return "[" + "\n".join(lines)[len(indent) :] + "]"


def _block(texts: list[str], shape: Any, gaps: list[int | None], separator: str, indent: str, width: int) -> str:
    """The texts in nested brackets. `gaps` has for each axis the place of its `...`, if it has one."""
    gap = gaps[0]
    if len(shape) == 1:
        parts = texts
    else:
        step, inner_shape, inner_gaps = len(texts) // shape[0], shape[1:], gaps[1:]
        parts = [
            _block(texts[start : start + step], inner_shape, inner_gaps, separator, indent + " ", width - 1)
            for start in range(0, len(texts), step)
        ]
    if gap is not None:
        parts = [*parts[:gap], "...", *parts[-max(gap, 1) :]]
    if len(shape) == 1:
        return _row(parts, separator, indent, width)
    return "[" + (separator.rstrip() + "\n" * (len(shape) - 1) + indent).join(parts) + "]"


def _text(a: Array, options: Options, separator: str, margin: int, width: int) -> str:
    if not a.size:
        return "[]"
    if options["precision"] < 0 and a.dtype.kind in "fc":
        raise ValueError("precision must be >= 0")
    identity = id(a)
    if identity in _open:
        return "..."
    gaps: list[int | None] = [None] * a.ndim
    if a.size > options["threshold"]:
        edge = options["edgeitems"]
        gaps = [edge if length > 2 * edge else None for length in a.shape]
        if any(gaps):
            shown = [np.arange(length) if length <= 2 * edge else np.r_[:edge, -edge:0] for length in a.shape]
            a = a[np.ix_(*shown)]
    _open.add(identity)
    try:
        texts = item_texts(a.ravel(), options, not gaps)
    finally:
        _open.discard(identity)
    return _block(texts, a.shape, gaps, separator, " " * (margin + 1), width) if gaps else texts[0]


def _with(max_line_width: int | None, precision: int | None, suppress_small: bool | None) -> Options:
    if max_line_width is None and precision is None and suppress_small is None:
        return _options
    return _options | _given(linewidth=max_line_width, precision=precision, suppress=suppress_small)


def array2string(
    a: Array,
    max_line_width: int | None = None,
    precision: int | None = None,
    suppress_small: bool | None = None,
    separator: str = " ",
    prefix: str = "",
    *,
    formatter: Any = None,
    threshold: float | None = None,
    edgeitems: int | None = None,
    sign: str | None = None,
    floatmode: str | None = None,
    suffix: str = "",
    legacy: Any = None,
) -> str:
    """An array as text, with room left for a prefix and a suffix."""
    options = _with(max_line_width, precision, suppress_small) | _given(
        formatter=formatter, threshold=threshold, edgeitems=edgeitems, sign=sign, floatmode=floatmode, legacy=legacy
    )
    if not a.size:
        return "[]"
    return _text(np.asarray(a), options, separator, len(prefix), options["linewidth"] - len(suffix))


def array_str(
    a: Array, max_line_width: int | None = None, precision: int | None = None, suppress_small: bool | None = None
) -> str:
    """What `str` gives for an array."""
    if not a.shape:
        item = a[()]
        return repr(item) if isinstance(item, bytes) else str(item)
    options = _with(max_line_width, precision, suppress_small)
    return _text(a, options, " ", 0, options["linewidth"])


def array_repr(
    arr: Array, max_line_width: int | None = None, precision: int | None = None, suppress_small: bool | None = None
) -> str:
    """What `repr` gives for an array."""
    options = _with(max_line_width, precision, suppress_small)
    if options["override_repr"] is not None:
        return str(options["override_repr"](arr))
    text = "array(" + _text(arr, options, ", ", 6, options["linewidth"] - 1)
    size, dtype, notes = arr.size, str(arr.dtype), []
    if size > options["threshold"] or not size and arr.ndim != 1:
        notes.append(f"shape={arr.shape}")
    if not size or dtype not in _IMPLIED_DTYPES:
        notes.append(f"dtype={dtype}" if dtype.isalnum() else f"dtype={dtype!r}")
    if not notes:
        return text + ")"
    ending = ", ".join(notes) + ")"
    fits = len(text) - text.rfind("\n") + len(ending) + 1 <= options["linewidth"]
    return text + (", " if fits else ",\n      ") + ending
