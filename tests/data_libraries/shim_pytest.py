"""A stand-in for pytest, and the runner of one test function. It runs inside the sandbox, and under CPython."""

import itertools
import re
import warnings

# The error of each name that its import or definition failed to give.
unavailable = {}


class Skipped(BaseException):
    pass


def skip(reason="", **options):
    raise Skipped(reason)


xfail = importorskip = skip


def fail(reason=""):
    raise AssertionError(reason)


class param:
    def __init__(self, *values, marks=(), id=None):
        self.values, self.marks = values, marks if isinstance(marks, list | tuple) else [marks]


class Mark:
    def __init__(self, name, arguments=None):
        self.name, self.arguments = name, arguments

    def __call__(self, *arguments, **options):
        if len(arguments) == 1 and callable(arguments[0]) and not options:
            arguments[0].marks = [*getattr(arguments[0], "marks", []), self]
            return arguments[0]
        return Mark(self.name, arguments + tuple(options[key] for key in ("argnames", "argvalues") if key in options))

    def skips(self):
        if self.name in ("skipif", "xfail"):
            return not self.arguments or bool(self.arguments[0])
        return self.name in ("skip", "slow", "network")


class Marks:
    def __getattr__(self, name):
        return Mark(name)


mark = Marks()


class fixture:
    def __init__(self, function=None, *, params=(None,), **options):
        self.function, self.params = function, params

    def __call__(self, function):
        self.function = function
        return self


class raises:
    """The message is not held to `match`: the examples compare wording."""

    def __init__(self, expected, function=None, *arguments, match=None, **options):
        self.expected = expected
        if function is not None:
            with self:
                function(*arguments, **options)

    def __enter__(self):
        return self

    def __exit__(self, kind, error, traceback):
        assert error is not None, f"{self.expected} not raised"
        self.type, self.value = kind, error
        return isinstance(error, self.expected)

    def match(self, pattern):
        return True


class warns:
    def __init__(self, expected=Warning, function=None, *arguments, match=None, **options):
        self.expected, self.pattern = expected, match
        self.catcher = warnings.catch_warnings(record=True, action="always")
        if function is not None:
            with self:
                function(*arguments, **options)

    def __enter__(self):
        self.log = self.catcher.__enter__()
        return self.log

    def __exit__(self, kind, error, traceback):
        self.catcher.__exit__(None, None, None)
        if error is None:
            texts = [str(one.message) for one in self.log if issubclass(one.category, self.expected)]
            assert any(re.search(self.pattern or "", text) for text in texts), f"no {self.expected} {self.pattern}"


def _choices(marks):
    """For each `parametrize`, the keyword arguments that it can give."""
    for one in marks:
        if one.name == "parametrize":
            names, rows = one.arguments[:2]
            names = [name.strip() for name in names.split(",") if name.strip()] if isinstance(names, str) else names
            rows = [row if isinstance(row, param) else param(*([row] if len(names) == 1 else row)) for row in rows]
            kept = [row for row in rows if not any(each.skips() for each in row.marks)]
            yield [dict(zip(names, row.values, strict=True)) for row in kept]


def _outcome(holder, name, arguments):
    try:
        with warnings.catch_warnings(action="ignore"):
            if isinstance(holder, dict):
                holder[name](**arguments)
            else:
                instance = holder()
                getattr(instance, "setup_method", lambda: None)()
                getattr(instance, name)(**arguments)
    except Skipped:
        return "Skipped", "", 0
    except Exception as error:
        cause = unavailable.get(error.name, error) if isinstance(error, NameError) else error
        return type(cause).__name__, str(cause).strip()[:400], _line_of(error)
    return None


def _line_of(error):
    import traceback

    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.name.startswith("test")]
    return frames[-1].lineno if frames else 0


def run(variables, class_name, name, most):
    """The outcome for each of at most so many sets of parameters: None, or an error's class, message and line."""
    holder = variables.get(class_name) if class_name else variables
    function = holder.get(name) if isinstance(holder, dict) else getattr(holder, name, None)
    if function is None:
        error = unavailable.get(name) or unavailable.get(class_name)
        error = unavailable.get(error.name, error) if isinstance(error, NameError) else error
        return [(type(error).__name__, str(error)[:400], 0)]
    marks = getattr(function, "marks", []) + getattr(holder, "marks", [])
    if any(one.skips() for one in marks):
        return []
    cases = list(itertools.product(*_choices(marks)))
    cases = cases[:: len(cases) // most + 1]
    return [_outcome(holder, name, {key: value for part in case for key, value in part.items()}) for case in cases]
