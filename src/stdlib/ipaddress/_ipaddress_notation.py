"""Reading and writing IP addresses and masks as text. A reader's ValueError gives only the reason."""

# Beyond this, `int` raises an error of its own.
_MAX_INT_DIGITS = 4300


def _is_number(text: str) -> bool:
    return text.isascii() and text.isdigit()


def _read_octet(text: str) -> int:
    if not text:
        raise ValueError("Empty octet not permitted")
    if not _is_number(text):
        raise ValueError(f"Only decimal digits permitted in {text!r}")
    if len(text) > 3:
        raise ValueError(f"At most 3 characters permitted in {text!r}")
    if text[0] == "0" and text != "0":
        raise ValueError(f"Leading zeros are not permitted in {text!r}")
    if (octet := int(text)) > 255:
        raise ValueError(f"Octet {octet} (> 255) not permitted")
    return octet


def read_v4(text: str) -> int:
    if text.count(".") != 3:
        raise ValueError("Expected 4 octets")
    return int.from_bytes(bytes(map(_read_octet, text.split("."))))


def _read_hextet(text: str) -> int:
    if text.strip("0123456789abcdefABCDEF"):
        raise ValueError(f"Only hex digits permitted in {text!r}")
    if len(text) > 4:
        raise ValueError(f"At most 4 characters permitted in {text!r}")
    return int(text, 16)


def _split_v6(text: str) -> list[str]:
    if len(text) > 45:
        raise ValueError("At most 45 characters expected")
    groups = text.split(":", 9)
    if len(groups) < 3:
        raise ValueError("At least 3 parts expected")
    if "." in groups[-1]:
        try:
            groups[-1:] = [f"{half:x}" for half in divmod(read_v4(groups[-1]), 1 << 16)]
        except ValueError as reason:
            raise ValueError(f"{reason} in {groups[-1]!r}") from None
    if len(groups) > 9:
        raise ValueError("At most 8 colons permitted")
    return groups


def read_v6(text: str) -> int:
    groups = _split_v6(text)
    gaps = groups[1:-1].count("")
    if gaps > 1:
        raise ValueError("At most one '::' permitted")
    if not gaps and len(groups) != 8:
        raise ValueError("Exactly 8 parts expected without '::'")
    if not groups[0] and groups[1]:
        raise ValueError("Leading ':' only permitted as part of '::'")
    if not groups[-1] and groups[-2]:
        raise ValueError("Trailing ':' only permitted as part of '::'")
    if gaps:
        gap = groups.index("", 1)
        before, after = list(filter(None, groups[:gap])), list(filter(None, groups[gap:]))
        if len(before) + len(after) > 7:
            raise ValueError("Expected at most 7 other parts with '::'")
        groups = before + ["0"] * (8 - len(before) - len(after)) + after
    number = 0
    for group in groups:
        number = number << 16 | _read_hextet(group)
    return number


def read_prefix(mask: object, bits: int) -> int | None:
    """The prefix length that a number, or for IPv4 a netmask or hostmask, stands for."""
    if isinstance(mask, int) or (isinstance(mask, str) and _is_number(mask) and len(mask) < _MAX_INT_DIGITS):
        return int(mask) if 0 <= int(mask) <= bits else None
    if bits != 32 or not isinstance(mask, str):
        return None
    try:
        number = read_v4(mask)
    except ValueError:
        return None
    for hostmask in (number ^ 0xFFFF_FFFF, number):
        if not hostmask & (hostmask + 1):
            return bits - hostmask.bit_length()
    return None


def write_v4(number: int) -> str:
    return f"{number >> 24}.{number >> 16 & 255}.{number >> 8 & 255}.{number & 255}"


def write_v6(number: int) -> str:
    if number >> 32 == 0xFFFF:
        return "::ffff:" + write_v4(number & 0xFFFF_FFFF)
    text = ":" + "".join([f"{number >> shift & 0xFFFF:x}:" for shift in range(112, -1, -16)])
    for length in range(8, 1, -1):
        before, zeros, after = text.partition(":" + "0:" * length)
        if zeros:
            return f"{before[1:]}::{after[:-1]}"
    return text[1:-1]


def write_v6_in_full(number: int) -> str:
    text = number.to_bytes(16).hex(":", 2)
    return text[:30] + write_v4(number & 0xFFFF_FFFF) if number >> 32 == 0xFFFF else text
