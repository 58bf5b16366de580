def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def chain(action):
    try:
        action()
    except BaseException as error:
        print(repr(error), repr(error.__cause__), repr(error.__context__), error.__suppress_context__)


def in_handler():
    try:
        1 / 0
    except ZeroDivisionError:
        raise KeyError("k")


def with_cause(cause):
    try:
        [][0]
    except IndexError:
        raise ValueError from cause


def in_finally():
    try:
        raise KeyError(1)
    finally:
        raise ValueError(2)


def after_handler():
    try:
        raise KeyError
    except KeyError:
        pass
    raise ValueError


def reraise():
    raise


def reraise_outer():
    try:
        raise KeyError("outer")
    except KeyError:
        try:
            raise ValueError("inner")
        except ValueError:
            pass
        try:
            pass
        finally:
            reraise()


def no_cycle():
    try:
        raise KeyError("a")
    except KeyError as first:
        try:
            raise ValueError("b")
        except ValueError:
            raise first


def raises(value):
    raise value


def catches(classes):
    try:
        raise KeyError
    except classes:
        print("matched")


for case in (in_handler, in_finally, after_handler, reraise, reraise_outer, no_cycle):
    chain(case)
for cause in (None, TypeError, TypeError("t"), 5):
    chain(lambda: with_cause(cause))
for value in (5, int, KeyboardInterrupt, SystemExit(3)):
    chain(lambda: raises(value))
for classes in (LookupError, (ValueError, KeyError), (), 5, (KeyError, 5)):
    chain(lambda: catches(classes))
try:
    raise TypeError
except ValueError, TypeError:
    print("unparenthesized")


class Failure(Exception):
    def __init__(self, code, detail="none"):
        super().__init__(f"failed with {code}")
        self.code = code


class Quiet(Exception):
    def __init__(self, a, b):
        self.a = a


failure = Failure(3)
failure.add_note("first")
print(failure, failure.args, failure.code, failure.__notes__, repr(Quiet(1, 2)))
chain(lambda: raises(Failure))
print(str(KeyError("k")), str(KeyError()), str(ValueError(1, 2)), OSError(2, "gone"), repr(OSError(2, "gone")))
print(StopIteration(4).value, SystemExit(2).code, issubclass(ModuleNotFoundError, ImportError))
AssertionError = None


def asserts(*message):
    if message:
        assert not message, message[0]
    assert message


chain(asserts)
chain(lambda: asserts((1, 2)))


class Unreachable(ConnectionError):
    def __init__(self, host):
        self.host = host


class Tagged(OSError):
    def __new__(cls, number, message, tag):
        return super().__new__(cls, number, message)


print(repr(Unreachable("example")), Tagged(2, "gone", "tag").args, Tagged(2, "gone", "tag").errno)
