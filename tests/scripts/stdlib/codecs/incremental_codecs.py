"""Byte order marks in data that comes piece by piece."""

import codecs


def show(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


def bytewise(data, encoding):
    return list(codecs.iterdecode([bytes([byte]) for byte in data], encoding))


show(
    lambda: bytewise(b"\xfe\xff\0a\0b", "utf-16"),
    lambda: bytewise(b"\xff\xfe\0\0a\0\0\0", "utf-32"),
    lambda: bytewise(b"\xef\xbb\xbfab", "utf-8-sig"),
    lambda: bytewise(b"ab", "utf-8-sig"),
    lambda: bytewise(b"a\0", "utf-16"),
    lambda: bytewise(b"a\0\0\0", "utf-32"),
    lambda: bytewise(b"", "utf-16"),
    lambda: list(codecs.iterencode(["", "a", "b"], "utf-16")),
    lambda: codecs.iterdecode([], "unknown").__name__,
    lambda: codecs.lookup("utf8") == codecs.lookup("UTF-8") != codecs.lookup("ascii"),
)
