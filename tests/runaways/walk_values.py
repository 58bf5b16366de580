"""The arguments of a walk, as expressions for the sandbox. The names in them are from `walk_prelude.py`."""


def expressions(text: str) -> list[str]:
    return [expression.strip() for line in text.splitlines() for expression in line.split(" ; ") if expression.strip()]


# These find the arguments that a function accepts.
ORDINARY = expressions(r"""
    1 ; 2 ; 10 ; 1.5 ; None ; True ; 'a' ; 'ab' ; '1' ; 'utf-8' ; 'sha256' ; 'big' ; 'UTC' ; 'NFC' ; b'ab' ; b'B'
    [3, 1, 2] ; ['a', 'b'] ; (1, 2) ; [('a', 1)] ; {'a': 1} ; {1, 2} ; bytearray(b'abcd') ; slice(1, 3) ; int
    (lambda *a, **k: 1) ; ValueError('a') ; io.StringIO('a,b\n') ; decimal.Decimal('1.5') ; datetime.timedelta(1)
    datetime.datetime(2020, 1, 2) ; datetime.UTC ; (2020, 1, 2, 3, 4, 5, 3, 2, 0) ; 0 ; 0.5 ; b'a' ; [b'a'] ; 'B' ; ''
    [ValueError()] ; ValueError ; decimal.Decimal(1) ; '2020-01-02' ; '12:30' ; 'real'
    numpy.array([[2.0, 1], [1, 3]]) ; numpy.array([1, 0])
""")

# Calls that a search would hardly find.
PICKY = {
    "UnicodeDecodeError": [("'ascii'", "b'a'", "0", "1", "'b'")],
    "UnicodeEncodeError": [("'ascii'", "'a'", "0", "1", "'b'")],
    "UnicodeTranslateError": [("'a'", "0", "1", "'b'")],
    "datetime.datetime": [("1", "1", "1", "1", "1", "1", "1", "datetime.UTC")],
    "hashlib.pbkdf2_hmac": [("'sha256'", "b'a'", "b'b'", "2", "10")],
    "json.decoder.scanstring": [(r"""'"a\\n"'""", "1", "True")],
    "struct.pack_into": [("'2sB'", "bytearray(9)", "1", "b'a'", "1")],
    "_struct.Struct.pack_into": [("struct.Struct('2sB')", "bytearray(9)", "1", "b'a'", "1")],
    "datetime.datetime.combine": [("datetime.date.max", "datetime.time()", "datetime.UTC")],
    "form \"type('T', a, b)\"": [("(int,)", "{'a': 1}")],
    "form 'a(*b, **c)'": [("dict", "[{}]", "{'a': 1}")],
    "form 'class T(*a): __slots__ = b'": [("[object]", "['a', 'b']")],
    "unicodedata.lookup": [("'SPACE'",)],
}

EDGES = expressions(r"""
    0 ; -1 ; 255 ; 0xD800 ; 0x110000 ; 10**5 ; 3 * 10**7 ; 2**31 - 1 ; -2**31 ; 2**32 ; 2**62 ; 2**63 - 1 ; -2**63
    2**64 ; -2**127 ; 10**400 ; 1e308 ; -1e18 ; 5e-324 ; math.inf ; math.nan ; complex(1e308, math.nan)
    '' ; b'' ; [] ; () ; {} ; 'é€😀' ; '\0' ; b'\xff\xfe\x80' ; '9' * 30 ; '1e999999999999' ; '999999999999s'
    '.2000000000f' ; '%2000000000d' ; '%.2000000000f' ; '{:2000000000}' ; '(a{60000}){60000}' ; [2**63 - 1] * 9
    (-2**63,) * 9 ; slice(-2**63, 2**63, 2**63 - 1) ; slice(None, None, -2**63) ; slice(None, None, -2)
    decimal.Decimal('9e999999999999999999') ; decimal.Decimal('-1e-999999999999999999') ; decimal.Decimal('1e999999')
    datetime.timedelta.max ; datetime.timedelta.min ; datetime.datetime.max ; datetime.datetime.min ; object()
    numpy.broadcast_to(1, (10**6, 10**6)) ; numpy.broadcast_to(0.5, 10**12) ; numpy.empty((10**12, 0))
    numpy.array([math.nan, math.inf]) ; numpy.array([-2**63, 2**63 - 1]) ; numpy.array(['a', ''])
    numpy.ones((1,) * 64)
    numpy.array([2**63 - 1, 1 - 2**63], 'M8[Y]')
""")

ENDLESS = expressions("""
    itertools.count() ; itertools.repeat('') ; itertools.repeat(()) ; itertools.repeat(('a', 1)) ; iter(int, 1)
    range(2**62) ; range(-2**63, 2**63 - 1) ; range(10**30) ; Endless()
""")

SELF_REFERRING = expressions("looped([]) ; looped({}) ; (looped([1]),) ; Mirror() ; again ; reentrant()")

SELF_MUTATING = expressions("""
    Saboteur() ; Saboteur(True) ; [Saboteur(), Saboteur(), [1]] ; [Saboteur(True), Saboteur(True), 1]
    {Saboteur(): [1], Saboteur(): Saboteur(), 'a': Saboteur()} ; {Saboteur(), Saboteur()} ; {Saboteur(True), 2}
    (Saboteur(), Saboteur()) ; slice(Saboteur(), Saboteur(True)) ; slice(0, 3, Saboteur()) ; [(Saboteur(), [1])] * 3
""")

SMALL = EDGES + ENDLESS + SELF_REFERRING + SELF_MUTATING

# Large enough to show quadratic work, and small enough that the call is not refused at once.
LARGE = expressions(r"""
    'a' * 100_000 ; 'a' * 50_000 + 'b' ; '(' * 30_000 ; '[' * 30_000 ; 'a,\n' * 30_000 ; '%d{}' * 20_000
    b'a' * 100_000
    '\u0301\u0316' * 20_000 ; '7' * 100_000 ; [1] * 20_000 ; 7**30_000 ; decimal.Decimal('7' * 50_000)
""")

HUGE = [
    f"huge('{name}')"
    for name in """
        text equal_text wide_text digits zeros spaces bytes bytearray list tuple dict set deque int texts equal_texts
        blobs ints tuples text_keys colliding colliding_set
        emptied_dict emptied_set deep_list deep_tuple deep_dict deep_slice
        deep_error deep_method deep_iterator deep_class deep_instance wide_instance wide_class
        doubling_list doubling_tuple
    """.split()
]

# Values whose methods are walked, besides those that calls return.
RECEIVERS = expressions(r"""
    re.compile('(?P<a>a)(b)?') ; re.compile(b'a*') ; re.match('(?P<a>a)(b)?', 'a') ; memoryview(bytearray(b'abcd'))
    (n for n in [1, 2]) ; frozenset([1]) ; collections.deque([1, Saboteur(), 3], 5) ; io.BytesIO(b'ab\n') ; (1).__add__
    collections.OrderedDict.fromkeys([1, Saboteur()]) ; collections.defaultdict(Saboteur()) ; struct.Struct('2s')
    csv.writer(io.StringIO()) ; csv.reader(['a,"b']) ; zoneinfo.ZoneInfo('Europe/Dublin') ; datetime.time(1, 2) ; len
    datetime.date.max ; hashlib.shake_128() ; hashlib.blake2b() ; random.Random(1)
    ExceptionGroup('a', [OSError(1, 'b')])
    UnicodeDecodeError('ascii', b'a', 0, 1, 'b') ; UnicodeEncodeError('ascii', 'a', 0, 1, 'b') ; Saboteur ; math
    decimal.Context(decimal.MAX_PREC, None, decimal.MIN_EMIN, decimal.MAX_EMAX) ; decimal.Context(traps=[])
    coroutine() ; coroutine().__await__() ; stream() ; stream().asend(None) ; stream().aclose() ; caught().__traceback__
    echo ; list.append ; int.__add__ ; itertools.tee([1, Saboteur()])[0] ; collections.namedtuple('T', 'a').a
    type('T', (), {'__slots__': 'a'}).a ; struct.iter_unpack('B', bytearray(3)) ; time.gmtime(0) ; io.RawIOBase()
    super(Saboteur, Saboteur()) ; property(again, again) ; functools.lru_cache(2)(again) ; functools.partial(again, 1)
    numpy.add ; numpy.float32(1.5) ; numpy.int8(-128) ; numpy.str_('a') ; numpy.array([Saboteur(), Saboteur()], object)
""")

HUGE_RECEIVERS = expressions("""
    re.match('(?P<a>.*)', huge('text')) ; memoryview(huge('bytearray')) ; io.StringIO(huge('wide_text'))
    io.BytesIO(huge('bytes')) ; huge('dict').items() ; huge('dict').keys() ; huge('dict').values() ; iter(huge('list'))
    iter(huge('emptied_dict')) ; iter(huge('emptied_set')) ; iter(huge('wide_text'))
    functools.partial(min, *huge('tuple')) ; numpy.arange(2e6)[::-1]
""")

# What the VM does without calling a method by name. Each is the body of a function of `a`, and of `b` and `c` if it
# names them.
FORMS = [
    *[f"a {operator} b" for operator in "+ - * / // % ** << >> & | ^ == < in".split()],
    *[f"a {operator}= b" for operator in "+ - * & | ^".split()],
    *expressions("""
        a[b] ; a[b] = c ; del a[b] ; a[b:c] ; a[::b] ; a[1:b] = c ; -a ; not a ; f'{a}{b!r}{c!a}' ; f'{a:{b}}'
        [*a, *b]
        {*a} ; {**a, **b} ; {a: b, c: b} ; a(*b, **c) ; (lambda *p, **k: 0)(*a, **b) ; x, y = a ; x, *y, z = a
        raise a from b ; assert 0, a ; print(a, b, sep=c) ; type('T', a, b)
    """),
    "for x in a: pass",
    "with a: pass",
    "class T(*a): __slots__ = b",
    "match a:\n  case [1, *r]: pass\n  case {'a': x, **r}: pass\n  case b(x): pass",
    "try: raise ValueError\n except a: pass",
]
