"""`replace` and `interpolate`."""

from _pandas_build import put_widening
from _pandas_column import Plain, object_array
from _pandas_filling import in_area, last_present, next_present
from _pandas_support import NO_DEFAULT, is_bool, is_dict_like, is_list_like, is_missing, is_number, np, pd, unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def replace(table: Any, to_replace: Any, value: Any, regex: Any) -> Any:
    if not is_bool(regex):
        if to_replace is not None:
            raise ValueError("'to_replace' must be 'None' if 'regex' is not a bool")
        to_replace, regex = regex, True
    if callable(to_replace):
        raise TypeError(
            "Expecting 'to_replace' to be either a scalar, array-like, dict or None, got invalid type "
            f"'{type(to_replace).__name__}'"
        )

    def by_label(plans: Any) -> Any:
        return table._map_labelled(
            lambda label, column: _replace_in(column, _pairs(*plans[label]), regex) if label in plans else column
        )

    if value is NO_DEFAULT:
        if not is_dict_like(to_replace):
            raise ValueError(
                f"{type(table).__name__}.replace must specify either 'value', a dict-like 'to_replace', or "
                "dict-like 'regex'."
            )
        pairs = list(to_replace.items())
        nested = [is_dict_like(inner) for _, inner in pairs]
        if any(nested):
            if not all(nested):
                raise TypeError("If a nested mapping is passed, all values of the top level mapping must be mappings")
            return by_label({label: (list(inner.keys()), [new for _, new in inner.items()]) for label, inner in pairs})
    elif is_dict_like(to_replace) or is_dict_like(value):
        if table.ndim == 1:
            raise ValueError(
                "Series.replace cannot specify both a dict-like 'to_replace' and a 'value'"
                if is_dict_like(to_replace)
                else "Series.replace cannot use dict-value and non-None to_replace"
            )
        if not is_dict_like(value):
            return by_label({label: (old, value) for label, old in to_replace.items()})
        if is_dict_like(to_replace):
            return by_label({label: (old, value[label]) for label, old in to_replace.items() if label in value})
        return by_label({label: (to_replace, new) for label, new in value.items()})
    elif value is None and not is_list_like(to_replace):
        return table._map_columns(
            lambda column: _replace_in(column, [(to_replace, None if column.kind in "biufcO" else np.nan)], regex)
        )
    else:
        pairs = _pairs(to_replace, value)
    return table._map_columns(lambda column: _replace_in(column, pairs, regex))


def _pairs(old: Any, new: Any) -> Any:
    if not is_list_like(old):
        if is_list_like(new):
            raise TypeError(f"Invalid \"to_replace\" type: '{type(old).__name__}'")
        return [(old, new)]
    if not is_list_like(new):
        return [(item, new) for item in old]
    if len(old) != len(new):
        raise ValueError(f"Replacement lists must match in length. Expecting {len(old)} got {len(new)} ")
    return list(zip(old, new, strict=True))


def _matches(column: Any, old: Any) -> Any:
    if is_missing(old) and (column.kind != "f" or is_number(old)):
        return column.isna()
    column = column.decoded() if column.kind == "C" else column
    is_flags = column.dtype.kind == "b"
    if column.kind in "biufN" and (not (is_number(old) or is_bool(old)) or is_bool(old) != is_flags):
        return np.zeros(len(column), bool)
    if column.kind in "iuf":
        return column.data == old
    return column.isin([old])


def _replace_in(original: Any, pairs: Any, regex: Any) -> Any:
    """Every pair is matched against the original values, so that one replacement does not feed another."""
    column = original
    for old, new in pairs:
        if type(old).__name__ == "Pattern" or (regex and isinstance(old, str) and old):
            column = _replace_pattern(original, column, old, new)
            continue
        mask = _matches(original, old)
        if not mask.any():
            continue
        if new is None:
            column = Plain(column.objects())
        elif column.kind in "iuf" and new is pd.NA and not is_missing(old):
            column = Plain(column.objects())
        column = put_widening(column, mask, new)
    return column


def _replace_pattern(original: Any, column: Any, pattern: Any, new: Any) -> Any:
    import re

    if original.kind not in "TOC":
        return column
    pattern = re.compile(pattern)
    if original.kind == "T" and column is original and isinstance(new, str):
        column = column.compact()
        return column.recode([pattern.sub(new, text) for text in column.table])
    mask = np.array([isinstance(text, str) and pattern.search(text) is not None for text in original.tolist()], bool)
    if not mask.any():
        return column
    if not isinstance(new, str):
        return put_widening(column, mask, new)
    texts = [pattern.sub(new, text) if isinstance(text, str) else text for text in column.select(mask).tolist()]
    return column.put(mask, Plain(object_array(texts)))


def interpolate(
    column: Any, index: Any, method: Any, limit: Any, direction: Any, area: Any, options: Any, class_name: str
) -> Any:
    if method in ("pad", "ffill", "bfill", "backfill"):
        raise ValueError(f"Can not interpolate with method={method}. Call ffill() or bfill() instead.")
    if method not in ("linear", "time", "index", "values") or options:
        raise unsupported(
            f"interpolate with method {method!r}, which needs scipy,"
            if not options
            else f"interpolate with {', '.join(options)}"
        )
    if direction not in ("forward", "backward", "both"):
        raise ValueError(
            f"Invalid limit_direction: expecting one of ['forward', 'backward', 'both'], got '{direction}'."
        )
    if column.kind in "OTC":
        raise TypeError(
            f"{class_name} cannot interpolate with object dtype."
            if column.kind == "O"
            else f"Cannot interpolate with {column.dtype} dtype"
        )
    if method == "time" and index._column.kind not in "MmP":
        raise ValueError("time-weighted interpolation only works on Series or DataFrames with a DatetimeIndex")
    if method != "linear" and index._column.isna().any():
        raise NotImplementedError(
            "Interpolation with NaNs in the index has not been implemented. Try filling those NaNs before "
            "interpolating."
        )
    missing = column.isna()
    if not missing.any() or missing.all():
        return column.astype("Float64") if column.kind == "N" and column.dtype.kind != "f" else column
    places = np.arange(len(column)).astype("float64") if method == "linear" else index._column.floats()
    values = column.floats().copy()
    order = places[~missing].argsort(kind="stable")
    wanted = np.zeros(len(column), bool)
    if direction != "backward":
        wanted |= last_present(missing, limit) >= 0
    if direction != "forward":
        wanted |= next_present(missing, limit) >= 0
    wanted &= missing if area is None else missing & in_area(missing, area)
    values[wanted] = np.interp(places[wanted], places[~missing][order], values[~missing][order])
    result = column.from_floats(values, "interpolate")
    return column.put(wanted, result.select(wanted)) if column.kind in "Mm" else result
