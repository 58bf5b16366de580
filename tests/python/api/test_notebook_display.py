"""Results in a notebook."""

from html.parser import HTMLParser

from interpretthis import Interpreter

MARKUP = "</pre><script>alert(1)</script><img src=x>&amp;"


class Page(HTMLParser):
    def __init__(self, code):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(Interpreter().execute(code, {"markup": MARKUP})._repr_html_())

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data


def test_what_a_script_chose_stays_text():
    page = Page("import warnings\nprint(markup, '\\x1b[0m\\u202e')\nwarnings.warn(markup)\n[markup]")
    assert page.tags == ["div", "pre", "pre", "pre", "small"]
    assert page.text.count(MARKUP) == 3 and "\\x1b[0m\\u202e" in page.text

    page = Page("raise ValueError(markup)")
    assert page.tags == ["div", "pre", "small"] and f"ValueError: {MARKUP}" in page.text


def test_no_value_is_too_large_to_display():
    assert "too large to show" in Page("10 ** 5000").text
    text = Page("'x' * 1_000_000").text
    assert "characters left out" in text and len(text) < 101_000
