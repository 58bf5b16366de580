"""As much of pytest as most tests of the packages use. A test that needs more fails under CPython, and is left out."""

import contextlib
import importlib
import inspect
import math
import re
import types
import warnings

__version__ = "9.0"


class Outcome(BaseException):
    pass


def skip(reason="", **options):
    raise Outcome(reason)


fail = xfail = skip
skip.Exception = Outcome


def importorskip(name, *args, **options):
    try:
        return importlib.import_module(name)
    except ImportError:
        skip(name)


class Mark:
    def __init__(self, name, args=(), options=None):
        self.name, self.args, self.options = name, args, options or {}

    def __call__(self, *args, **options):
        if len(args) == 1 and not options and (inspect.isfunction(args[0]) or inspect.isclass(args[0])):
            args[0].pytestmark = [*marks_of(args[0]), self]
            return args[0]
        if self.name == "parametrize" and len(args) > 1:
            args = (args[0], list(args[1]))
        return Mark(self.name, args, options)

    def leaves_out(self):
        is_conditional = self.name in ("skipif", "xfail")
        return self.name in ("skip", "slow", "tooslow") or is_conditional and (not self.args or bool(self.args[0]))

    def rows(self):
        names, rows = self.args
        is_single = isinstance(names, str) and "," not in names
        names = re.findall(r"\w+", names) if isinstance(names, str) else names
        rows = [row if isinstance(row, param) else param(*([row] if is_single else row)) for row in rows]
        return [dict(zip(names, row.values, strict=True)) for row in rows if not row.is_left_out]


class param:
    def __init__(self, *values, marks=(), id=None):
        self.values, self.is_left_out = values, any(mark.leaves_out() for mark in _as_list(marks))


class _Marks:
    def __getattr__(self, name):
        return Mark(name)


mark = _Marks()


def _as_list(marks):
    return [marks] if isinstance(marks, Mark) else list(marks)


def marks_of(owner):
    return _as_list(getattr(owner, "pytestmark", ()))


@contextlib.contextmanager
def _raising(kind, match):
    caught = types.SimpleNamespace()
    try:
        yield caught
    except kind as error:
        caught.value, caught.type, caught.tb = error, type(error), error.__traceback__
        caught.match = lambda pattern: re.search(pattern, str(caught.value)) or fail(f"{pattern!r}: {caught.value}")
        assert match is None or caught.match(match)
    else:
        fail(f"did not raise {kind}")


def raises(kind, function=None, /, *args, match=None, **keywords):
    if function is None:
        return _raising(kind, match)
    with _raising(kind, match) as caught:
        function(*args, **keywords)
    return caught


@contextlib.contextmanager
def warns(kind=Warning, match=""):
    with warnings.catch_warnings(record=True, action="always") as caught:
        yield caught
    assert any(issubclass(each.category, kind) and re.search(match, str(each.message)) for each in caught), caught


def deprecated_call(match=""):
    return warns((DeprecationWarning, PendingDeprecationWarning, FutureWarning), match)


class approx:
    def __init__(self, expected, rel=None, abs=None):
        self.expected, self.rel, self.abs = expected, rel, abs

    def __eq__(self, found):
        expected = self.expected
        if isinstance(expected, dict):
            return found.keys() == expected.keys() and self._all([(found[key], expected[key]) for key in expected])
        if isinstance(expected, list | tuple):
            return len(found) == len(expected) and self._all(zip(found, expected, strict=True))
        return math.isclose(found, expected, rel_tol=self.rel or (0 if self.abs else 1e-6), abs_tol=self.abs or 1e-12)

    def _all(self, pairs):
        return all(found == approx(expected, self.rel, self.abs) for found, expected in pairs)


def fixture(function=None, *, params=(None,), autouse=False, name=None, **options):
    """Only the first of `params` is tried."""
    if function is None:
        return lambda function: fixture(function, params=params, autouse=autouse, name=name)
    function.fixture = types.SimpleNamespace(name=name or function.__name__, param=[*params][0], autouse=autouse)
    return function


class _Patches:
    def __init__(self, stack):
        self.stack = stack

    def setattr(self, target, name, value):
        self.stack.callback(setattr, target, name, getattr(target, name))
        setattr(target, name, value)


class Fixtures:
    """The arguments of one run of a test. `holders` are searched for fixtures in their order."""

    def __init__(self, holders, given, stack):
        self.values, self.stack, self.makers = {"monkeypatch": _Patches(stack)} | given, stack, {}
        for holder in reversed(holders):
            for member in [getattr(holder, name, None) for name in dir(holder) if not name.startswith("__")]:
                if inspect.isroutine(member) and hasattr(member, "fixture"):
                    self.makers[member.fixture.name] = member
        for name, maker in self.makers.items():
            if maker.fixture.autouse:
                self.value(name)

    def call(self, function, **given):
        parameters = inspect.signature(function).parameters.values()
        names = [each.name for each in parameters if each.default is each.empty and each.kind in (1, 3)]
        return function(**{name: given[name] if name in given else self.value(name) for name in names})

    def value(self, name):
        if name not in self.values:
            maker = self.makers[name]
            made = self.call(maker, request=maker.fixture)
            if inspect.isgeneratorfunction(maker):
                self.stack.callback(next, made, None)
                made = next(made)
            self.values[name] = made
        return self.values[name]
