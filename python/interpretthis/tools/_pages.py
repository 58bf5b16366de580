"""Turns the body of a reply into text."""

import asyncio
import json
import re
import sys
from pathlib import Path

import webencodings  # type: ignore[import-untyped]

from .._decoding import detect
from . import _process

_MEDIA_TYPE = re.compile(r"[a-z0-9.+-]{1,20}/[a-z0-9.+_-]{1,80}")
_TEXT_TYPE = re.compile(
    r"text/.*|.*\+(json|xml|yaml)"
    r"|application/(x-)?(json|jsonl|ndjson|xml|yaml|toml|csv|javascript|ecmascript|sql|sh|tex|graphql)"
)
_CHARSET = re.compile(r"""\bcharset\s*=\s*["']?([\w:.-]+)""", re.IGNORECASE | re.ASCII)
_HTML_TYPES = ("text/html", "application/xhtml+xml")
_HTML_START = re.compile(r"\s*<(!doctype html|html|head|body)\b", re.IGNORECASE)
_WORKER = Path(__file__).with_name("_html_worker.py")


def media_type_of(content_type: str) -> str:
    """Empty if the header is missing or malformed."""
    media_type = re.split("[;,]", content_type)[0].strip().lower()
    return media_type if _MEDIA_TYPE.fullmatch(media_type) else ""


def is_text(media_type: str) -> bool:
    """Without a type, the body decides."""
    return not media_type or bool(_TEXT_TYPE.fullmatch(media_type))


async def readable_text(
    body: bytes, is_cut: bool, content_type: str, url: str, max_length: int, encoding: str | None
) -> str:
    """It is longer than `max_length` if it has to be cut to fit. `encoding` is the one that the script has named."""
    text = await asyncio.to_thread(_decode, body, is_cut, content_type, encoding)
    media_type = media_type_of(content_type)
    is_html = media_type in _HTML_TYPES if media_type else _HTML_START.match(text)
    return await _html_to_markdown(text, url, max_length + 1) if is_html and text else text


def _decode(body: bytes, is_cut: bool, content_type: str, encoding: str | None) -> str:
    encoding = encoding or detect(body, "the reply", declared=_charset(content_type))
    # As in a browser, a damaged character is marked and does not cost the whole page.
    text = body.decode(encoding, "replace").removeprefix("\ufeff")
    return text.removesuffix("\ufffd") if is_cut else text


def _charset(content_type: str) -> str | None:
    """Only the web's own labels count. Python has codecs, such as punycode, that a server must not get to choose."""
    label = _CHARSET.search(content_type)
    encoding = label and webencodings.lookup(label[1])
    # The web has these two for labels that name no character set.
    return encoding.codec_info.name if encoding and encoding.name not in ("replacement", "x-user-defined") else None


async def _html_to_markdown(html: str, url: str, max_length: int) -> str:
    """In a process of its own: a megabyte of hostile HTML can take a parser minutes and gigabytes, or abort it."""
    job = json.dumps({"html": html, "url": url, "max_length": max_length, "path": list(map(str, sys.path))}).encode()
    command = [sys.executable, "-I", "-S", str(_WORKER)]
    # The deadline of the fetch cancels this.
    outcome = await _process.on_thread(
        lambda stop: _process.run(command, job, stop, timeout=None, max_output_bytes=4 * max_length + 65536)
    )
    if outcome.exit_code != 0:
        cause = RuntimeError(outcome.stderr.decode(errors="replace"))
        raise ValueError("the page's HTML could not be reduced to text within the limits") from cause
    return outcome.stdout.decode()
