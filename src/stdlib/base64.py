"""Base16, Base32, Base64 and Base85 encodings."""

import binascii

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "encode", "decode", "encodebytes", "decodebytes", "b64encode", "b64decode", "b32encode", "b32decode",
    "b32hexencode", "b32hexdecode", "b16encode", "b16decode", "b85encode", "b85decode", "a85encode", "a85decode",
    "z85encode", "z85decode", "standard_b64encode", "standard_b64decode", "urlsafe_b64encode", "urlsafe_b64decode",
]  # fmt: skip

_BASE32 = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
_BASE32_HEX = b"0123456789ABCDEFGHIJKLMNOPQRSTUV"
_BASE85 = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~"
_Z85 = b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?&<>()[]{}@%$#"
_ASCII85 = bytes(range(33, 118))
_BASE85_WEIGHTS = (85**4, 85**3, 85**2, 85, 1)
# The input that fills one 76-column line of MIME.
_LINE_BYTES = 57


def _as_bytes(data: Any, complaint: str = "memoryview: a bytes-like object is required, not '{}'") -> bytes:
    if isinstance(data, bytes):
        return data
    try:
        return b"".join([data])
    except TypeError:
        raise TypeError(complaint.format(type(data).__name__)) from None


def _encoded(data: Any) -> bytes:
    """The input of a decoder, which may also be ASCII text."""
    if not isinstance(data, str):
        return _as_bytes(data, "argument should be a bytes-like object or ASCII string, not '{}'")
    if not data.isascii():
        raise ValueError("string argument should contain only ASCII characters")
    return data.encode()


def _of_length(characters: bytes, length: int) -> bytes:
    if len(characters) != length:
        raise AssertionError(repr(characters))
    return characters


def b64encode(s: bytes, altchars: bytes | None = None) -> bytes:
    text = binascii.b2a_base64(s, newline=False)
    return text if altchars is None else text.translate(bytes.maketrans(b"+/", _of_length(altchars, 2)))


def b64decode(s: str | bytes, altchars: str | bytes | None = None, validate: bool = False) -> bytes:
    text = _encoded(s)
    if altchars is not None:
        text = text.translate(bytes.maketrans(_of_length(_encoded(altchars), 2), b"+/"))
    return binascii.a2b_base64(text, strict_mode=validate)


def standard_b64encode(s: bytes) -> bytes:
    return b64encode(s)


def standard_b64decode(s: str | bytes) -> bytes:
    return b64decode(s)


def urlsafe_b64encode(s: bytes) -> bytes:
    return b64encode(s, b"-_")


def urlsafe_b64decode(s: str | bytes) -> bytes:
    return b64decode(s, b"-_")


def encodebytes(s: bytes) -> bytes:
    data = _as_bytes(s, "expected bytes-like object, not {}")
    return b"".join([binascii.b2a_base64(data[at : at + _LINE_BYTES]) for at in range(0, len(data), _LINE_BYTES)])


def decodebytes(s: bytes) -> bytes:
    return binascii.a2b_base64(_as_bytes(s, "expected bytes-like object, not {}"))


def encode(input: Any, output: Any) -> None:
    while block := input.read(_LINE_BYTES):
        while len(block) < _LINE_BYTES and (more := input.read(_LINE_BYTES - len(block))):
            block += more
        output.write(binascii.b2a_base64(block))


def decode(input: Any, output: Any) -> None:
    while line := input.readline():
        output.write(binascii.a2b_base64(line))


def b16encode(s: bytes) -> bytes:
    return binascii.hexlify(s).upper()


def b16decode(s: str | bytes, casefold: bool = False) -> bytes:
    text = _encoded(s).upper() if casefold else _encoded(s)
    if text.strip(b"0123456789ABCDEF"):
        raise binascii.Error("Non-base16 digit found")
    return binascii.unhexlify(text)


def _to_base32(data: bytes, alphabet: bytes) -> bytes:
    missing = -len(data) % 5
    data += bytes(missing)
    blocks = [int.from_bytes(data[at : at + 5]) for at in range(0, len(data), 5)]
    text = bytes([alphabet[block >> shift & 31] for block in blocks for shift in (35, 30, 25, 20, 15, 10, 5, 0)])
    padding = missing * 8 // 5
    return text[: len(text) - padding] + b"=" * padding


def _from_base32(text: bytes, alphabet: bytes, casefold: bool) -> bytes:
    if len(text) % 8:
        raise binascii.Error("Incorrect padding")
    digits = (text.upper() if casefold else text).rstrip(b"=")
    if digits.strip(alphabet):
        raise binascii.Error("Non-base32 digit found")
    if len(text) - len(digits) not in (0, 1, 3, 4, 6):
        raise binascii.Error("Incorrect padding")
    size, spare_bits = divmod(5 * len(digits), 8)
    number = int(digits.translate(bytes.maketrans(alphabet, _BASE32_HEX)) or b"0", 32)
    return (number >> spare_bits).to_bytes(size)


def b32encode(s: bytes) -> bytes:
    return _to_base32(_as_bytes(s), _BASE32)


def b32decode(s: str | bytes, casefold: bool = False, map01: str | bytes | None = None) -> bytes:
    text = _encoded(s)
    if map01 is not None:
        text = text.translate(bytes.maketrans(b"01", b"O" + _of_length(_encoded(map01), 1)))
    return _from_base32(text, _BASE32, casefold)


def b32hexencode(s: bytes) -> bytes:
    return _to_base32(_as_bytes(s), _BASE32_HEX)


def b32hexdecode(s: str | bytes, casefold: bool = False) -> bytes:
    return _from_base32(_encoded(s), _BASE32_HEX, casefold)


def _to_base85(data: bytes, alphabet: bytes, pad: bool, abbreviations: dict[bytes, bytes]) -> bytes:
    groups = []
    for at in range(0, len(data), 4):
        word = data[at : at + 4].ljust(4 if pad else 0, b"\0")
        number = int.from_bytes(word.ljust(4, b"\0"))
        group = bytes([alphabet[number // weight % 85] for weight in _BASE85_WEIGHTS])
        groups.append(abbreviations.get(word) or group[: len(word) + 1])
    return b"".join(groups)


def _base85_word(digits: list[int], overflow: str) -> bytes:
    """Decodes up to five digits; a short group is rounded up and yields one byte fewer than it has digits."""
    a, b, c, d, e = digits + [84] * (5 - len(digits))
    number = (((a * 85 + b) * 85 + c) * 85 + d) * 85 + e
    if number >> 32:
        raise ValueError(overflow)
    return number.to_bytes(4)[: len(digits) - 1]


def _from_base85(text: bytes, alphabet: bytes, name: str) -> bytes:
    words = []
    for at in range(0, len(text), 5):
        digits = list(map(alphabet.find, text[at : at + 5]))
        if -1 in digits:
            raise ValueError(f"bad {name} character at position {at + digits.index(-1)}")
        words.append(_base85_word(digits, f"{name} overflow in hunk starting at byte {at}"))
    return b"".join(words)


def b85encode(b: bytes, pad: bool = False) -> bytes:
    return _to_base85(_as_bytes(b), _BASE85, pad, abbreviations={})


def b85decode(b: str | bytes) -> bytes:
    return _from_base85(_encoded(b), _BASE85, "base85")


def z85encode(s: bytes) -> bytes:
    return _to_base85(_as_bytes(s), _Z85, pad=False, abbreviations={})


def z85decode(s: str | bytes) -> bytes:
    return _from_base85(_encoded(s), _Z85, "z85")


def a85encode(b: bytes, *, foldspaces: bool = False, wrapcol: int = 0, pad: bool = False, adobe: bool = False) -> bytes:
    abbreviations = {bytes(4): b"z", b"    ": b"y"} if foldspaces else {bytes(4): b"z"}
    text = (b"<~" if adobe else b"") + _to_base85(_as_bytes(b), _ASCII85, pad, abbreviations)
    if wrapcol:
        width = max(wrapcol, 2 if adobe else 1)
        lines = [text[at : at + width] for at in range(0, len(text), width)]
        text = b"\n".join(lines) + (b"\n" if adobe and len(lines[-1]) + 2 > width else b"")
    return text + b"~>" if adobe else text


def a85decode(
    b: str | bytes, *, foldspaces: bool = False, adobe: bool = False, ignorechars: bytes = b" \t\n\r\v"
) -> bytes:
    text = _encoded(b)
    if adobe:
        if not text.endswith(b"~>"):
            raise ValueError("Ascii85 encoded byte sequences must end with b'~>'")
        text = text[2 if text.startswith(b"<~") else 0 : -2]
    words = []
    digits: list[int] = []
    for code in text:
        if 33 <= code < 118:
            digits.append(code - 33)
            if len(digits) == 5:
                words.append(_base85_word(digits, "Ascii85 overflow"))
                digits = []
        elif code in (b"yz" if foldspaces else b"z"):
            if digits:
                raise ValueError(f"{code:c} inside Ascii85 5-tuple")
            words.append(bytes(4) if code in b"z" else b"    ")
        elif code not in ignorechars:
            raise ValueError(f"Non-Ascii85 digit found: {code:c}")
    if digits:
        words.append(_base85_word(digits, "Ascii85 overflow"))
    return b"".join(words)
