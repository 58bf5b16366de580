"""Work and memory in text count against the limits, and what text cannot do is refused clearly."""

import time

import pytest

from interpretthis import Config, Interpreter, SecurityError

PRELUDE = """
import unicodedata
s, wide = "a" * 200_000, "é" * 100_000
data, array = s.encode(), bytearray(200_000)
"""

HEAVY_STEPS = [
    "'b' in s",
    "s.rfind('ab')",
    "s.find(s[:999] + 'b')",
    "s.count('aa')",
    "s.startswith(s)",
    "s.startswith(many)",
    "s.__eq__(s)",
    "s.split()",
    "s.rsplit()",
    "s.splitlines()",
    "s.strip('a')",
    "'a'.strip(wide)",
    "s.replace('', '')",
    "s.expandtabs()",
    "''.join(many)",
    "wide.upper()",
    "s.title()",
    "s.isalpha()",
    "wide.istitle()",
    "s.translate({})",
    "repr(wide)",
    "ascii(wide)",
    "s[::2]",
    "wide[::2]",
    "s.format()",
    "s % ()",
    "fields.format(0)",
    "format(1, zeros)",
    "format(1e300, 'f')",
    "format(1e-300, '.1000e')",
    "'%.99999d' % 1",
    "wide.encode('ascii', 'ignore')",
    "wide.encode('cp437')",
    "s.encode('utf-16')",
    "data.decode('utf-32', 'ignore')",
    "data.decode()",
    "data.hex()",
    "bytes.fromhex(s)",
    "repr(data)",
    "data.upper()",
    "data.translate(None)",
    "0 in data",
    "data % ()",
    "bytes(array)",
    "array.reverse()",
    "array.insert(0, array.pop())",
    "memoryview(data)[::2].tobytes()",
    "unicodedata.normalize('NFD', wide)",
]


@pytest.mark.parametrize("step", HEAVY_STEPS)
def test_hidden_work_is_charged(step):
    interpreter = Interpreter(config=Config(max_operations=300_000))
    setup = "many, fields, zeros = ('b',) * 50_000, '{0!s:.0}' * 20_000, '0' * 200_000"
    assert interpreter.execute(PRELUDE + setup).ok
    result = interpreter.execute(f"turns = 0\nfor turns in range(10**12): {step}")
    assert result.error.limit_name == "max_operations"
    assert interpreter.execute("turns").value < 20_000


TOO_LARGE = [
    "'a' * 10**12",
    "s.center(10**12)",
    "s.zfill(2**63 - 1)",
    "s.replace('a', s)",
    "s.replace('', s)",
    "s.join(s)",
    "','.join([s] * 999)",
    "('\\t' * 999).expandtabs(2**31 - 1)",
    "s.translate({97: s})",
    "(s * 20).replace('a', 'ab ').split()",
    "format(s, '>9' + '9' * 12)",
    "format(1, '0' + '9' * 18 + ',')",
    "format(1.0, '.2000000000f')",
    "format(1j, '#.2000000000g')",
    "'%*s' % (2**63 - 1, '')",
    "'%.2000000000d' % 1",
    "('{0}' * 999).format(s)",
    "'%(s)s' * 999 % {'s': s}",
    "repr('\\0' * 3_000_000)",
    "(s * 15).encode('utf-32')",
    "(wide * 5).encode('ascii', 'namereplace')",
    "(b'\\xff' * 3_000_000).decode('ascii', 'backslashreplace')",
    "bytes(10**12)",
    "data * 10**9",
    "data.join([data] * 999)",
    "array.resize(2**63 - 1)",
    "array.__imul__(2**62)",
    "bytes(4_000_000).hex()",
    "unicodedata.normalize('NFKD', '\\ufdfa' * 400_000)",
]


@pytest.mark.parametrize("code", TOO_LARGE)
def test_memory_is_refused(code):
    result = Interpreter(config=Config(max_memory_bytes=8 << 20, max_operations=10**9)).execute(PRELUDE + code)
    assert result.error.limit_name == "max_memory_bytes"


def test_copies_kept_by_readers_of_a_bytearray_count():
    code = """
array = bytearray(1_000_000)
class Start:
    def __index__(self):
        array[0] = 1
        return array.find(1, self)
array.find(1, Start())
"""
    assert Interpreter(config=Config(max_memory_bytes=8 << 20)).execute(code).error.limit_name == "max_memory_bytes"


@pytest.mark.parametrize(
    "code",
    [
        "for n in range(N): text[n * 7919 % N], text[-n]",
        "for n in range(N): text[n : n + 3], text.find('€', n), text.startswith('é', n)",
        "rows = [text + str(n) for n in range(20)]\nfor n in range(N): rows[n % 20][n]",
        "grown = ''\nfor n in range(N): grown += 'é'; grown[-1], grown[n // 2]",
        "queue = bytearray(10 * N)\nwhile queue: del queue[:9]; queue.pop(0)",
    ],
)
def test_time_grows_linearly(code):
    def seconds(size):
        interpreter, started = Interpreter(), time.process_time()
        assert interpreter.execute(f"N = {size}\ntext = 'aé€🐍' * (N // 4)\n{code}").ok
        return time.process_time() - started

    assert seconds(80_000) < 60 * min(seconds(4_000) for _ in range(2))


@pytest.mark.parametrize(
    ("code", "anchor"),
    [
        ("chr(0xD800), chr(0xDD800)", "lone-surrogates"),
        ("chr(0xDD800), b'\\xff'.decode('utf-8', 'surrogateescape')", "lone-surrogates"),
        ("chr(0xD800), b'\\xf3\\x9d\\xa0\\x80'.decode()", "lone-surrogates"),
        ("import array; memoryview(b'a') == array.array('i', [97])", "memoryview"),
        ("import textwrap\nclass Own(textwrap.TextWrapper):\n    def _split(self, text): pass", "text-modules"),
        ("import pprint\nclass Own(pprint.PrettyPrinter):\n    def _format(self, *args): pass", "text-modules"),
        ("import html.parser\nclass Own(html.parser.HTMLParser):\n    def parse_pi(self, i): pass", "text-modules"),
        ("import asyncio; asyncio.new_event_loop().call_soon(int, context={})", "event-loop"),
        ("import asyncio; await asyncio.create_task(asyncio.sleep(0), context={})", "event-loop"),
        ("'a'.encode('shift_jis_2004')", "codecs"),
        ("import codecs; codecs.register_error('mine', print)", "codecs"),
        ("memoryview(b'abcd').cast('I')", "memoryview"),
        ("array = bytearray(9); view = memoryview(array); array.clear(); view[0]", "memoryview"),
    ],
)
def test_refusals_name_their_section(code, anchor):
    assert f"CONFORMANCE.md#{anchor}" in str(Interpreter().execute(code).error)


@pytest.mark.parametrize("code", ["'{0.__class__}'.format(1)", "'{f.__globals__}'.format_map({'f': lambda: 0})"])
def test_format_fields_follow_the_policy(code):
    assert isinstance(Interpreter().execute(code).error, SecurityError)
