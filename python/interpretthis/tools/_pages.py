"""Turns the body of a reply into text."""

import asyncio
import codecs
import json
import re
import sys
from pathlib import Path

import chardet
import webencodings  # type: ignore[import-untyped]

from . import _process

_MEDIA_TYPE = re.compile(r"[a-z0-9.+-]{1,20}/[a-z0-9.+_-]{1,80}")
_TEXT_TYPE = re.compile(
    r"text/.*|.*\+(json|xml|yaml)"
    r"|application/(x-)?(json|jsonl|ndjson|xml|yaml|toml|csv|javascript|ecmascript|sql|sh|tex|graphql)"
)
_CHARSET = re.compile(r"""\bcharset\s*=\s*["']?([\w:.-]+)""", re.IGNORECASE | re.ASCII)
_HTML_TYPES = ("text/html", "application/xhtml+xml")
_HTML_START = re.compile(r"\s*<(!doctype html|html|head|body)\b", re.IGNORECASE)
_COMMENT = re.compile(rb"<!--.*?(-->|\Z)", re.DOTALL)
_DECLARATION = re.compile(rb"""<(?:meta\s[^<>]*?charset|\?xml\s[^<>]*?encoding)\s*=\s*["']?([\w:.-]+)""", re.IGNORECASE)
_DECLARATION_WINDOW = 4096
# Below this, the detector has too little text to go on, and the web's default is the better bet.
_MIN_CONFIDENCE = 0.05
_WORKER = Path(__file__).with_name("_html_worker.py")


def media_type_of(content_type: str) -> str:
    """Empty if the header is missing or malformed."""
    media_type = re.split("[;,]", content_type)[0].strip().lower()
    return media_type if _MEDIA_TYPE.fullmatch(media_type) else ""


def is_text(media_type: str) -> bool:
    """Without a type, the body decides."""
    return not media_type or bool(_TEXT_TYPE.fullmatch(media_type))


async def readable_text(body: bytes, is_cut: bool, content_type: str, url: str, max_length: int) -> str:
    """It is longer than `max_length` if it has to be cut to fit."""
    media_type, charset = media_type_of(content_type), _CHARSET.search(content_type)
    text = await asyncio.to_thread(_decode, body, is_cut, media_type, charset[1] if charset else "")
    if "\0" in text[:1024]:
        raise ValueError("only text can be fetched, and the reply is binary")
    is_html = media_type in _HTML_TYPES if media_type else _HTML_START.match(text)
    return await _html_to_markdown(text, url, max_length + 1) if is_html and text else text


def _decode(body: bytes, is_cut: bool, media_type: str, charset: str) -> str:
    # Only the web's own labels count. Python has codecs, such as punycode, that a server must not get to choose.
    encoding = webencodings.lookup(charset) or _declared(body, media_type) or _detected(body, is_cut)
    # This decoder lets a byte order mark win.
    return str(
        webencodings.IncrementalDecoder(encoding, errors="replace").decode(body, final=not is_cut or len(body) < 3)
    )


def _declared(body: bytes, media_type: str) -> object:
    if media_type and not media_type.endswith(("html", "xml")):
        return None
    match = _DECLARATION.search(_COMMENT.sub(b"", body[:_DECLARATION_WINDOW]))
    encoding = match and webencodings.lookup(match[1].decode())
    # A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    return None if encoding and encoding.name.startswith("utf-16") else encoding


def _detected(body: bytes, is_cut: bool) -> object:
    try:
        codecs.getincrementaldecoder("utf-8")().decode(body, final=not is_cut)
    except UnicodeDecodeError:
        guess = chardet.detect(body, encoding_era=chardet.EncodingEra.MODERN_WEB, prefer_superset=True)
        name = guess["encoding"] if guess["encoding"] and guess["confidence"] >= _MIN_CONFIDENCE else "cp1252"
        return webencodings.Encoding(name, codecs.lookup(name))
    return webencodings.UTF8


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
