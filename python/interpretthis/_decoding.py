"""Turns bytes into text, for files and pages alike. An encoding is either named, or told by chardet."""

import codecs

_MARKED = ("utf-8-sig", "utf-16", "utf-32")
_UNICODE = (*_MARKED, "ascii", "utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
# What people still save files in. Each rarer one that chardet knows would take some short files from these.
_LEGACY = (
    *(f"cp{number}" for number in (850, 866, 874, 932, 949, *range(1250, 1259))),
    *("iso8859-2", "iso8859-5", "iso8859-7", "koi8-r", "koi8-u", "mac-roman"),
    *("gb18030", "big5hkscs", "euc_jis_2004", "iso2022_jp_2"),
)
# Below this, chardet has had nothing to go on.
_MIN_CONFIDENCE = 0.01
# These are not character sets, and the first two take quadratic time.
_TRANSFORMS = ("punycode", "idna", "unicode-escape", "raw-unicode-escape", "undefined")


def check_encoding(name: str) -> None:
    if codecs.lookup(name).name in _TRANSFORMS:
        raise LookupError(f"{name!r} is not a character set")
    "".encode(name)  # Refuses a codec that is not for text, such as zlib.


def detect(
    content: bytes,
    subject: str,
    *,
    declared: str | None = None,
    fallback: str | None = None,
    example: str = "encoding='utf-8' or encoding='cp1252'",
) -> str:
    """The encoding of `content`. Only a byte order mark overrules `declared`, and any Unicode overrules `fallback`.

    An error calls the content `subject`, and shows with `example` how to name an encoding.
    """
    import chardet  # Late, since most programs never need it.

    found = chardet.detect(
        content,
        max_bytes=len(content) + 1,
        include_encodings=_MARKED if declared else _UNICODE if fallback else _UNICODE + _LEGACY,
        no_match_encoding=None,
        empty_input_encoding="utf-8-sig",
        compat_names=False,
    )
    if found["encoding"] and found["confidence"] >= _MIN_CONFIDENCE:
        return found["encoding"]
    if not found["encoding"] and found["mime_type"] != "application/octet-stream":
        raise ValueError(f"{subject} is not text: it is binary ({found['mime_type']})")
    is_binary = not found["encoding"] and found["confidence"] > 0
    if named := declared or (not is_binary and fallback):
        return named
    raise ValueError(f"{subject} is binary, or its encoding cannot be told: if it is text, name one, as in {example}")


def decode(content: bytes, encoding: str, path: str) -> str:
    """Without a byte order mark. Bytes that are not valid are an error that names their line."""
    try:
        return content.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(encoding, "replace").count("\n") + 1
        raise ValueError(f"line {line} of {path!r} is not valid {encoding.removesuffix('-sig')}") from None
