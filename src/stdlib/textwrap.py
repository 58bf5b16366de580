"""Wrapping, filling and indenting paragraphs."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__all__ = ["TextWrapper", "wrap", "fill", "dedent", "indent", "shorten"]

_SPACES = r"([\t-\r ]+)"
_LETTER = r"[^\d\W]"
_BEFORE_DASH = r"""(?<=[\w!"'&.,?])"""
# A word ends after a hyphen that joins letters, at a space, or before a dash typed as two hyphens.
_WORD_END = (
    rf"-(?:(?<={_LETTER}{_LETTER}-)|(?<={_LETTER}-{_LETTER}-))(?={_LETTER}-?{_LETTER})"
    rf"|(?![^\t-\r ])|{_BEFORE_DASH}(?=--+\w)"
)
_HYPHENATED = rf"([\t-\r ]+|{_BEFORE_DASH}--+(?=\w)|[^\t-\r ]+?(?:{_WORD_END}))"
_UNDOCUMENTED = (
    "_split _split_chunks _munge_whitespace _wrap_chunks _handle_long_word _fix_sentence_endings"
    " wordsep_re wordsep_simple_re sentence_end_re"
)


class TextWrapper:
    """A set of wrapping options that can be used many times."""

    unicode_whitespace_trans = {9: 32, 10: 32, 11: 32, 12: 32, 13: 32, 32: 32}
    # These cannot be read or assigned, since nothing here would heed them.
    wordsep_re = wordsep_simple_re = sentence_end_re = property()

    def __init_subclass__(cls, **options: Any) -> None:
        from _refusals import refuse_overrides

        super().__init_subclass__(**options)
        refuse_overrides(cls, TextWrapper, _UNDOCUMENTED)

    def __init__(
        self,
        width: int = 70,
        initial_indent: str = "",
        subsequent_indent: str = "",
        expand_tabs: bool = True,
        replace_whitespace: bool = True,
        fix_sentence_endings: bool = False,
        break_long_words: bool = True,
        drop_whitespace: bool = True,
        break_on_hyphens: bool = True,
        tabsize: int = 8,
        *,
        max_lines: int | None = None,
        placeholder: str = " [...]",
    ) -> None:
        self.width = width
        self.initial_indent = initial_indent
        self.subsequent_indent = subsequent_indent
        self.expand_tabs = expand_tabs
        self.replace_whitespace = replace_whitespace
        self.fix_sentence_endings = fix_sentence_endings
        self.break_long_words = break_long_words
        self.drop_whitespace = drop_whitespace
        self.break_on_hyphens = break_on_hyphens
        self.tabsize = tabsize
        self.max_lines = max_lines
        self.placeholder = placeholder

    def fill(self, text: str) -> str:
        return "\n".join(self.wrap(text))

    def wrap(self, text: str) -> list[str]:
        pending = self._pieces(text)[::-1]
        self._check_width()
        lines: list[str] = []
        while pending:
            margin = self.subsequent_indent if lines else self.initial_indent
            room = self.width - len(margin)
            if lines and self.drop_whitespace and not pending[-1].strip():
                pending.pop()
            taken = self._take_line(pending, room)
            if not taken:
                continue
            line = "".join(taken)
            if self.max_lines is not None and len(lines) + 1 >= self.max_lines:
                finished = not pending or (self.drop_whitespace and len(pending) == 1 and not pending[0].strip())
                if not finished or len(line) > room:
                    self._end_with_placeholder(lines, taken, margin)
                    break
            lines.append(margin + line)
        return lines

    def _check_width(self) -> None:
        if self.width <= 0:
            raise ValueError(f"invalid width {self.width!r} (must be > 0)")
        if self.max_lines is not None:
            margin = self.subsequent_indent if self.max_lines > 1 else self.initial_indent
            if len(margin) + len(self.placeholder.lstrip()) > self.width:
                raise ValueError("placeholder too large for max width")

    def _pieces(self, text: str) -> list[str]:
        """The words and the runs of space between them."""
        import re

        if self.expand_tabs:
            text = text.expandtabs(self.tabsize)
        if self.replace_whitespace:
            text = text.translate(self.unicode_whitespace_trans)
        pattern = _HYPHENATED if self.break_on_hyphens is True and "-" in text else _SPACES
        pieces: list[str] = list(filter(None, re.split(pattern, text)))
        if self.fix_sentence_endings:
            for index in range(1, len(pieces)):
                if pieces[index] == " " and re.search(r"""[a-z][.!?]["']?\Z""", pieces[index - 1]):
                    pieces[index] = "  "
        return pieces

    def _take_line(self, pending: list[str], room: int) -> list[str]:
        """Pops as many pieces as fit in `room` columns."""
        taken = []
        left = room
        while pending and len(pending[-1]) <= left:
            left -= len(pending[-1])
            taken.append(pending.pop())
        if pending and len(pending[-1]) > room:
            cut = left if room >= 1 else 1
            if self.break_long_words and cut > 0:
                word = pending.pop()
                if self.break_on_hyphens and len(word) > cut:
                    hyphen = word.rfind("-", 0, cut)
                    if hyphen > 0 and word[:hyphen].strip("-"):
                        cut = hyphen + 1
                taken.append(word[:cut])
                if word:
                    pending.append(word[cut:])
            elif not taken:
                taken.append(pending.pop())
        if taken and self.drop_whitespace and not taken[-1].strip():
            taken.pop()
        return taken

    def _end_with_placeholder(self, lines: list[str], taken: list[str], margin: str) -> None:
        room = self.width - len(self.placeholder)
        length = len(margin) + sum(map(len, taken))
        while taken and (length > room or not taken[-1].strip()):
            length -= len(taken.pop())
        if taken:
            lines.append(margin + "".join(taken) + self.placeholder)
        elif lines and len(lines[-1].rstrip()) <= room:
            lines[-1] = lines[-1].rstrip() + self.placeholder
        else:
            lines.append(margin + self.placeholder.lstrip())


def wrap(text: str, width: int = 70, **kwargs: Any) -> list[str]:
    return TextWrapper(width, **kwargs).wrap(text)


def fill(text: str, width: int = 70, **kwargs: Any) -> str:
    return TextWrapper(width, **kwargs).fill(text)


def shorten(text: str, width: int, **kwargs: Any) -> str:
    return TextWrapper(width, max_lines=1, **kwargs).fill(" ".join(text.strip().split()))


def dedent(text: str) -> str:
    if not isinstance(text, str):
        raise TypeError(f"expected str object, not {type(text).__qualname__!r}")
    lines = ["" if line.isspace() else line for line in text.split("\n")]
    # What the first and the last line in sorted order share, all lines share.
    first = min(filter(None, lines), default="")
    last = max(lines)
    margin = len(first) - len(first.lstrip(" \t"))
    while not last.startswith(first[:margin]):
        margin -= 1
    return "\n".join([line[margin:] for line in lines])


def indent(text: str, prefix: str, predicate: Callable[[str], object] | None = None) -> str:
    wanted = str.strip if predicate is None else predicate
    return "".join([prefix + line if wanted(line) else line for line in text.splitlines(True)])
