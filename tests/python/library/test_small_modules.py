"""`ast`, `shlex`, `array` and the East Asian codecs agree with the host's."""

import pytest
from agreement import edited, same_outcome, seeded
from hypothesis import given
from hypothesis import strategies as st

from interpretthis import Interpreter

PROGRAMS = [
    "def f(a, /, b=1, *c, d: int = 2, **e):\n    return [x for x in a if x] or {b: -c ** 2}\n",
    "class A(B, k=1):\n    x: int = 1\n    async def g(self):\n        await a[1:2, ...]\n",
    "try:\n    with a as b, c:\n        del b.c\nexcept (A, B) as e:\n    raise X from e\nfinally:\n    pass\n",
    "from . import a as b\nwhile not a < b <= c:\n    a, *b = 'é' if c else lambda: (yield)\n",
]
LITERALS = ["{'a': [1, -2.5, (None, True)], b'k': {1j + 2}}", "[0x1f, 1_000, '\\n' \"b\", -1 + 2j, (), set()]"]
PIECES = ["", *"()[]:,=*.' \n-0x", "not "]
CODECS = "gb2312 gbk gb18030 big5 cp950 shift_jis cp932 euc_jp cp949".split()


@seeded
@given(edited(PROGRAMS, PIECES))
def test_source_has_the_host_s_tree(source):
    code = """
import ast
def nodes():
    try:
        tree = ast.parse(source)
    except SyntaxError:
        return None
    places = [(type(node).__name__, node.lineno, node.col_offset) for node in ast.walk(tree) if hasattr(node, "lineno")]
    return places, ast.dump(ast.parse(ast.unparse(tree))) == ast.dump(tree)
outcome = nodes()
"""
    same_outcome(code, source=source)


@pytest.mark.filterwarnings("ignore")
@seeded
@given(edited(LITERALS, PIECES))
def test_literals_are_evaluated_as_in_the_host(text):
    same_outcome("import ast\noutcome = attempt(lambda: ast.literal_eval(text))", text=text)


def test_source_that_is_too_long_is_not_called_wrong():
    error = Interpreter().execute("import ast\nast.parse('x = 1\\n' * 200_000)").error
    assert error.type_name == "NotImplementedError" and "#source-limits" in error.message


@seeded
@given(st.text("ab \n'\"\\#;|é-", max_size=12), st.booleans(), st.booleans())
def test_shell_words(text, posix, option):
    code = """
import shlex
outcome = attempt(lambda: shlex.split(text, option, posix)), shlex.split(shlex.quote(text))
outcome += (attempt(lambda: list(shlex.shlex(text, posix=posix, punctuation_chars=option))),)
"""
    same_outcome(code, text=text, posix=posix, option=option)


@seeded
@given(st.sampled_from("bBhHiIlLqQfd"), st.lists(st.integers(-(2**64), 2**64) | st.integers(-200, 300), max_size=4))
def test_arrays(kind, numbers):
    code = """
import array, zlib
def views(items):
    return repr(items[::-1] * 2), items.tobytes(), bytearray(items), zlib.crc32(items), items.itemsize
outcome = attempt(lambda: views(array.array(kind, numbers)))
"""
    same_outcome(code, kind=kind, numbers=numbers)


@pytest.mark.parametrize("codec", CODECS)
def test_a_codec_has_the_host_s_table(codec):
    text = "".join(map(chr, [*range(0xD800), *range(0xE000, 0x10100)]))
    code = """
import io
data = text.encode(codec, "ignore")
outcome = data, "".join(io.TextIOWrapper(io.BytesIO(data), codec, newline=""))
"""
    same_outcome(code, text=text, codec=codec)


@seeded
@given(st.sampled_from(CODECS), st.binary(max_size=8), st.integers(0, 8))
def test_damaged_text_is_replaced_as_in_the_host(codec, data, cut):
    code = """
import codecs
decoder = codecs.getincrementaldecoder(codec)("replace")
outcome = attempt(lambda: data.decode(codec)), decoder.decode(data[:cut]), decoder.decode(data[cut:], True)
"""
    same_outcome(code, codec=codec, data=data, cut=cut)


@seeded
@given(st.text("aB.-üßς日本。\xad1😀ﬁ¥", max_size=8), st.sampled_from(["idna", "punycode", "iso2022_jp"]))
def test_names_and_mail(text, codec):
    code = """
def both_ways():
    try:
        return text.encode(codec), text.encode(codec).decode(codec)
    except UnicodeError:
        return None
outcome = both_ways()
"""
    same_outcome(code, text=text, codec=codec)
