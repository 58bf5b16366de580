"""Base16, Base32, Base64 and Base85 encodings."""

import binascii

import _radix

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
_TO_URLSAFE = bytes.maketrans(b"+/", b"-_")
_FROM_URLSAFE = bytes.maketrans(b"-_", b"+/")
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
    return binascii.b2a_base64(s, newline=False).translate(_TO_URLSAFE)


def urlsafe_b64decode(s: str | bytes) -> bytes:
    return binascii.a2b_base64(_encoded(s).translate(_FROM_URLSAFE))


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
    if text.translate(None, b"0123456789ABCDEF"):
        raise binascii.Error("Non-base16 digit found")
    return binascii.unhexlify(text)


def _from_base32(text: bytes, alphabet: bytes, casefold: bool) -> bytes:
    if len(text) % 8:
        raise binascii.Error("Incorrect padding")
    digits = (text.upper() if casefold else text).rstrip(b"=")
    data = _radix.from_base32(digits, alphabet)
    if data is None:
        raise binascii.Error("Non-base32 digit found")
    if len(text) - len(digits) not in (0, 1, 3, 4, 6):
        raise binascii.Error("Incorrect padding")
    return data


def b32encode(s: bytes) -> bytes:
    return _radix.to_base32(_as_bytes(s), _BASE32)


def b32decode(s: str | bytes, casefold: bool = False, map01: str | bytes | None = None) -> bytes:
    text = _encoded(s)
    if map01 is not None:
        text = text.translate(bytes.maketrans(b"01", b"O" + _of_length(_encoded(map01), 1)))
    return _from_base32(text, _BASE32, casefold)


def b32hexencode(s: bytes) -> bytes:
    return _radix.to_base32(_as_bytes(s), _BASE32_HEX)


def b32hexdecode(s: str | bytes, casefold: bool = False) -> bytes:
    return _from_base32(_encoded(s), _BASE32_HEX, casefold)


def b85encode(b: bytes, pad: bool = False) -> bytes:
    return _radix.to_base85(_as_bytes(b), _BASE85, pad, b"")


def b85decode(b: str | bytes) -> bytes:
    return _radix.from_base85(_encoded(b), _BASE85, "base85")


def z85encode(s: bytes) -> bytes:
    return _radix.to_base85(_as_bytes(s), _Z85, False, b"")


def z85decode(s: str | bytes) -> bytes:
    return _radix.from_base85(_encoded(s), _Z85, "z85")


def a85encode(b: bytes, *, foldspaces: bool = False, wrapcol: int = 0, pad: bool = False, adobe: bool = False) -> bytes:
    text = (b"<~" if adobe else b"") + _radix.to_base85(_as_bytes(b), _ASCII85, pad, b"yz" if foldspaces else b"z")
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
    return _radix.from_ascii85(text, foldspaces, ignorechars)
