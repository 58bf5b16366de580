"""Comparing two arrays for `numpy.testing`, and describing how they differ."""

from _numpy_support import Array, ArrayLike, np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__: list[str] = []


class Report:
    """The wording of a failed assertion."""

    def __init__(self, header: str, note: Any, verbose: bool, precision: int = 6, names: Any = None) -> None:
        self.header, self.note, self.verbose, self.precision = header, str(note), verbose, precision
        self.names = names or ("ACTUAL", "DESIRED")

    def failure(self, actual: Any, desired: Any, remark: str | None = None) -> AssertionError:
        note = self.note if remark is None else f"{self.note}\n{remark}"
        text = "\n" + self.header
        if note:
            text += ("\n" if "\n" in note or len(note) >= 79 - len(self.header) else " ") + note
        for name, value in zip(self.names, (actual, desired), strict=True) if self.verbose else ():
            shown = np.array_repr(value, precision=self.precision) if isinstance(value, np.ndarray) else repr(value)
            if shown.count("\n") > 3:
                shown = "\n".join(shown.splitlines()[:3]) + "..."
            text += f"\n {name}: {shown}"
        return AssertionError(text)


def _special_places(x: Array, y: Array, report: Report, equal_nan: bool, equal_inf: bool) -> Any:
    """Where both have NaN, NaT or the same infinity. It is a failure if only one has."""
    kinds, skipped = x.dtype.kind + y.dtype.kind, np.False_
    if kinds in ("mm", "MM"):
        tests = [("NaT", np.isnat)] if equal_nan else []
    elif not kinds.strip("biufc"):
        tests = [("nan", np.isnan)] * bool(equal_nan) + [("inf", np.isinf)] * equal_inf
    else:
        return skipped
    for name, test in tests:
        here, there = test(x) & ~skipped, test(y) & ~skipped
        if np.any(here != there):
            raise report.failure(x, y, f"{name} location mismatch:")
        if name == "inf" and np.any(here & (x != y)):
            raise report.failure(x, y, "inf values mismatch:")
        skipped = skipped | here
    return skipped


def _sizes(x: Array, y: Array) -> list[str]:
    """How large the differences of the mismatched items are, if they are numbers."""
    try:
        with np.errstate(all="ignore"):
            errors = np.minimum(x - y, y - x) if x.dtype.kind == "u" else abs(x - y)
            lines = [errors.max()]
            lines.append((errors[y != 0] / abs(y[y != 0])).max() if (y != 0).any() else np.float64("inf"))
    except TypeError:
        return []
    shown = [str(one) if errors.dtype.kind == "O" else np.array2string(np.asarray(one)) for one in lines]
    return [f"Max {kind} difference among violations: {shown[at]}" for at, kind in enumerate(("absolute", "relative"))]


def compare(
    agree: Any,
    x: ArrayLike,
    y: ArrayLike,
    report: Report,
    strict: bool = False,
    equal_nan: bool = True,
    equal_inf: bool = True,
) -> None:
    """Raise AssertionError unless `agree` holds for all the items."""
    x, y = np.asarray(x), np.asarray(y)
    if x.shape != y.shape and (strict or x.ndim and y.ndim):
        raise report.failure(x, y, f"(shapes {x.shape}, {y.shape} mismatch)")
    if strict and x.dtype != y.dtype:
        raise report.failure(x, y, f"(dtypes {x.dtype}, {y.dtype} mismatch)")
    wide_x, wide_y, skipped = np.broadcast_arrays(x, y, _special_places(x, y, report, equal_nan, equal_inf))
    wrong = np.zeros(skipped.shape, bool)
    wrong[~skipped] = np.logical_not(agree(wide_x[~skipped], wide_y[~skipped]))
    if not (count := int(wrong.sum())):
        return
    lines = [f"Mismatched elements: {count} / {wrong.size} ({100 * count / wrong.size:.3g}%)"]
    if wrong.ndim:
        many = "Mismatch at indices:" if count <= 5 else "First 5 mismatches are at indices:"
        lines.append("Mismatch at index:" if count == 1 else many)
        for place in np.argwhere(wrong)[:5].tolist():
            lines.append(f" {place}: {wide_x[*place]} ({report.names[0]}), {wide_y[*place]} ({report.names[1]})")
    raise report.failure(x, y, "\n".join(lines + _sizes(wide_x[wrong], wide_y[wrong])))
