"""A tolerant, incremental HTML tokenizer that reports to overridable methods."""

import re
from html import unescape

__all__ = ["HTMLParser"]

_SPACE = r"\t\n\r\f "
_NAME = rf"[a-zA-Z][^{_SPACE}/>]*"
_ATTRIBUTE_NAME = rf"""(?<=['"{_SPACE}/])[^{_SPACE}/>][^{_SPACE}/=>]*"""
_EQUALS = rf"[{_SPACE}]*=[{_SPACE}]*"
_VALUE = rf""""[^"]*"|'[^']*'|(?!["'])[^>{_SPACE}]*"""
_GAP = rf"(?:[{_SPACE}]|/(?!>))*"

_TAG_NAME = re.compile(f"({_NAME}){_GAP}")
_ATTRIBUTE = re.compile(f"({_ATTRIBUTE_NAME})(?:{_EQUALS}({_VALUE}))?{_GAP}")
_TAG = re.compile(f"{_NAME}[{_SPACE}/]*(?:{_ATTRIBUTE_NAME}(?:{_EQUALS}(?:{_VALUE}))?[{_SPACE}/]*)*>?")
_MARKUP_OR_REFERENCE = re.compile("[<&]")
_REFERENCE_IN_VALUE = r"&(?:#[0-9]+|#[xX][0-9a-fA-F]+|[a-zA-Z][a-zA-Z0-9]*)[;=]?"

# What a reader returns when the construct goes on past the buffered text.
_INCOMPLETE = -1
_LONGEST_REFERENCE = 34


def _resolve_in_value(found: re.Match[str]) -> str:
    """In an attribute a name must match whole and not precede `=`, which keeps query strings intact."""
    reference = found[0]
    if reference[1] != "#" and reference != "&amp;":
        from html.entities import html5

        if reference[1:] not in html5:
            return reference
    return unescape(reference)


def _attribute_value(text: str | None) -> str | None:
    if not text:
        return text
    if text[0] in "'\"":
        text = text[1:-1]
    return re.sub(_REFERENCE_IN_VALUE, _resolve_in_value, text) if "&" in text else text


def _is_letter(character: str) -> bool:
    return character.isascii() and character.isalpha()


_UNDOCUMENTED = (
    "parse_comment parse_bogus_comment parse_html_declaration parse_marked_section parse_pi check_for_whole_start_tag"
)


class HTMLParser:
    """Feed it text; it calls a `handle_*` method for each tag, comment and run of text."""

    CDATA_CONTENT_ELEMENTS = ("script", "style", "xmp", "iframe", "noembed", "noframes")
    RCDATA_CONTENT_ELEMENTS = ("textarea", "title")

    def __init_subclass__(cls, **options: object) -> None:
        from _refusals import refuse_overrides

        super().__init_subclass__(**options)
        refuse_overrides(cls, HTMLParser, _UNDOCUMENTED)

    def __init__(self, *, convert_charrefs: bool = True, scripting: bool = False) -> None:
        self.convert_charrefs = convert_charrefs
        self.scripting = scripting
        self.reset()

    def reset(self) -> None:
        self.rawdata = ""
        self.lasttag = "???"
        self.lineno = 1
        self.offset = 0
        # Subclasses choose attribute names freely, so the private ones are mangled.
        self.__start_tag: str | None = None
        self.clear_cdata_mode()

    def feed(self, data: str) -> None:
        self.rawdata = self.rawdata + data
        self.goahead(False)

    def close(self) -> None:
        self.goahead(True)

    def getpos(self) -> tuple[int, int]:
        return self.lineno, self.offset

    def get_starttag_text(self) -> str | None:
        return self.__start_tag

    def set_cdata_mode(self, elem: str, *, escapable: bool = False) -> None:
        """Treats everything up to the element's end tag as text."""
        self.cdata_elem: str | None = elem.lower()
        self.__escapable = escapable
        stop = r"\Z" if self.cdata_elem == "plaintext" else f"</{re.escape(elem)}(?=[{_SPACE}/>])"
        if escapable and not self.convert_charrefs:
            stop += "|&"
        self.interesting = re.compile(stop, re.IGNORECASE | re.ASCII)

    def clear_cdata_mode(self) -> None:
        self.cdata_elem = None
        self.__escapable = True
        self.interesting = _MARKUP_OR_REFERENCE

    def goahead(self, end: bool) -> None:
        """Reports all that is complete in the buffer, or with `end` all that is there."""
        text = self.rawdata
        at = 0
        while at < len(text):
            stop = self.__text_end(text, at)
            if stop == _INCOMPLETE:
                break
            if at < stop:
                at = self.__report_text(text, at, stop)
                if at == len(text):
                    break
            if text[at] == "&":
                stop = self.__read_reference(text, at, end)
            else:
                stop = self.__read_markup(text, at, end)
            if stop == _INCOMPLETE:
                break
            at = self.updatepos(at, stop)
        if end and at < len(text):
            at = self.__report_text(text, at, len(text))
        self.rawdata = text[at:]

    def updatepos(self, i: int, j: int) -> int:
        newline = self.rawdata.rfind("\n", i, j)
        if newline < 0:
            self.offset += j - i
        else:
            self.lineno += self.rawdata.count("\n", i, j)
            self.offset = j - newline - 1
        return j

    def __text_end(self, text: str, at: int) -> int:
        if self.cdata_elem or not self.convert_charrefs:
            if found := self.interesting.search(text, at):
                return found.start()
            return _INCOMPLETE if self.cdata_elem else len(text)
        stop = text.find("<", at)
        if stop >= 0:
            return stop
        ampersand = text.rfind("&", max(at, len(text) - _LONGEST_REFERENCE))
        is_cut_short = ampersand >= 0 and not re.search(f"[{_SPACE};]", text[ampersand:])
        return _INCOMPLETE if is_cut_short else len(text)

    def __report_text(self, text: str, at: int, stop: int) -> int:
        data = text[at:stop]
        self.handle_data(unescape(data) if self.convert_charrefs and self.__escapable else data)
        return self.updatepos(at, stop)

    def __read_reference(self, text: str, at: int, end: bool) -> int:
        if text.startswith("&#", at):
            if found := re.compile("([0-9]+|[xX][0-9a-fA-F]+)(?:;|(?=[^0-9a-fA-F]))").match(text, at + 2):
                self.handle_charref(found[1])
                return found.end()
            if re.compile("[0-9]|[xX][0-9a-fA-F]").match(text, at + 2):
                if not end:
                    return _INCOMPLETE
                self.handle_charref(text[at + 2 :])
                return len(text)
            if at + 3 >= len(text):
                return _INCOMPLETE
            self.handle_data("&#")
            return at + 2
        if found := re.compile("([a-zA-Z][-.a-zA-Z0-9]*)(?:;|(?=[^a-zA-Z0-9]))").match(text, at + 1):
            self.handle_entityref(found[1])
            return found.end()
        if at + 1 == len(text):
            return _INCOMPLETE
        if not _is_letter(text[at + 1]):
            self.handle_data("&")
            return at + 1
        if not end:
            return _INCOMPLETE
        self.handle_entityref(text[at + 1 :])
        return len(text)

    def __read_markup(self, text: str, at: int, end: bool) -> int:
        """Reads what starts with `<`. At the end of the input, an unfinished tag is dropped."""
        second = text[at + 1 : at + 2]
        if _is_letter(second):
            stop = self.parse_starttag(at)
        elif second == "/" and _is_letter(text[at + 2 : at + 3]):
            stop = self.parse_endtag(at)
        elif not second or (second == "/" and at + 2 == len(text)):
            return _INCOMPLETE
        elif text.startswith("</>", at):
            return at + 3
        elif text.startswith("<!--", at):
            return self.__read_comment(text, at + 4, end)
        elif second in "/!?":
            return self.__read_declaration(text, at, end)
        else:
            self.handle_data("<")
            return at + 1
        return len(text) if end and stop == _INCOMPLETE else stop

    def __read_comment(self, text: str, start: int, end: bool) -> int:
        if closer := re.compile("-?>").match(text, start) or re.compile("--!?>").search(text, start):
            self.handle_comment(text[start : closer.start()])
            return closer.end()
        if not end:
            return _INCOMPLETE
        self.handle_comment(re.sub(r"(?:--!|--?)\Z", "", text[start:], count=1))
        return len(text)

    def __read_declaration(self, text: str, at: int, end: bool) -> int:
        start, closer, report = at + 2, ">", self.handle_comment
        if text[at + 1] == "?":
            report = self.handle_pi
        elif text.startswith("<![CDATA[", at):
            start, closer, report = at + 3, "]]>", self.unknown_decl
        elif text[at : at + 9].lower() == "<!doctype":
            report = self.handle_decl  # type: ignore[assignment]
        stop = text.find(closer, start)
        if stop < 0 and not end:
            return _INCOMPLETE
        report(text[start:] if stop < 0 else text[start:stop])
        return len(text) if stop < 0 else stop + len(closer)

    def __locate_tag(self, name_start: int) -> tuple[str, int, int]:
        """The tag's name, where its attributes start, and where it ends."""
        whole, name = _TAG.match(self.rawdata, name_start), _TAG_NAME.match(self.rawdata, name_start)
        if whole and name and self.rawdata[whole.end() - 1] == ">":
            return name[1].lower(), name.end(), whole.end()
        return "", _INCOMPLETE, _INCOMPLETE

    def parse_starttag(self, i: int) -> int:
        text = self.rawdata
        self.__start_tag = None
        tag, at, stop = self.__locate_tag(i + 1)
        if stop == _INCOMPLETE:
            return stop
        self.__start_tag = text[i:stop]
        self.lasttag = tag
        attributes = []
        while at < stop and (found := _ATTRIBUTE.match(text, at)):
            attributes.append((found[1].lower(), _attribute_value(found[2])))
            at = found.end()
        closer = text[at:stop].strip()
        if closer == "/>":
            self.handle_startendtag(tag, attributes)
        elif closer != ">":
            self.handle_data(text[i:stop])
        else:
            self.handle_starttag(tag, attributes)
            if tag in self.CDATA_CONTENT_ELEMENTS or tag == "plaintext" or (tag == "noscript" and self.scripting):
                self.set_cdata_mode(tag, escapable=False)
            elif tag in self.RCDATA_CONTENT_ELEMENTS:
                self.set_cdata_mode(tag, escapable=True)
        return stop

    def parse_endtag(self, i: int) -> int:
        tag, _, stop = self.__locate_tag(i + 2)
        if stop != _INCOMPLETE:
            self.handle_endtag(tag)
            self.clear_cdata_mode()
        return stop

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)
        self.handle_endtag(tag)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        """Called for `<tag name=value>`."""

    def handle_endtag(self, tag: str) -> None:
        """Called for `</tag>`."""

    def handle_data(self, data: str) -> None:
        """Called for text."""

    def handle_charref(self, name: str) -> None:
        """Called for `&#name;` unless references are converted."""

    def handle_entityref(self, name: str) -> None:
        """Called for `&name;` unless references are converted."""

    def handle_comment(self, data: str) -> None:
        """Called for `<!--data-->`."""

    def handle_decl(self, decl: str) -> None:
        """Called for `<!DOCTYPE ...>`."""

    def handle_pi(self, data: str) -> None:
        """Called for `<?data>`."""

    def unknown_decl(self, data: str) -> None:
        """Called for `<![CDATA[...]]>`."""
