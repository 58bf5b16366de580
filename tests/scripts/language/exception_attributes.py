import copy
import enum

error = ImportError("first", name="module", path="place")
error.msg = "second"
twin = copy.copy(error)
print(error, twin, twin.name, twin.path, error.__reduce__())

error = AttributeError("missing", name="field", obj=1)
print(copy.copy(error).name, error.__reduce__())


class Code(enum.IntEnum):
    NO_ENTRY = 2


print(repr(OSError(Code.NO_ENTRY, "gone")), repr(OSError(True, "no")), repr(OSError("2", "text")))
print(OSError(2, "gone", "a").__reduce__(), OSError(2, "gone", "a", None, "b").__reduce__())
for error in [BlockingIOError(11, "later", 5), OSError(11, "later", 5), BlockingIOError(11, "later", "a")]:
    print(error, error.args, error.filename, hasattr(error, "characters_written") and error.characters_written)

errors = [ValueError(1)]
group = ExceptionGroup("both", errors)
errors.clear()
print(repr(group), repr(ExceptionGroup("tuple", (KeyError(2),))))


def outer():
    def inner():
        return late

    try:
        inner()
    except NameError as error:
        print(error.name, error)
    late = 1


outer()


class Doubtful:
    def __bool__(self):
        raise ValueError("no truth")


try:
    print("never shown", flush=Doubtful())
except ValueError as error:
    print(error)
