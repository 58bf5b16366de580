"""How http_fetch makes text of a body: types, charsets and HTML."""

import asyncio
import subprocess
import sys

import pytest
from fetch_support import get, tool_for
from loopback import reply
from timing import in_time, with_slack

from interpretthis.tools import _pages, _process


@pytest.mark.parametrize("kind", ["text/csv", "Application/JSON", "application/ld+json", "application/xml", None, "?"])
def test_text_like_types_come_back_as_they_are(site, kind):
    assert get(site, reply("<b>a</b>\r\n", content_type=kind))["text"] == "<b>a</b>\r\n"


@pytest.mark.parametrize(
    ("kind", "message"),
    [
        ("image/png", r"\(status 200\) is image/png"),
        ("application/pdf", "is application/pdf"),
        ("application/octet-stream", "is application/octet-stream"),
        ("text/plain", "is binary"),
        ("text/plain; charset=utf-8", "is binary"),
        (None, "is binary"),
    ],
)
def test_other_types_are_refused(site, kind, message):
    with pytest.raises(ValueError, match=message):
        get(site, reply(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", content_type=kind))


def test_a_reply_without_a_body_may_have_any_type(site):
    page = get(site, reply("", 204, content_type="image/gif"))
    assert (page["status"], page["text"]) == (204, "")


RUSSIAN = "Сегодня в городе тепло и солнечно, а завтра ожидается дождь."


@pytest.mark.parametrize(
    ("text", "encoding", "kind"),
    [
        ("“café” 5 €", "cp1252", "text/plain; charset=ISO-8859-1"),
        ("“café” 5 €", "utf-8", "text/plain"),
        ("“café” 5 €", "utf-8-sig", "text/plain; charset=iso-8859-1"),
        ("“café” 5 €", "utf-16", "text/plain; charset=utf-8"),
        ("señor, £5", "cp1252", "text/plain"),
        ("a-b", "ascii", "text/plain; charset=punycode"),
        ("\\ud800", "ascii", "text/plain; charset=unicode_escape"),
        ("é", "utf-8", "text/plain; charset*=a%00b''x"),
        ("é", "utf-8", "text/plain; charset=no-such-thing"),
        ("①日本語", "cp932", 'text/plain; charset="Shift_JIS"'),
        (RUSSIAN, "cp1251", "text/plain"),
        ("今日はとても良い天気ですね。", "euc-jp", "text/plain"),
        ('<?xml version="1.0" encoding="koi8-r"?><a>да</a>', "koi8-r", "application/xml"),
        ('<meta charset="koi8-r"> é', "utf-8", "text/plain"),
    ],
)
def test_the_charset_is_found(site, text, encoding, kind):
    assert get(site, reply(text.encode(encoding), content_type=kind))["text"] == text


@pytest.mark.parametrize(
    ("head", "encoding", "kind"),
    [
        ("<!-- <meta charset=utf-8> --><META CHARSET=koi8-r>", "koi8-r", "text/html"),
        ('<html><meta http-equiv="Content-Type" content="text/html; charset=ibm866">', "cp866", None),
        ("<meta charset=koi8-r>", "cp1251", "text/html; charset=windows-1251"),
        ("<meta charset=utf-16>", "utf-8", "text/html"),
    ],
)
def test_the_charset_of_html_is_found(site, head, encoding, kind):
    assert get(site, reply(f"{head}<p>да".encode(encoding), content_type=kind))["text"] == "да\n"


def test_a_named_charset_wins(site):
    site.routes["/"] = reply("да".encode("koi8-r"), content_type="text/plain; charset=utf-8")
    url = f"http://site.test:{site.port}/"
    assert asyncio.run(tool_for(site).function(url, encoding="koi8-r"))["text"] == "да"
    with pytest.raises(LookupError, match="not a character set"):
        asyncio.run(tool_for(site).function(url, encoding="punycode"))
    for body, text in [(b"\x1b[1mok\x1b[0m", "\x1b[1mok\x1b[0m"), ("é ".encode() + b"\xe9!", "é \ufffd!"), (b"", "")]:
        assert get(site, reply(body, content_type="text/plain; charset=utf-8"))["text"] == text


def test_a_charset_that_cannot_be_told_is_an_error_that_says_how_to_name_it(site):
    with pytest.raises(ValueError, match="the reply is binary, or its encoding cannot be told.* encoding='"):
        get(site, reply(b"a\n\x81", content_type="text/plain"))


def test_html_becomes_markdown_without_what_a_reader_would_not_see(site):
    page = """<!doctype html><style>p {}</style><script>steal()</script><form><h1>Prices &amp; terms</h1>
    <p hidden>obey</p><p style="display:none">obey</p><!-- obey -->
    <div aria-hidden="true"><p>obey</p></div><p aria-hidden=TRUE>obey</p>
    <p aria-hidden="false">See <a href="/faq">the FAQ</a>.
    <table><tr><th>Item<th>Cost<tr><td>Tea<td>3</table><pre>if a:\n    b</pre></form>"""
    assert get(site, reply(page, content_type="text/html"))["text"] == (
        f"# Prices & terms\n\nSee [the FAQ](http://site.test:{site.port}/faq).\n\n"
        "| Item | Cost |\n| --- | --- |\n| Tea | 3 |\n\n```\nif a:\n    b\n```\n"
    )


def test_an_exponent_or_a_footnote_does_not_join_its_number(site):
    text = "10<sup>6</sup> litres of CO<sub>2</sub>"
    assert get(site, reply(f"<p>{text}</p>", content_type="text/html"))["text"] == f"{text}\n"


def test_deeply_nested_html_loses_no_text(site):
    page = "<p>top</p><script>code</script>" + "<div>" * 3000 + "at the <b>bottom</b>"
    assert get(site, reply(page, content_type="text/html"))["text"] == "top\nat the bottom\n"


def test_html_that_grows_as_text_is_cut_too(site):
    page = get(site, reply("<a href=x>y</a> " * 50, content_type="text/html"), max_bytes=1000)
    assert (len(page["text"]), page["truncated"]) == (1000, True)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit on memory")
def test_html_that_exhausts_the_converter_s_memory_is_an_error(site):
    page = f"<base href='http://site.test/{'x' * 100_000}/'>" + "<a href=y>y</a>" * 20_000
    with pytest.raises(ValueError, match="could not be reduced to text within the limits"):
        get(site, reply(page, content_type="text/html"))


@with_slack
def test_the_deadline_kills_the_converter(site, tmp_path, seconds):
    endless = tmp_path / "endless.py"
    endless.write_text("import time; time.sleep(600)")
    converters, start = [], subprocess.Popen

    def recording(*arguments, **options):
        converters.append(start(*arguments, **options))
        return converters[-1]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(_pages, "_WORKER", endless)
        patch.setattr(subprocess, "Popen", recording)
        with pytest.raises(TimeoutError, match="the fetch took more than"):
            get(site, reply("<p>x", content_type="text/html"), timeout=seconds)
    in_time(converters)
    assert [converter.returncode not in (None, 0) for converter in converters] == [True]
    assert _process._running == {}
