"""Strings, bytes, formatting and codecs agree with the host's CPython."""

import functools
import sys
import unicodedata

import agreement
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from interpretthis import Config, Interpreter

seeded = settings(derandomize=True, deadline=None, max_examples=150, database=None)

# Few characters, so that parts recur; of every width, and with special cases among them.
ALPHABET = "abAB1 +-'\t\r\n\x1c\x85éßΣǅ€\u2028🐍"
short_texts = st.text(ALPHABET, max_size=3)
texts = st.text(ALPHABET, max_size=12) | st.builds(str.__mul__, st.text(ALPHABET, max_size=9), st.integers(10, 40))
bounds = st.none() | st.integers(-14, 14) | st.integers(-400, 400)
counts = st.integers(-1, 4)
floats = st.floats() | st.builds(lambda n, scale: n / scale, st.integers(-(10**6), 10**6), st.sampled_from([8, 1000]))
integers = st.integers() | st.integers(-(10**30), 10**30)


def optional(*choices):
    return st.sampled_from(["", *choices])


def joined(*parts):
    return st.tuples(*parts).map("".join)


# Only 3.14 is held to the same messages.
agree = functools.partial(agreement.agree, compares_messages=sys.version_info[:2] == (3, 14))


COMMON_METHODS = [
    *(f"s.{name}(part, i, j)" for name in "find rfind index rindex count startswith endswith".split()),
    *(f"s.{name}(part)" for name in "partition rpartition strip lstrip rstrip removeprefix removesuffix".split()),
    *(f"s.{name}({sep}, n)" for name in ("split", "rsplit") for sep in ("part", "None")),
    *(f"s.{name}(n * 5, other)" for name in ("center", "ljust", "rjust")),
    *(f"s.{name}()" for name in "lower upper title capitalize swapcase strip lstrip rstrip splitlines".split()),
    *(f"s.is{name}()" for name in "alpha alnum digit space lower upper title ascii".split()),
    *["s.replace(part, other)", "s.replace(part, other, n)", "s.zfill(n * 5)", "s.expandtabs(n)", "s.splitlines(True)"],
    *[
        "s.startswith(part)",
        "s.endswith(part)",
        "part.join([s, other, s])",
        "part in s",
        "s < part",
        "s * n",
        "s + part",
    ],
]


@seeded
@given(texts, short_texts, short_texts, bounds, bounds, counts)
def test_string_methods(s, part, other, i, j, n):
    own = ["s.casefold()", "s.isidentifier()", "s.isprintable()", "ascii(s)", "s.translate(str.maketrans(part, other))"]
    agree(COMMON_METHODS + own, s=s, part=part, other=other, i=i, j=j, n=n)


@seeded
@given(texts, short_texts, short_texts, bounds, bounds, counts, st.sampled_from(["bytes", "bytearray"]))
def test_bytes_methods(s, part, other, i, j, n, kind):
    own = ["s.hex(':', n)", "s.fromhex(s.hex(' '))", "s.translate(None, part)", "s[i:j:n]"]
    expressions = [f"(lambda s: {expression})({kind}(s))" for expression in COMMON_METHODS + own]
    agree(expressions, s=s.encode(), part=part.encode(), other=other.encode(), i=i, j=j, n=n)


@seeded
@given(texts, texts, bounds, bounds, bounds)
def test_subscripts(s, tail, i, j, k):
    subjects = ["s", "(s + tail)", "(s + tail + s + tail)"]
    keys = ["[i or 0]", "[i:j]", "[i:j:k]", "[i:j:-1]"]
    agree([subject + key for subject in subjects for key in keys], s=s, tail=tail, i=i, j=j, k=k)


@seeded
@given(st.binary(max_size=90), st.binary(max_size=5), bounds, bounds, st.sampled_from([None, 1, -1, 2, -3]))
def test_bytearray_changes(start, data, i, j, k):
    changes = ["a.__setitem__(key, data)", "a.__setitem__(key, a)", "a.__delitem__(key)", "a.insert(i or 0, 7)"]
    then = "a.pop(0), a.extend(data), a"
    expressions = [f"(lambda a, key: ({change}, {then}))(bytearray(start), slice(i, j, k))" for change in changes]
    agree(expressions, start=start, data=data, i=i, j=j, k=k)


specs = joined(
    optional("<", ">", "^", "=", "é^", "0="),
    optional("+", "-", " "),
    optional("", "z"),
    optional("#"),
    optional("", "0"),
    optional("1", "8", "13", "24"),
    optional("", ",", "_"),
)
precisions = optional(".0", ".1", ".2", ".6", ".17", ".19", ".40")


@seeded
@given(floats, floats, joined(specs, precisions, optional(*(["", ",", "_"] if sys.version_info >= (3, 14) else []))))
def test_float_and_complex_specs(x, y, spec):
    kinds = ["", *"eEfFgGn%"]
    agree(
        [f"format({value}, spec + '{kind}')" for value in ("x", "complex(x, y)") for kind in kinds], x=x, y=y, spec=spec
    )


@seeded
@given(integers, short_texts, specs, precisions)
def test_int_and_string_specs(n, s, spec, precision):
    expressions = [f"format(n, spec + '{kind}')" for kind in ["", *"bdoxXnf"]]
    agree([*expressions, "format(s, spec + precision)"], n=n, s=s, spec=spec, precision=precision)


@seeded
@given(integers | floats | short_texts, joined(st.text("-+ #0", max_size=3), optional("3", "14"), precisions))
def test_percent(value, flags):
    templates = [f"'%{flags}{kind}|'" for kind in "sradixXoeEfFgG"]
    agree([f"{prefix}{template} % value" for template in templates for prefix in ("", "b")], value=value)


@seeded
@given(st.lists(st.sampled_from([*"{{{}}}01a.[]!r:>3", "real"]), max_size=9).map("".join))
def test_format_templates(template):
    agree(["template.format([1], 2, a={'a': 1})", "template.format_map({'a': [1]})"], template=template)


CODECS = "utf-8 utf-8-sig utf-16 utf-16-be utf-32 utf-32-be ascii latin-1 cp1252 cp437".split()
FRAGMENTS = [
    b"a",
    b"\0",
    b"\0\0",
    b"\xff\xfe",
    b"\xfe\xff",
    b"\xef\xbb\xbf",
    *(bytes([n]) for n in b"\xd8\xdc\xe2\xf0\x9f\x81"),
]


@seeded
@given(
    short_texts,
    st.sampled_from(["strict", "ignore", "replace", "backslashreplace", "xmlcharrefreplace", "namereplace"]),
)
def test_encoding(s, errors):
    names = [*CODECS, "unicode_escape", "raw_unicode_escape"]
    agree([f"s.encode('{name}', errors).decode('{name}')" for name in names], s=s, errors=errors)


@seeded
@given(
    st.lists(st.sampled_from(FRAGMENTS), max_size=6).map(b"".join),
    st.sampled_from(["strict", "ignore", "replace", "backslashreplace"]),
)
def test_decoding(data, errors):
    agree([f"data.decode('{name}', errors).encode()" for name in CODECS], data=data, errors=errors)


@pytest.mark.skipif(unicodedata.unidata_version != "16.0.0", reason="the host has another version of Unicode")
def test_every_character():
    code = """
import unicodedata as u
s = " ".join(map(chr, [*range(0xD800), *range(0xE000, 0x20000), *range(0x20000, 0x110000, 97)]))
characters = s[::2]
tests = [str.isalnum, str.isdigit, str.isspace, str.islower, str.isupper, str.istitle, str.isidentifier]
results = [s.lower(), s.upper(), s.title(), s.casefold(), repr(s), u.normalize("NFKC", s), u.normalize("NFD", s)]
results += [bytes(map(test, characters)) for test in tests] + [" ".join(map(u.category, characters))]
"""
    expected = {}
    exec(code, expected)
    result = Interpreter(config=Config(max_operations=10**8)).execute(code + "results")
    assert result.ok, result.error
    assert [own == known for own, known in zip(result.value, expected["results"], strict=True)] == [True] * 15
