"""Where bytes can be cut without cutting a character."""

from _codec_names import multi_byte_length  # type: ignore[import-not-found]

# What these make of some bytes depends on all the rest.
UNCUTTABLE = ("punycode", "unicode-escape", "raw-unicode-escape")


def whole_length(data: bytes, codec: str) -> int:
    """How much of `data` can be decoded without what comes before or after. The codec is not a UTF."""
    if codec in UNCUTTABLE:
        return 0
    if codec == "idna":
        return data.rfind(b".") + 1
    if codec == "iso2022_jp":
        switch = data.rfind(b"\x1b")
        return len(data) if switch < 0 or data.startswith(b"(B", switch + 1) else switch
    return multi_byte_length(data, codec)  # type: ignore[no-any-return]
