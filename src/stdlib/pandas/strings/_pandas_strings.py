"""The `.str` accessor."""

import re
from operator import itemgetter, methodcaller

from _pandas_build import make_column
from _pandas_column import Plain, object_array
from _pandas_string_results import StringResults
from _pandas_support import NA, NO_DEFAULT, is_integer, is_list_like, is_missing, nan, np, pd, unsupported, warn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _compiled(pat: Any, case: Any = True, flags: int = 0) -> Any:
    return re.compile(pat, flags if case else flags | re.IGNORECASE)


def _check_integer(name: str, value: Any) -> None:
    if not is_integer(value):
        raise TypeError(f"{name} must be of integer type, not {type(value).__name__}")


def _group_labels(pattern: Any) -> list[Any]:
    if not pattern.groups:
        raise ValueError("pattern contains no capture groups")
    names = {number: name for name, number in pattern.groupindex.items()}
    return [names.get(position + 1, position) for position in range(pattern.groups)]


class StringMethods(StringResults):
    __module__ = "pandas.core.strings.accessor"

    def __getitem__(self, key: Any) -> Any:
        return self.slice(key.start, key.stop, key.step) if isinstance(key, slice) else self.get(key)

    def __iter__(self) -> Any:
        raise TypeError("'StringMethods' object is not iterable")

    def lower(self) -> Any:
        return self._map_texts(methodcaller("lower"))

    def upper(self) -> Any:
        return self._map_texts(methodcaller("upper"))

    def title(self) -> Any:
        return self._map_texts(methodcaller("title"))

    def capitalize(self) -> Any:
        return self._map_texts(methodcaller("capitalize"))

    def swapcase(self) -> Any:
        return self._map_texts(methodcaller("swapcase"))

    def casefold(self) -> Any:
        return self._map_texts(methodcaller("casefold"))

    def isalnum(self) -> Any:
        return self._map_flags(str.isalnum)

    def isalpha(self) -> Any:
        return self._map_flags(str.isalpha)

    def isascii(self) -> Any:
        return self._map_flags(str.isascii)

    def isdecimal(self) -> Any:
        return self._map_flags(str.isdecimal)

    def isdigit(self) -> Any:
        return self._map_flags(str.isdigit)

    def islower(self) -> Any:
        return self._map_flags(str.islower)

    def isnumeric(self) -> Any:
        return self._map_flags(str.isnumeric)

    def isspace(self) -> Any:
        return self._map_flags(str.isspace)

    def istitle(self) -> Any:
        return self._map_flags(str.istitle)

    def isupper(self) -> Any:
        return self._map_flags(str.isupper)

    def strip(self, to_strip: Any = None) -> Any:
        return self._map_texts(methodcaller("strip", to_strip))

    def lstrip(self, to_strip: Any = None) -> Any:
        return self._map_texts(methodcaller("lstrip", to_strip))

    def rstrip(self, to_strip: Any = None) -> Any:
        return self._map_texts(methodcaller("rstrip", to_strip))

    def removeprefix(self, prefix: str) -> Any:
        return self._map_texts(methodcaller("removeprefix", prefix))

    def removesuffix(self, suffix: str) -> Any:
        return self._map_texts(methodcaller("removesuffix", suffix))

    def translate(self, table: Any) -> Any:
        return self._map_texts(methodcaller("translate", table))

    def normalize(self, form: Any) -> Any:
        import unicodedata

        return self._map_texts(lambda text: unicodedata.normalize(form, text))

    def wrap(self, width: int, *args: Any, **kwargs: Any) -> Any:
        import textwrap

        names = ["expand_tabs", "tabsize", "replace_whitespace", "drop_whitespace", "initial_indent"]
        names += ("subsequent_indent", "fix_sentence_endings", "break_long_words", "break_on_hyphens", "max_lines")
        return self._map_texts(textwrap.TextWrapper(width, **dict(zip(names, args, strict=False)), **kwargs).fill)

    def pad(self, width: int, side: str = "left", fillchar: str = " ") -> Any:
        if not isinstance(fillchar, str):
            raise TypeError(f"fillchar must be a character, not {type(fillchar).__name__}")
        if len(fillchar) != 1:
            raise TypeError("fillchar must be a character, not str")
        _check_integer("width", width)
        if side not in ("left", "right", "both"):
            raise ValueError("Invalid side")
        return self._map_texts(
            methodcaller({"left": "rjust", "right": "ljust", "both": "center"}[side], width, fillchar)
        )

    def center(self, width: int, fillchar: str = " ") -> Any:
        return self.pad(width, "both", fillchar)

    def ljust(self, width: int, fillchar: str = " ") -> Any:
        return self.pad(width, "right", fillchar)

    def rjust(self, width: int, fillchar: str = " ") -> Any:
        return self.pad(width, "left", fillchar)

    def zfill(self, width: int) -> Any:
        _check_integer("width", width)
        return self._map_texts(methodcaller("zfill", width))

    def slice(self, start: Any = None, stop: Any = None, step: Any = None) -> Any:
        return self._map_texts(itemgetter(slice(start, stop, step)))

    def slice_replace(self, start: Any = None, stop: Any = None, repl: Any = None) -> Any:
        def replaced(text: str) -> str:
            end = stop if text[start:stop] else start
            return text[: start or 0] + (repl or "") + ("" if stop is None else text[end:])

        return self._map_texts(replaced)

    def get(self, i: Any) -> Any:
        def item(value: Any) -> Any:
            try:
                return value[i]
            except IndexError:
                return nan
            except KeyError:
                return None

        return self._map_texts(item)

    def join(self, sep: str) -> Any:
        return self._map_texts(sep.join)

    def repeat(self, repeats: Any) -> Any:
        if is_integer(repeats):
            return self._give(self._text_column(lambda text: str.__mul__(text, repeats)))
        pairs = zip(self._column.tolist(), repeats, strict=True)
        return self._give(self._like_source([text * count if isinstance(text, str) else None for text, count in pairs]))

    def encode(self, encoding: str, errors: str = "strict") -> Any:
        return self._map_objects(methodcaller("encode", encoding, errors))

    def decode(self, encoding: str, errors: str = "strict", dtype: Any = None) -> Any:
        texts = [value.decode(encoding, errors) if isinstance(value, bytes) else nan for value in self._column.tolist()]
        return self._give(make_column(texts, dtype or "str"))

    def len(self) -> Any:
        return self._map_numbers(len)

    def count(self, pat: Any, flags: int = 0) -> Any:
        pattern = re.compile(pat, flags)
        return self._map_numbers(lambda text: len(pattern.findall(text)))

    def _position(self, method: str, sub: Any, start: Any, end: Any) -> Any:
        if not isinstance(sub, str):
            raise TypeError(f"expected a string object, not {type(sub).__name__}")
        return self._map_numbers(methodcaller(method, sub, start, end))

    def find(self, sub: str, start: Any = 0, end: Any = None) -> Any:
        return self._position("find", sub, start, end)

    def rfind(self, sub: str, start: Any = 0, end: Any = None) -> Any:
        return self._position("rfind", sub, start, end)

    def index(self, sub: str, start: Any = 0, end: Any = None) -> Any:
        return self._position("index", sub, start, end)

    def rindex(self, sub: str, start: Any = 0, end: Any = None) -> Any:
        return self._position("rindex", sub, start, end)

    def _has_edge(self, method: str, pat: Any, na: Any) -> Any:
        if not isinstance(pat, (str, tuple)):
            raise TypeError(f"expected a string or tuple, not {type(pat).__name__}")
        return self._map_flags(methodcaller(method, pat), na)

    def startswith(self, pat: Any, na: Any = NO_DEFAULT) -> Any:
        return self._has_edge("startswith", pat, na)

    def endswith(self, pat: Any, na: Any = NO_DEFAULT) -> Any:
        return self._has_edge("endswith", pat, na)

    def contains(self, pat: Any, case: bool = True, flags: int = 0, na: Any = NO_DEFAULT, regex: bool = True) -> Any:
        if not regex:
            if case:
                return self._map_flags(lambda text: pat in text, na)
            upper = pat.upper()
            return self._map_flags(lambda text: upper in text.upper(), na)
        pattern = _compiled(pat, case, flags)
        if pattern.groups:
            warn(
                "This pattern is interpreted as a regular expression, and has match groups. To actually get the "
                "groups, use str.extract."
            )
        return self._map_flags(pattern.search, na)

    def match(self, pat: Any, case: Any = True, flags: int = 0, na: Any = NO_DEFAULT) -> Any:
        return self._map_flags(_compiled(pat, case, flags).match, na)

    def fullmatch(self, pat: Any, case: bool = True, flags: int = 0, na: Any = NO_DEFAULT) -> Any:
        return self._map_flags(_compiled(pat, case, flags).fullmatch, na)

    def findall(self, pat: Any, flags: int = 0) -> Any:
        return self._map_objects(re.compile(pat, flags).findall)

    def replace(
        self, pat: Any, repl: Any = None, n: int = -1, case: Any = None, flags: int = 0, regex: bool = False
    ) -> Any:
        if isinstance(pat, dict):
            if repl is not None:
                raise ValueError("repl cannot be used when pat is a dictionary")
            result = self._data.copy()
            for old, new in pat.items():
                result = result.str.replace(old, new, n, case, flags, regex)
            return result
        if not isinstance(repl, str) and not callable(repl):
            raise TypeError("repl must be a string or callable")
        if isinstance(pat, re.Pattern):
            if not regex:
                raise ValueError("Cannot use a compiled regex as replacement pattern with regex=False")
            if case is not None or flags:
                raise ValueError("case and flags cannot be set when pat is a compiled regex")
        elif not regex:
            if callable(repl):
                raise ValueError("Cannot use a callable replacement when regex=False")
            if case is not False and not flags:
                return self._give(self._text_column(methodcaller("replace", pat, repl, n)))
            pat = re.escape(pat)
        pattern, count = _compiled(pat, case is not False, flags), max(n, 0)
        return self._give(self._text_column(lambda text: pattern.sub(repl, text, count=count)))

    def split(self, pat: Any = None, *, n: Any = -1, expand: bool = False, regex: Any = None) -> Any:
        if regex is False and isinstance(pat, re.Pattern):
            raise ValueError("Cannot use a compiled regex as replacement pattern with regex=False")
        if pat is None or regex is False or (regex is None and isinstance(pat, str) and len(pat) == 1):
            return self._map_parts(methodcaller("split", pat, n or -1), expand)
        pattern, most = re.compile(pat), max(n or 0, 0)
        return self._map_parts(lambda text: pattern.split(text, maxsplit=most), expand)

    def rsplit(self, pat: Any = None, *, n: Any = -1, expand: bool = False) -> Any:
        return self._map_parts(methodcaller("rsplit", pat, n or -1), expand)

    def partition(self, sep: str = " ", expand: bool = True) -> Any:
        return self._map_parts(methodcaller("partition", sep), expand)

    def rpartition(self, sep: str = " ", expand: bool = True) -> Any:
        return self._map_parts(methodcaller("rpartition", sep), expand)

    def extract(self, pat: Any, flags: int = 0, expand: bool = True) -> Any:
        from _pandas_frame import new_frame
        from _pandas_index import default_index, index_of_labels

        if not isinstance(expand, bool):
            raise ValueError("expand must be True or False")
        pattern = re.compile(pat, flags)
        labels, absent = _group_labels(pattern), (nan,) * pattern.groups
        is_single = not expand and pattern.groups == 1
        # pandas would put None among the strings, where the dtype `str` cannot hold it.
        is_str = self._column.kind == "T" and self._column.na_value is not NA

        def groups(text: str) -> Any:
            found = pattern.search(text)
            if found and is_single and found[1] is None and is_str:
                raise unsupported("extract(expand=False) of strings, where the group takes no part in a match,")
            return found.groups(None if is_single else nan) if found else absent

        columns = self._part_columns(groups, pattern.groups)
        if self._data._column.kind == "C":
            columns = [Plain(column.objects()) for column in columns]
        elif self._column.kind == "O" and expand:
            columns = [self._like_source(column.tolist()) for column in columns]
        if is_single:
            return self._give(columns[0], labels[0] or NO_DEFAULT)
        if not expand and self._is_index:
            raise ValueError("only one regex group is supported with Index")
        heading = index_of_labels(labels) if pattern.groupindex else default_index(pattern.groups)
        return new_frame(columns, heading, default_index(len(self._data)) if self._is_index else self._data._index)

    def extractall(self, pat: Any, flags: int = 0) -> Any:
        from _pandas_frame import new_frame
        from _pandas_index import default_index, index_of_columns, index_of_labels

        pattern = re.compile(pat, flags)
        labels = _group_labels(pattern)
        found = [
            (row, number, match.groups())
            for row, text in enumerate(self._column.tolist())
            if isinstance(text, str)
            for number, match in enumerate(pattern.finditer(text))
        ]
        rows, numbers = (np.array([each[part] for each in found], "int64") for part in (0, 1))
        source = default_index(len(self._data)) if self._is_index else self._data._index
        levels = [column.take(rows) for column in source._level_columns()]
        index = index_of_columns([*levels, Plain(numbers)], [*source._name_list(), "match"])
        columns = [self._like_source([each[2][at] or None for each in found]) for at in range(pattern.groups)]
        if self._data._column.kind == "C":
            columns = [Plain(column.objects()) for column in columns]
        return new_frame(columns, index_of_labels(labels) if pattern.groupindex else default_index(len(labels)), index)

    def get_dummies(self, sep: str = "|", dtype: Any = None) -> Any:
        if dtype is not None and pd.api.types.pandas_dtype(dtype).kind not in "biuf":
            raise ValueError("Only numeric or boolean dtypes are supported for 'dtype'")
        texts = self._column.astype("str")
        if self._data._column.kind == "C":
            texts = texts.put(texts.isna(), "NaN")
        codes, uniques = texts.factorize()
        tag_sets = [set(text.split(sep)) for text in uniques.tolist()]
        tags = sorted(set().union(*tag_sets) - {""})
        flags = [np.array([*[tag in each for each in tag_sets], False]).take(codes) for tag in tags]
        return self._table([Plain(each).astype(dtype or "int64") for each in flags], tags)

    def _others_as_series(self, others: Any) -> list[Any]:
        index = self._data if self._is_index else self._data.index
        if isinstance(others, pd.DataFrame):
            return [series for _, series in others.items()]
        if isinstance(others, np.ndarray) and others.ndim == 2:
            others = list(others.T)
        elif isinstance(others, (pd.Series, pd.Index, np.ndarray)):
            others = [others]
        elif is_list_like(others, allow_sets=False):
            others = list(others)
            if not any(is_list_like(other) for other in others):
                others = [object_array(others)]
        if not isinstance(others, list) or not all(
            isinstance(other, (pd.Series, pd.Index, np.ndarray)) for other in others
        ):
            raise TypeError(
                "others must be Series, Index, DataFrame, np.ndarray or list-like (either containing only strings or "
                "containing only objects of type Series/Index/np.ndarray[1-dim])"
            )
        if any(len(other) != len(index) for other in others if not isinstance(other, pd.Series)):
            raise ValueError(
                "If `others` contains arrays or lists (or other list-likes without an index), these must all be of "
                "the same length as the calling Series/Index."
            )
        return [other if isinstance(other, pd.Series) else pd.Series(other, index=index) for other in others]

    def cat(self, others: Any = None, sep: Any = None, na_rep: Any = None, join: str = "left") -> Any:
        if isinstance(others, str):
            raise ValueError("Did you mean to supply a `sep` keyword?")
        sep = sep or ""
        if others is None:
            texts = [na_rep if is_missing(text) else text for text in self._column.tolist()]
            return sep.join([text for text in texts if text is not None])
        first = pd.Series(self._column, index=self._data if self._is_index else self._data.index, name=self._data.name)
        parts = self._others_as_series(others)
        if not all(first.index.equals(part.index) for part in parts):
            table = pd.concat(parts, axis=1, join="inner" if join == "inner" else "outer", ignore_index=True)
            first, table = first.align(table, join=join, axis=0)
            parts = [part for _, part in table.items()]
        columns = [[na_rep if is_missing(text) else text for text in part.tolist()] for part in (first, *parts)]
        try:
            joined = self._like_source([None if None in row else sep.join(row) for row in zip(*columns, strict=True)])
        except TypeError:
            wrong = next(part for part in (first, *parts) if pd.api.types.infer_dtype(part) not in ("string", "empty"))
            raise TypeError(
                "Concatenation requires list-likes containing only strings (or missing values). Offending values "
                f"found in column {pd.api.types.infer_dtype(wrong)}"
            ) from None
        return self._data._like(joined) if self._is_index else first._like(joined)
