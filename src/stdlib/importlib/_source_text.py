"""The text of a Python file."""


def encoding_of(data: bytes) -> str:
    """What its byte order mark or a comment in its first two lines says, or else UTF-8."""
    if data.startswith(b"\xef\xbb\xbf"):
        return "utf-8-sig"
    for line in data[:4096].splitlines()[:2]:
        comment = line.strip()
        if comment and not comment.startswith(b"#"):
            break
        if b"coding" in comment:
            import re

            if declared := re.search(rb"coding[:=][ \t]*([-\w.]+)", comment):
                return declared[1].decode()
    return "utf-8"


def decode(data: bytes, filename: str = "<string>") -> str:
    data = bytes(data)
    try:
        return data.decode(encoding_of(data))
    except LookupError as error:
        raise SyntaxError(str(error), (filename, 1, 0, None)) from None
    except UnicodeDecodeError as error:
        message = f"the source is not {error.encoding}: save it as UTF-8, or declare its encoding"
        raise SyntaxError(message, (filename, data.count(b"\n", 0, error.start) + 1, 0, None)) from None
