import contextlib
import io
from contextlib import ExitStack, asynccontextmanager, closing, contextmanager, nullcontext, suppress


def show(thunk):
    try:
        print(repr(thunk()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


@contextmanager
def step(name, swallow=()):
    print("enter", name)
    try:
        yield name.upper()
    except swallow as error:
        print("swallowed", repr(error))
    finally:
        print("exit", name)


with step("a", KeyError) as value:
    raise KeyError(value)
try:
    with step("b"):
        raise StopIteration("x")
except Exception as error:
    print(f"{type(error).__name__}: {error}")
show(lambda: step("decorating")(lambda: 1)())


@contextmanager
def yields(count):
    yield from range(count)


try:
    with yields(0):
        pass
except Exception as error:
    print(f"{type(error).__name__}: {error}")
try:
    with yields(2):
        pass
except Exception as error:
    print(f"{type(error).__name__}: {error}")
with suppress(ZeroDivisionError), nullcontext(3) as three:
    three / 0
try:
    with suppress(KeyError):
        raise ExceptionGroup("both", [KeyError(), ValueError()])
except Exception as error:
    print(f"{type(error).__name__}: {error}")
with closing(io.StringIO()) as stream, contextlib.redirect_stdout(stream):
    print("hidden")
    captured = stream.getvalue()
show(lambda: (captured, stream.closed, isinstance(nullcontext(), contextlib.AbstractContextManager)))


def fail(error):
    raise error


try:
    with ExitStack() as stack:
        stack.callback(fail, KeyError("outer"))
        print(stack.enter_context(step("c")))
        stack.callback(fail, ValueError("inner"))
        1 / 0
except KeyError as error:
    print(repr(error.__context__), repr(error.__context__.__context__))
show(lambda: ExitStack().enter_context(1))


@asynccontextmanager
async def session():
    try:
        yield "session"
    except KeyError:
        print("handled")


async def main():
    async with contextlib.AsyncExitStack() as stack:
        stack.callback(print, "last")
        print(await stack.enter_async_context(session()))
        raise KeyError


show(lambda: main().send(None))
