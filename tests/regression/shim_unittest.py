"""As much of `unittest` as CPython's tests use. It runs inside the sandbox."""


class OutOfScope(BaseException):
    """Ends a test that is skipped, or needs something that the sandbox leaves out by design."""

    # Kept apart from the exception, which a test may swallow.
    reasons = []

    def __init__(self, reason):
        super().__init__(reason)
        OutOfScope.reasons.append(reason)


class SkipTest(OutOfScope):
    def __init__(self, reason=None):
        super().__init__("skipped")


def shown(value):
    try:
        return repr(value)[:300]
    except Exception:
        return f"<{type(value).__name__}>"


def search(pattern, text):
    import re

    return re.search(pattern, text)


def unchanged(function):
    return function


def skip(reason=None):
    def skipped(*args, **kwargs):
        raise SkipTest

    def decorate(item):
        if not isinstance(item, type):
            return skipped
        item.is_skipped = True
        return item

    return decorate


class Block:
    """A context manager that does nothing."""

    def __init__(self, *args, **kwargs):
        pass

    def __enter__(self):
        return self

    def __exit__(self, kind, error, traceback):
        return False

    def __call__(self, function):
        return function


class Expectation(Block):
    def __init__(self, expected, pattern=None):
        self.expected, self.pattern = expected, pattern

    def around(self, args, kwargs):
        if not args:
            return self
        with self:
            args[0](*args[1:], **kwargs)

    def check_text(self, value):
        if self.pattern is not None and not search(self.pattern, str(value)):
            raise AssertionError(f"{self.pattern!r} does not match {str(value)[:300]!r}")


class Raises(Expectation):
    def __exit__(self, kind, error, traceback):
        if kind is None:
            raise AssertionError(f"{self.expected} not raised")
        if not issubclass(kind, self.expected):
            return False
        self.exception = error.with_traceback(None)
        self.check_text(error)
        return True


class Warnings(Expectation):
    """Records warnings. One of the class `expected` must come, unless that is None."""

    def __enter__(self):
        import warnings

        self.catcher = warnings.catch_warnings(record=True)
        self.warnings = self.catcher.__enter__()
        warnings.simplefilter("always")
        return self

    def __exit__(self, kind, error, traceback):
        self.catcher.__exit__(kind, error, traceback)
        if kind is None and self.expected is not None:
            matching = [record for record in self.warnings if isinstance(record.message, self.expected)]
            if not matching:
                raise AssertionError(f"{self.expected} not triggered")
            self.warning, self.filename, self.lineno = matching[0].message, matching[0].filename, matching[0].lineno
            self.check_text("\n".join(str(record.message) for record in matching))


def assertion(holds, complaint, arity=2):
    def check(self, *args, msg=None):
        if not holds(*args[:arity]):
            message = msg if len(args) == arity else args[arity]
            self.fail(complaint.format(*map(shown, args[:arity])) + (f" : {message}"[:200] if message else ""))

    return check


def is_close(a, b, places, delta):
    return a == b or (round(abs(a - b), 7 if places is None else places) == 0 if delta is None else abs(a - b) <= delta)


class TestCase:
    failureException = AssertionError
    is_skipped = False
    longMessage = True
    maxDiff = None

    def __init__(self, methodName="runTest"):
        self._testMethodName = methodName
        self._cleanups = []

    @classmethod
    def setUpClass(cls):
        pass

    @classmethod
    def tearDownClass(cls):
        pass

    def setUp(self):
        pass

    def tearDown(self):
        pass

    def id(self):
        return f"{type(self).__name__}.{self._testMethodName}"

    def addCleanup(self, function, /, *args, **kwargs):
        self._cleanups.append(lambda: function(*args, **kwargs))

    def doCleanups(self):
        while self._cleanups:
            self._cleanups.pop()()

    def enterContext(self, manager):
        self.addCleanup(manager.__exit__, None, None, None)
        return manager.__enter__()

    def subTest(self, /, *args, **kwargs):
        return Block()

    def skipTest(self, reason):
        raise SkipTest

    def fail(self, msg=None):
        raise AssertionError(msg)

    def _formatMessage(self, msg, standard):
        return f"{standard} : {msg}"

    def assertRaises(self, expected, /, *args, **kwargs):
        return Raises(expected).around(args, kwargs)

    def assertRaisesRegex(self, expected, pattern, /, *args, **kwargs):
        return Raises(expected, pattern).around(args, kwargs)

    def assertWarns(self, expected, /, *args, **kwargs):
        return Warnings(expected).around(args, kwargs)

    def assertWarnsRegex(self, expected, pattern, /, *args, **kwargs):
        return Warnings(expected, pattern).around(args, kwargs)

    def assertEqual(self, first, second, msg=None):
        if not first == second:
            self.fail(f"{shown(first)} != {shown(second)}" + (f" : {msg}"[:200] if msg else ""))

    def assertAlmostEqual(self, first, second, places=None, msg=None, delta=None):
        self.assertTrue(is_close(first, second, places, delta), f"{shown(first)} is not near {shown(second)}")

    def assertNotAlmostEqual(self, first, second, places=None, msg=None, delta=None):
        self.assertFalse(is_close(first, second, places, delta), f"{shown(first)} is near {shown(second)}")

    def assertSequenceEqual(self, first, second, msg=None, seq_type=None):
        self.assertEqual(list(first), list(second), msg)

    def assertCountEqual(self, first, second, msg=None):
        first, second = list(first), list(second)
        same = len(first) == len(second) and all(first.count(item) == second.count(item) for item in first)
        self.assertTrue(same, f"{shown(first)} and {shown(second)} have different items")

    assertListEqual = assertTupleEqual = assertDictEqual = assertSetEqual = assertMultiLineEqual = assertEqual
    assertTrue = assertion(bool, "{} is not true", 1)
    assertFalse = assertion(lambda a: not a, "{} is not false", 1)
    assertIsNone = assertion(lambda a: a is None, "{} is not None", 1)
    assertIsNotNone = assertion(lambda a: a is not None, "unexpectedly None", 1)
    assertNotEqual = assertion(lambda a, b: a != b, "{} == {}")
    assertIs = assertion(lambda a, b: a is b, "{} is not {}")
    assertIsNot = assertion(lambda a, b: a is not b, "{} is {}")
    assertIn = assertion(lambda a, b: a in b, "{} is not in {}")
    assertNotIn = assertion(lambda a, b: a not in b, "{} is in {}")
    assertLess = assertion(lambda a, b: a < b, "{} is not less than {}")
    assertLessEqual = assertion(lambda a, b: a <= b, "{} is not at most {}")
    assertGreater = assertion(lambda a, b: a > b, "{} is not greater than {}")
    assertGreaterEqual = assertion(lambda a, b: a >= b, "{} is not at least {}")
    assertIsInstance = assertion(isinstance, "{} is not an instance of {}")
    assertNotIsInstance = assertion(lambda a, b: not isinstance(a, b), "{} is an instance of {}")
    assertIsSubclass = assertion(issubclass, "{} is not a subclass of {}")
    assertNotIsSubclass = assertion(lambda a, b: not issubclass(a, b), "{} is a subclass of {}")
    assertHasAttr = assertion(hasattr, "{} has no attribute {}")
    assertNotHasAttr = assertion(lambda a, b: not hasattr(a, b), "{} has the attribute {}")
    assertStartsWith = assertion(lambda a, b: a.startswith(b), "{} does not start with {}")
    assertEndsWith = assertion(lambda a, b: a.endswith(b), "{} does not end with {}")
    assertRegex = assertion(lambda a, b: search(b, a), "{} does not match {}")
    assertNotRegex = assertion(lambda a, b: not search(b, a), "{} matches {}")
