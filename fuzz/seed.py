"""Writes a first corpus for each fuzz target into `fuzz/corpus/`. The package must be installed."""

import contextlib
import gzip
import hashlib
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from interpretthis import Interpreter, StateFormatError

HERE = Path(__file__).parent
LONGEST_SCRIPT = 1200
LONGEST_CHECKPOINT = 1500

PARSER_SEEDS = {
    "regex": [
        "(?P<word>\\w+)\\s(?P=word)\\b\nthe the \\g<word>\\1",
        "(?i)[^a-f\\d]*?(ß|k){2,5}+$\nSSßK\\n",
        "(?ms)^(a)?(?(1)b|c).(?<=\\S)(?<!x)(?=a)(?!b)\\Z\nab\na",
        "(?x) (?>a*|b) # note\naab\\g<0>",
        "(?a:\\W)(?-i:\\x41\\u00e9\\N{DASH}\\101)|\\A\\B(?#c)\n-AéA",
        "((a*)*|(b+?))*c{,3}\\2\naabbc",
    ],
    "format": [
        "*^+z#020,.3f\n{0!r:>{1}} {{}} {5.real:e}",
        "=12_x\n{a[1]:n} {c!a:.2} {b:%}",
        "é<9.4_g\n%(b)-+ #010.3f %(a)r %%",
        "%Y-%m-%d\n%*.*g",
        "c\n%5.2s",
    ],
    "strptime": [
        "%Y-%m-%dT%H:%M:%S.%f%z\n2024-02-29T13:05:59.123456+05:30",
        "%a %A %b %B %e %y %I%p %Z %%\nThu Thursday Feb February 29 24 01PM UTC %",
        "%G-W%V-%u\n2020-W53-7",
        "%Y %U %w %j\n2024 08 4 060",
        "%c|%x|%X|%-d %_10H %:z\n13:05:59,5Z",
    ],
    "csv": [',"-\x01\na,"b ""c""",\r\n"x\ny",2\n', ";'\\\x12\n1; 'a\\'b';2.5\r", "\t-\\\x1c\na\\\tb\t\n\n"],
    "query": [
        "a > @limit & `b c` != 2 or not s in @names\n",
        "-a ** 2 // (1.5e0 + abs(a)) <= 3 < a\n",
        "z = s.str[0:1]\n",
    ],
    "read_csv": [
        ',"--.-\x01\na,b,c\n1,2.5,"x ""y"""\r\n,1e3,NA\n-7,inf,"é\n"\n',
        ";'\\#,.\x1b\n#c\na;b\n1.234,5; 'a\\'b'\n\n9223372036854775808;True#d\n",
        ' "--.-\x25\n d  e\n2020-01-31T10:00:00.5Z 1\n2020-02-30 2 3\n',
    ],
    "struct": ["<bBhHiIlLqQ\n\xff\x01", "@c?3xnNP0q\nabc", "!efd 5s 4p\n\x7f\x00", ">2F D\n", "=0s0p10h\n12"],
    "xml": [
        ".//b[@k='1']\n<?xml version='1.0' encoding='utf8'?><a x='&#65;'>é<b k='1'/><![CDATA[<]]><!--c--><?p d?></a>",
        "{*}b[last()-1]\n<r xmlns='u' xmlns:p='v'><p:b p:k='1' xml:lang='e'>x</p:b></r>",
        "i/..\n<!DOCTYPE r SYSTEM 'x' [<!ENTITY e 'v'><!ENTITY m '<i>&e;</i>'><!ATTLIST r d ID 'z'>%p;]><r>&m;</r>",
    ],
    "source": [
        "@d\nasync def f[T](a, /, *b: int, c=1, **e) -> T:\n    'doc'\n    return [x async for x in a if x] or {**e}",
        "match a:\n    case [1, *b] | {'k': C(d=None)} as e if f: del g[1:2, ...]",
        "try:\n\tx = f'{a!r:>{b}}' t'{c=}' # n\nexcept* E as e: raise X from e\nfinally: y: z = lambda: -0x1 ** 1e3j",
    ],
}

STORED_SCRIPTS = [
    "a = [1, 2**70, 1.5, 'é', b'b', (), {1: {2}}, range(3), slice(1), 1j, bytearray(2)]\na.append(a)",
    "def f(x, y=1):\n    return lambda: x + y\ng = f(1)",
    "class A(list):\n    __slots__ = 'x'\n    @property\n    def y(self): return super().copy()\na = A()\na.x = a.pop",
    "def f(n):\n    for i in [1, 2]:\n        try: n += yield i\n        finally: n = [n]\ng = f(1)\nnext(g)",
    "a = iter([1]), iter({1: 2}.items()), zip('a', 'b'), enumerate({1}), reversed(range(3)), {1: 2}.keys()",
    "from itertools import chain, product, tee\na = chain('a'), product('ab'), tee('a')",
    "import collections, decimal, re\na = collections.deque([1], 2), decimal.Decimal(1), re.match('(a)', 'a')",
    "import datetime, io\na = datetime.datetime(1, 1, 1, tzinfo=datetime.UTC), io.StringIO('a'), OSError(1, 'a')",
    "import dataclasses, enum\n@dataclasses.dataclass\nclass A:\n    x: int\na = A(enum.Enum('E', 'p').p)",
]


def script_pieces() -> Iterator[str]:
    """The script tests, cut between top-level statements, each piece with the imports that it may need."""
    for path in sorted((HERE.parent / "tests" / "scripts").rglob("*.py")):
        text = path.read_text(encoding="utf-8")
        imports = re.findall(r"^(?:import|from) [^(\n]*\n", text, re.MULTILINE)
        piece = ""
        for statement in re.split(r"(?<=\n)(?=(?:print|def|class|for|try|with)\b)", text):
            if len(piece) + len(statement) > LONGEST_SCRIPT:
                yield "".join(line for line in imports if line.split()[-1] in piece) + piece
                piece = ""
            piece += statement


def checkpoint_bodies() -> Iterator[bytes]:
    """Small checkpoints, without the header and the checksum that the target adds."""
    for path in (HERE.parent / "tests" / "fixtures" / "checkpoints").glob("format-*/*"):
        if (blob := path.read_bytes()).startswith(b"ITHSTATE"):
            yield blob[21 : -64 if blob[12] else -32]
    for script in STORED_SCRIPTS + list(script_pieces()):
        interpreter = Interpreter()
        interpreter.execute(script)
        with contextlib.suppress(StateFormatError):
            if len(body := interpreter.export_state()[21:-32]) <= LONGEST_CHECKPOINT:
                yield body


def archives() -> Iterator[bytes]:
    content, file = b"hello, hello world " * 4, io.BytesIO()
    with (
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive,
        archive.open("a", "w", force_zip64=True) as member,
    ):
        member.write(content)
    for data in (zlib.compress(content, wbits=-15), gzip.compress(content, mtime=0), file.getvalue()):
        yield b"key\n" + data


def encoded_texts() -> Iterator[bytes]:
    """In the order of the check's list of codecs, from which the first byte chooses."""
    names = "gb2312 gbk gb18030 big5 cp950 shift_jis cp932 euc_jp euc_kr cp949 iso2022_jp idna punycode".split()
    for position, name in enumerate(names):
        yield bytes([position + len(names)]) + b"..\n" + "中文.a".encode(name)


def main() -> None:
    texts = {**PARSER_SEEDS, "run": list(script_pieces())}
    corpora = {target: [seed.encode() for seed in seeds] for target, seeds in texts.items()}
    corpora |= {"archive": list(archives()), "codec": list(encoded_texts())}
    for target, seeds in {**corpora, "checkpoint": list(checkpoint_bodies())}.items():
        folder = HERE / "corpus" / target
        folder.mkdir(parents=True, exist_ok=True)
        for seed in seeds:
            (folder / hashlib.sha1(seed).hexdigest()).write_bytes(seed)


if __name__ == "__main__":
    main()
