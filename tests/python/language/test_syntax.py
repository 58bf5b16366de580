"""What the compiler accepts and refuses, and what it says."""

import threading

import pytest

from interpretthis import Config, Interpreter, LimitExceededError, SandboxSyntaxError, SecurityError


def run(source, **settings):
    return Interpreter(config=Config(**settings)).execute(source)


# The messages and lines are those of CPython 3.14.
MISTAKES = [
    ("x = (1,\n2\ny = 3", 1, "'(' was never closed"),
    ("x = [1)", 1, "closing parenthesis ')' does not match opening parenthesis '['"),
    ("x = 1)", 1, "unmatched ')'"),
    ("x = 1\ny = 'text\nz = 2", 2, "unterminated string literal (detected at line 2)"),
    ('x = """text\nmore\n', 1, "unterminated triple-quoted string literal (detected at line 2)"),
    ("x = f'{1'", 1, "f-string: expecting '}'"),
    ("x = f'{}'", 1, "f-string: valid expression required before '}'"),
    ("x = f'}'", 1, "f-string: single '}' is not allowed"),
    ("x = f'{1!x}'", 1, "f-string: invalid conversion character 'x': expected 's', 'r', or 'a'"),
    ("x = “text”", 1, "invalid character '“' (U+201C)"),
    ("x =\xa01", 1, "invalid non-printable character U+00A0"),
    ("x = 1 \\ 2", 1, "unexpected character after line continuation character"),
    ("x = 007", 1, "leading zeros in decimal integer literals are not permitted"),
    ("x = 2nd", 1, "invalid decimal literal"),
    ("x = 0b12", 1, "invalid digit '2' in binary literal"),
    ("x = 'C:\\Users'", 1, "truncated \\UXXXXXXXX escape"),
    ("x = b'é'", 1, "bytes can only contain ASCII literal characters"),
    ("if x\n    pass", 1, "expected ':'"),
    ("def f()\n    pass", 1, "expected ':'"),
    ("if x:\npass", 2, "expected an indented block after 'if' statement on line 1"),
    ("def f():\n\nx = 1", 3, "expected an indented block after function definition on line 1"),
    ("x = 1\n  y = 2", 2, "unexpected indent"),
    ("if x:\n    y = 1\n  z = 2", 3, "unindent does not match any outer indentation level"),
    ("if x:\n\ty = 1\n        z = 2", 3, "inconsistent use of tabs and spaces in indentation"),
    ('print "x"', 1, "Missing parentheses in call to 'print'. Did you mean print(...)?"),
    ("if x = 1:\n    pass", 1, "invalid syntax. Maybe you meant '==' or ':=' instead of '='?"),
    ("f() = 1", 1, "cannot assign to function call here. Maybe you meant '==' instead of '='?"),
    ("None = 1", 1, "cannot assign to None"),
    ("x = [1 2]", 1, "invalid syntax. Perhaps you forgot a comma?"),
    ("x = {1: 2, 3}", 1, "':' expected after dictionary key"),
    ("x = 1 if y", 1, "expected 'else' after 'if' expression"),
    ("f(a=1, 2)", 1, "positional argument follows keyword argument"),
    ("f(a=1, a=2)", 1, "keyword argument repeated: a"),
    ("f(x for x in y, 1)", 1, "Generator expression must be parenthesized"),
    ("def f(a=1, b): pass", 1, "parameter without a default follows parameter with a default"),
    ("def f(a, a): pass", 1, "duplicate argument 'a' in function definition"),
    ("try:\n    pass\nx = 1", 3, "expected 'except' or 'finally' block"),
    ("try: pass\nexcept: pass\nexcept A: pass", 2, "default 'except:' must be last"),
    ("x = 1\nreturn x", 2, "'return' outside function"),
    ("yield 1", 1, "'yield' outside function"),
    ("for x in y:\n    def f(): break", 2, "'break' outside loop"),
    ("while x: pass\nelse: continue", 2, "'continue' not properly in loop"),
    ("def f():\n    await x", 2, "'await' outside async function"),
    ("def f():\n    [await x for x in y]", 2, "asynchronous comprehension outside of an asynchronous function"),
    ("async def f():\n    yield\n    return 1", 3, "'return' with value in async generator"),
    ("def f():\n    [(yield) for x in y]", 2, "'yield' inside list comprehension"),
    ("def f():\n    nonlocal x", 2, "no binding for nonlocal 'x' found"),
    ("def f():\n    x = 1\n    global x", 3, "name 'x' is assigned to before global declaration"),
    ("[x := 1 for x in y]", 1, "assignment expression cannot rebind comprehension iteration variable 'x'"),
    ("a, *b, *c = d", 1, "multiple starred expressions in assignment"),
    ("x = *y", 1, "can't use starred expression here"),
    ("def f(x: (yield)): pass", 1, "yield expression cannot be used within an annotation"),
    ("def f[T, T](): pass", 1, "duplicate type parameter 'T'"),
    ("x = 1\nfrom __future__ import annotations", 2, "from __future__ imports must occur at the beginning of the file"),
    ("match x:\n    case a: pass\n    case b: pass", 2, "name capture 'a' makes remaining patterns unreachable"),
    ("match x:\n    case [a] | [b]: pass", 2, "alternative patterns bind different names"),
    ("match x:\n    case {1: a, 1.0: b}: pass", 2, "mapping pattern checks duplicate key (1.0)"),
    ("def f():\n    try: pass\n    except* A: return", 3, "cannot appear in an except* block"),
    ("match x:\n    case [a b]: pass", 2, "invalid syntax"),
    ("def f():\n    yield | 1", 2, "invalid syntax"),
    ("x = 1\ny = 2\0", 2, "source code string cannot contain null bytes"),
]

REFUSALS = [
    ("```python\nprint(1)\n```", 1, "Markdown fence"),
    ("print(1)\n```", 2, "Markdown fence"),
]


@pytest.mark.parametrize(("source", "line", "message"), MISTAKES + REFUSALS)
def test_syntax_error(source, line, message):
    error = run(source).error
    assert isinstance(error, SandboxSyntaxError)
    assert message in str(error)
    assert error.line == line


def test_nothing_runs_before_a_syntax_error():
    result = run("print('early')\nif False:\n    return")
    assert (result.ok, result.stdout) == (False, "")


def test_column_counts_characters():
    assert run("é = 'ü' $").error.column == 9


SCRIPT = "def f(x):\n    # note\n    if x:\n        return '''a\n  b\n\nc'''\n\nprint(repr(f(\n1)))\n"


def with_margin(margin):
    return "".join(margin + line for line in SCRIPT.splitlines(keepends=True))


@pytest.mark.parametrize(
    "source",
    [
        SCRIPT.replace("\n", "\r\n"),
        SCRIPT.replace("\n", "\r"),
        "\ufeff" + SCRIPT,
        SCRIPT.replace("    ", "\t"),
        SCRIPT.rstrip(),
        "\n\x0c\n" + SCRIPT + "    ",
        with_margin("    "),
        "# heading\n" + with_margin("\t").replace("\n", "\r\n"),
        "  def f(x):\n      return '''a\n  b\n\nc'''\n  print(repr(f(\n1)))",
    ],
)
def test_source_forms(source):
    assert run(source).check().stdout == "'a\\n  b\\n\\nc'\n"


def test_bare_raise_before_a_semicolon():
    assert run("try: 1 / 0\nexcept Exception: raise; pass").error.type_name == "ZeroDivisionError"


def test_block_that_starts_with_a_continued_line():
    assert run("if 1:\n  \\\n  if 1:\n    x = 1\n  x += 1\nx").check().value == 2


def test_a_first_line_indented_alone_is_an_error():
    assert "unexpected indent" in str(run("  x = 1\ny = 2").error)


@pytest.mark.parametrize(
    "source",
    [
        "x.__class__",
        "x.__class__.__name__ = 1",
        "x.__class__.__doc__",
        "x.__dict__['a'] += 1",
        "del x.__dict__",
        "for x.__code__ in y: pass",
        "f'{1:{x.__globals__}}'",
        "x.__\uff43lass__",
        "def f(a: x.__mro__): pass",
        "match x:\n    case object(__class__=c): pass",
        "match x:\n    case y.__bases__: pass",
        "from math import __loader__ as loader",
        "from . import sibling",
        "from math import *",
    ],
)
def test_policy_refuses_before_running(source):
    result = run(f"print('early')\nif False:\n    pass\n{source}")
    assert isinstance(result.error, SecurityError)
    assert "CONFORMANCE.md#refused-" in str(result.error)
    assert result.stdout == ""


def test_policy_admits_harmless_forms():
    assert run("(1).__class__.__name__, [].__class__.__qualname__").value == ("int", "list")
    assert run("from math import *\n(1).__class__ is int and floor(1.5)", strict=False).value == 1
    assert isinstance(run("len.__globals__", strict=False).error, SecurityError)


def test_top_level_await():
    assert run("async def double(n):\n    return n * 2\n[await double(n) for n in range(3)]").check().value == [0, 2, 4]


def each(template, count, separator=", "):
    return separator.join(template.format(n) for n in range(count))


LARGE = {
    "sum": ("n = 1\n" + each("n", 3000, " + "), 3000),
    "methods": ("'a'" + ".upper().lower()" * 1000, "a"),
    "conditions": ("n = 0\n" + each("n", 1000, " or ") + " or " + each("n", 1000, " <= "), True),
    "conditional": ("n = 999\n" + each("{0} if n == {0} else ", 1000, "") + "None", 999),
    "elif": ("n = 4999\nif n < 0: pass\n" + each("elif n == {0}: r = {0}\n", 5000, "") + "r", 4999),
    "list": (f"n = 1\n[{each('n + {}', 1000)}]", list(range(1, 1001))),
    "tuple": (f"n = 1\n({each('n + {}', 1000)})", tuple(range(1, 1001))),
    "set": (f"n = 1\n{{{each('n + {}', 1000)}}}", set(range(1, 1001))),
    "dict": ("{" + each("'k{0}': [{0}]", 1000) + "}", {f"k{n}": [n] for n in range(1000)}),
    "call": (f"(lambda *a, **k: (sum(a), len(k)))({each('{}', 500)}, {each('k{}=0', 500)})", (124750, 500)),
    "f-string": ("f'" + each("{{{}}}", 1000, "-") + "'", each("{}", 1000, "-")),
    "targets": (f"{each('v{}', 600)} = range(600)\nv599", 599),
    "starred targets": (f"{each('v{}', 300)}, *rest, last = range(303)\nv299, rest, last", (299, [300, 301], 302)),
    "parameters": (f"def f({each('p{0}={0}', 200)}):\n    x = p199\n    return [x, p0]\nf()", [199, 0]),
    "locals": (
        f"def f():\n    {each('v{0} = {0}', 400, '; ')}\n    v398 += 1\n    del v397\n"
        "    try: v397\n    except UnboundLocalError: return v398, (lambda: v399)()\nf()",
        (399, 399),
    ),
    "pattern": (f"match range(500):\n    case [{each('{}', 499)}, last]: pass\nlast", 499),
    "nested displays": ("n = 1\nlen(" + ("[" + "n, " * 30) * 20 + "]" * 20 + ")", 31),
    "long loop body": ("n = 0\nfor _ in range(2):\n" + "    n += 1\n" * 5000 + "n", 10000),
}


@pytest.mark.parametrize("name", LARGE)
def test_large_constructs(name):
    source, expected = LARGE[name]
    assert run(source).check().value == expected


EXCESSIVE = {
    "brackets": "[" * 20_000 + "]" * 20_000,
    "unary": "-" * 100_000 + "1",
    "attributes": "x" + ".a" * 100_000,
    "lambdas": "lambda: " * 5000 + "1",
    "lambda defaults": "lambda a, b=" * 50_000 + "1",
    "lambdas over lines": "b = lambda a\n" * 50_000,
    "yields": "def f(): " + "yield a, " * 50_000,
    "blocks": "".join(" " * n + "if x:\n" for n in range(1000)),
    "with items": "with " + "a, " * 50_000 + "a: pass",
    "clauses": "[x " + "for a, b in c " * 20_000 + "]",
    "parameters": f"def f({each('p{}', 201)}): pass",
    "long names": "def " + "f" * 200_000 + "():\n" + "    lambda: 0\n" * 20_000,
    "hidden in a string": 'f"{(a $if) \'" ' + "(" * 500_000 + "'}\"",
    "trial parses": "def f(" + ":= , match + " * 30_000 + "): pass",
}


def run_on_small_stack(source):
    results = []
    usual = threading.stack_size(256 * 1024)
    try:
        thread = threading.Thread(target=lambda: results.append(run(source)))
        thread.start()
    finally:
        threading.stack_size(usual)
    thread.join()
    return results[0]


@pytest.mark.parametrize("name", EXCESSIVE)
def test_excessive_source_is_refused(name):
    assert isinstance(run_on_small_stack(EXCESSIVE[name]).error, SandboxSyntaxError | LimitExceededError)


@pytest.mark.parametrize("source", ["-" * 19_000 + "1", "(" * 200 + "1" + ")" * 200, "n = 1\n" + "n ** " * 200 + "n"])
def test_deep_source_runs_on_a_small_stack(source):
    assert run_on_small_stack(source).check().value == 1


def test_source_size_limit():
    assert run("x = 1" + " " * 100, max_source_bytes=100).error.limit_name == "max_source_bytes"
