"""`punycode` (RFC 3492), `idna` (RFC 3490) and `iso2022_jp` (RFC 1468)."""

import _sandbox

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_DIGITS = "abcdefghijklmnopqrstuvwxyz0123456789"
_PREFIX, _LONGEST_LABEL = b"xn--", 63
_TO_ASCII, _TO_ROMAN, _TO_KANJI = b"\x1b(B", b"\x1b(J", b"\x1b$B"
_ROMAN = {"\u00a5": b"\\", "\u203e": b"~"}


def _threshold(position: int, bias: int) -> int:
    return min(max(36 * (position + 1) - bias, 1), 26)


def _bias_after(delta: int, count: int, is_first: bool) -> int:
    delta //= 700 if is_first else 2
    delta, bias = delta + delta // count, 0
    while delta > 455:
        delta, bias = delta // 35, bias + 36
    return bias + 36 * delta // (delta + 38)


def _to_punycode(text: str) -> bytes:
    basic = "".join([each for each in text if each.isascii()])
    digits, code, index, bias = [basic + "-" * bool(basic)], 0x80, 0, 72
    insertions = sorted([(ord(each), at) for at, each in enumerate(text) if not each.isascii()])
    for count, (wanted, at) in enumerate(insertions, len(basic) + 1):
        place = sum([ord(each) <= wanted for each in text[:at]])
        rest = delta = (wanted - code) * count + place - index
        position = 0
        while rest >= (least := _threshold(position, bias)):
            rest, digit = divmod(rest - least, 36 - least)
            digits.append(_DIGITS[least + digit])
            position += 1
        digits.append(_DIGITS[rest])
        code, index, bias = wanted, place + 1, _bias_after(delta, count, count == len(basic) + 1)
    return "".join(digits).encode()


def _from_punycode(data: bytes, errors: str = "strict") -> str:
    basic, _, rest = data.rpartition(b"-")
    out, code, index, bias = list(basic.decode("ascii", errors)), 0x80, 0, 72
    delta, weight, position = 0, 1, 0
    for at, byte in enumerate(rest, len(data) - len(rest)):
        if (digit := _DIGITS.find(chr(byte).lower())) < 0:
            if errors != "strict":
                return "".join(out)
            shown = bytes([byte]).upper()[0]
            raise UnicodeDecodeError("punycode", data, at, at + 1, f"Invalid extended code point '{shown}'")
        delta, least = delta + digit * weight, _threshold(position, bias)
        weight, position = weight * (36 - least), position + 1
        if digit < least:
            steps, index = divmod(index + delta, len(out) + 1)
            if (code := code + steps) > 0x10FFFF:
                if errors == "strict":
                    raise UnicodeDecodeError("punycode", data, at, at + 1, f"Invalid character U+{code:x}")
                code = ord("?")
            out.insert(index, chr(code))
            index, bias = index + 1, _bias_after(delta, len(out), len(out) == len(basic) + 1)
            delta, weight, position = 0, 1, 0
    if position and errors == "strict":
        raise UnicodeDecodeError("punycode", data, len(data), len(data) + 1, "incomplete punycode string")
    return "".join(out)


def _prepared(label: str) -> str:
    from bisect import bisect
    from unicodedata import bidirectional, normalize

    from _idna_tables import DROPPED, REFUSED

    for at, each in enumerate(label):
        if bisect(REFUSED, ord(each)) % 2:
            raise UnicodeEncodeError("idna", label, at, at + 1, f"Invalid character {each!r}")
    kept = "".join([each for each in label if not bisect(DROPPED, ord(each)) % 2])
    label = normalize("NFKC", normalize("NFKC", kept.casefold()).casefold())
    directions = [bidirectional(each).replace("AL", "R") for each in label]
    if "R" in directions and ("L" in directions or directions[0] != "R" or directions[-1] != "R"):
        raise UnicodeEncodeError("idna", label, 0, len(label), "Violation of BIDI requirement 2")
    return label


def _label_to_ascii(label: str) -> bytes:
    label = label if label.isascii() else _prepared(label)
    if not label.isascii() and label.startswith(_PREFIX.decode()):
        raise UnicodeEncodeError("idna", label, 0, len(_PREFIX), "Label starts with ACE prefix")
    encoded = label.encode() if label.isascii() else _PREFIX + _to_punycode(label)
    if not 0 < len(encoded) <= _LONGEST_LABEL:
        raise UnicodeEncodeError("idna", label, 0, len(label) or 1, "label too long" if encoded else "label empty")
    return encoded


def _label_from_ascii(label: bytes) -> str:
    if len(label) > 1024:
        raise UnicodeDecodeError("idna", label, 0, len(label), "label way too long")
    if not label.lower().startswith(_PREFIX):
        return label.decode("ascii")
    try:
        text = _from_punycode(label[len(_PREFIX) :])
    except UnicodeDecodeError as error:
        raise _within(error, "idna", label, len(_PREFIX)) from None
    if (again := _label_to_ascii(text)) != label.lower():
        reason = f"IDNA does not round-trip, '{label!r}' != '{again!r}'"
        raise UnicodeDecodeError("idna", label, 0, len(label), reason)
    return text


def _within(error: Any, codec: str, whole: Any, offset: int) -> UnicodeError:
    """The error about a part of `whole`, as one about all of it."""
    kind = UnicodeEncodeError if isinstance(whole, str) else UnicodeDecodeError
    return kind(codec, whole, error.start + offset, error.end + offset, error.reason)


def to_jis(text: str, errors: str, mode: bytes = _TO_ASCII, is_final: bool = True) -> bytes:
    """`mode` is the escape sequence that is in force."""
    parts = []
    for at, each in enumerate(text):
        code, wanted = each.encode("euc_jp", "ignore"), _TO_ASCII
        if each in _ROMAN:
            code, wanted = _ROMAN[each], _TO_ROMAN
        elif len(code) == 2 and code[0] > 0xA0:
            code, wanted = bytes([code[0] - 0x80, code[1] - 0x80]), _TO_KANJI
        elif not each.isascii():
            try:
                code, wanted = each.encode("ascii", errors), mode if errors == "surrogateescape" else _TO_ASCII
            except UnicodeEncodeError:
                raise UnicodeEncodeError("iso2022_jp", text, at, at + 1, "illegal multibyte sequence") from None
        if code:
            parts += [wanted * (wanted != mode), code]
            mode = wanted
    return b"".join(parts) + _TO_ASCII * (is_final and mode != _TO_ASCII)


def _from_jis(data: bytes, errors: str) -> str:
    parts = []
    try:
        for run in (b"(B" + data).split(b"\x1b"):
            mode, text = b"\x1b" + run[:2], run[2:].decode("ascii")
            if mode in (_TO_KANJI, b"\x1b$@"):
                text = bytes([byte + 0x80 * (byte >= 0x20) for byte in run[2:]]).decode("euc_jp")
            elif mode == _TO_ROMAN:
                text = text.replace("\\", "\u00a5").replace("~", "\u203e")
            elif mode != _TO_ASCII:
                raise UnicodeError
            parts.append(text)
    except UnicodeError:
        if errors != "strict":
            _sandbox.unsupported("codecs", "damaged iso2022_jp can only be refused, with errors='strict'")
        raise UnicodeDecodeError("iso2022_jp", data, 0, len(data), "illegal multibyte sequence") from None
    return "".join(parts)


def _by_label(whole: Any, labels: list[Any], convert: Any, errors: str) -> list[Any]:
    """The last is empty if the name ends with a dot."""
    if errors != "strict":
        raise UnicodeError(f"Unsupported error handling: {errors}")
    converted, offset = [], 0
    for label in labels:
        try:
            converted.append(convert(label) if offset < len(whole) else None)
        except (UnicodeEncodeError, UnicodeDecodeError) as error:
            raise _within(error, "idna", whole, offset) from None
        offset += len(label) + 1
    return converted


def with_plain_dots(text: str) -> str:
    return text.translate(dict.fromkeys((0x3002, 0xFF0E, 0xFF61), "."))


def encode(codec: str, text: str, errors: str) -> bytes:
    if codec != "idna":
        return _to_punycode(text) if codec == "punycode" else to_jis(text, errors)
    labels = with_plain_dots(text).split(".")
    return b".".join([label or b"" for label in _by_label(text, labels, _label_to_ascii, errors)])


def decode(codec: str, data: bytes, errors: str) -> str:
    if codec == "iso2022_jp":
        return _from_jis(data, errors)
    if codec == "idna":
        if errors == "strict" and data.isascii() and _PREFIX not in data.lower():
            return data.decode()
        return ".".join([label or "" for label in _by_label(data, data.split(b"."), _label_from_ascii, errors)])
    if errors not in ("strict", "replace", "ignore"):
        raise UnicodeError(f"Unsupported error handling: {errors}")
    try:
        return _from_punycode(data, errors)
    except UnicodeDecodeError as error:
        raise _within(error, error.encoding, data, 0) from None
