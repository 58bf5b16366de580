"""The `repr` of indexes, arrays and categoricals."""

from _pandas_cells import format_cells, plain_text
from _pandas_options import display
from _pandas_support import is_missing, np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def quoted_items(column: Any) -> Any:
    if column.kind == "C":
        return (
            [
                quoted_items(column.labels.select(slice(code, code + 1)))[0] if code >= 0 else "nan"
                for code in column.data.tolist()
            ]
            if column.labels.kind not in "MmP"
            else quoted_items(column.decoded())
        )
    if column.kind in "MmP":
        return [f"'{text}'" for text in column.cells()]
    return [plain_text(value, True) for value in (column.data if column.kind == "f" else column.tolist())]


def _shown(length: Any) -> Any:
    """The positions to show, and how many come before the dots, if there are dots."""
    limit = display("max_seq_items") or length
    if length <= limit:
        return np.arange(length), None
    count = min(limit // 2, 10)
    return np.concatenate([np.arange(count), np.arange(length - count, length)]), count


def _bracketed(items: Any, cut: Any, indent: Any, is_justified: Any, one_per_line: Any = False) -> Any:
    """Items in brackets, wrapped under the first of them, and whether that is too long for more to follow."""
    width = display("width") or 80
    if len(items) <= 1 and not one_per_line:
        return f"[{', '.join(items)}]", False
    if is_justified and (cut is not None or len(", ".join(items)) >= width):
        widest = max(map(len, items))
        items = [item.rjust(widest) for item in items]
    margin = "\n" + " " * (indent + 1)
    text, line = "", margin
    for number, item in enumerate(items):
        is_last = number == len(items) - 1
        word = item if is_last else f"{item},"
        if number == cut:
            text, line = f"{text}{line.rstrip()}{margin}...", margin
        elif (one_per_line and number) or len(line.rstrip()) + len(word) >= width - 2 * is_last:
            text, line = text + line.rstrip(), margin
        line += word if is_last else f"{word} "
    text += line
    return f"[{text[len(margin) :]}]", len(text) + 2 > width or one_per_line


def items_text(index: Any, class_name: str) -> Any:
    """The labels in brackets, a comma, and the space or the new line that follows."""
    positions, cut = _shown(len(index))
    shown = index if cut is None else index._select(positions)
    column = shown._column
    is_text = (
        column.kind == "T"
        or (column.kind == "C" and column.labels.kind == "O")
        or (column.kind == "O" and all(isinstance(label, str) for label in shown))
    )
    text, is_long = _bracketed(shown._repr_items(), cut, len(class_name) + 1, not is_text)
    return text + (",\n" + " " * (len(class_name) + 1) if is_long else ", ")


def index_text(index: Any) -> str:
    class_name, extra = type(index).__name__, index._repr_attributes()
    attributes = [f"dtype='{index.dtype}'"]
    if index._name is not None:
        attributes.append(f"name={plain_text(index._name, True)}")
    if _shown(len(index))[1] is not None:
        attributes.append(f"length={len(index)}")
    attributes = extra + attributes if index._column.kind == "C" else attributes + extra
    return _with_attributes(f"{class_name}({items_text(index, class_name)}", attributes, len(class_name) + 1)


def _with_attributes(text: Any, attributes: Any, indent: Any) -> str:
    for number, attribute in enumerate(attributes):
        line = text.rpartition("\n")[2]
        if line.strip() and len(line) + len(attribute) + (number < len(attributes) - 1) > (display("width") or 80):
            text = text.rstrip() + "\n" + " " * indent
        text += attribute + (", " if number < len(attributes) - 1 else "")
    return f"{text})"


def multi_index_text(index: Any) -> str:
    positions, cut = _shown(len(index))
    levels = []
    for number in range(index.nlevels):
        level, codes = index._levels[number], index._codes[number].take(positions)
        if level._column.kind in "iu" and (index._codes[number] < 0).any():
            level = level.astype("float64")
        present = iter(level._select(codes[codes >= 0])._repr_items())
        absent = "'NaT'" if level._column.kind in "MmP" else str(level._column.na_value)
        texts = [next(present) if code >= 0 else absent for code in codes.tolist()]
        levels.append([text.rjust(max(map(len, texts))) for text in texts])
    if len(positions):
        # Levels are left out from the right until a tuple fits in a line.
        room, kept = (display("width") or 80) - len("MultiIndex([],"), len(levels)
        while kept > 1 and sum(len(texts[0]) + 2 for texts in levels[:kept]) + 5 * (kept < len(levels)) > room:
            kept -= 1
        levels = levels[:kept] + [["..."] * len(positions)] * (kept < len(levels))
    items = [f"({', '.join(parts)}{',' * (len(parts) == 1)})" for parts in zip(*levels, strict=True)]
    text = _bracketed(items, cut, len("MultiIndex("), False, True)[0] + ",\n           " if items else "[], "
    attributes = (
        [f"names={plain_text(index._name_list(), True)}"] if any(name is not None for name in index._names) else []
    )
    return _with_attributes(
        f"MultiIndex({text}", attributes + [f"length={len(index)}"] * (cut is not None), len("MultiIndex(")
    )


def array_text(array: Any) -> str:
    positions, cut = _shown(len(array))
    column = array._column.take(positions)
    items = (
        [str(value) for value in column.tolist()]
        if column.kind in "NI"
        else array._repr_items(column)
        if column.kind in "MmP"
        else quoted_items(column)
    )
    return f"<{type(array).__name__}>\n{_bracketed(items, cut, 0, True)[0]}\nLength: {len(array)}, dtype: {array.dtype}"


def _value_texts(column: Any, is_led: bool = False) -> Any:
    """Long texts are cut. The width counts a leading space, which all have but categories that are strings."""
    if column.kind in "TO":
        texts = ["NaN" if is_missing(value) else plain_text(value, True) for value in column.tolist()]
    else:
        texts = [text.strip() for text in format_cells(column)]
    width = (display("max_colwidth") or 0) - (is_led or column.kind not in "TO")
    return [text[: width - 3] + "..." if 3 < width < len(text) else text for text in texts]


def shown_categories(column: Any) -> Any:
    labels, limit = column.labels, display("max_categories") or 10
    if len(labels) <= limit:
        return _value_texts(labels)
    return [
        *_value_texts(labels.select(slice(limit // 2))),
        "...",
        *_value_texts(labels.select(slice(-(limit // 2), None))),
    ]


def _wrapped(items: Any, separator: str, start: int, indent: int) -> str:
    """Joins items, of which the first stands in the column `start`, and the first of each later line at `indent`."""
    text, used, width = "", start, display("width") or 80
    for number, item in enumerate(items):
        if used + len(separator) + len(item) > width:
            text += separator.rstrip() + "\n" + " " * indent
            used = indent
        elif number:
            text += separator
            used += len(separator)
        text += item
        used += len(item)
    return text


def categories_line(column: Any) -> Any:
    heading = f"Categories ({len(column.labels)}, {column.labels.dtype}): "
    text = _wrapped(shown_categories(column), " < " if column.dtype.ordered else ", ", len(heading), len(heading) + 1)
    return f"{heading}[{text.replace(' < ... < ', ' ... ')}]"


def categorical_text(column: Any) -> str:
    def texts(part: Any) -> Any:
        return _value_texts(part.astype(object) if part.labels.kind in "iu" else part.decoded(), True)

    if not len(column):
        return f"[], {categories_line(column)}"
    if len(column) <= 10:
        return f"[{_wrapped(texts(column), ', ', 1, 1)}]\n{categories_line(column)}"
    items = [*texts(column.select(slice(5))), "...", *texts(column.select(slice(-5, None)))]
    return f"[{_wrapped(items, ', ', 1, 1)}]\nLength: {len(column)}\n{categories_line(column)}"
