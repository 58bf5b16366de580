import contextlib
import io
import logging
import traceback
import warnings


def show(thunk):
    try:
        print(repr(thunk()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def inner():
    raise ValueError("bad")


try:
    inner()
except ValueError as error:
    error.add_note("a note")
    report = traceback.format_exc().splitlines()
    print(report[0], report[-2:], traceback.format_exception_only(error))
    print([(frame.name, frame.line) for frame in traceback.extract_tb(error.__traceback__)])
    print(len(traceback.format_tb(error.__traceback__, limit=1)))
show(
    lambda: (
        traceback.format_exc(),
        traceback.format_exception(KeyError("k")),
        traceback.format_list([("f.py", 1, "g", "x")]),
    )
)

with warnings.catch_warnings(record=True) as caught:
    for _ in range(2):
        warnings.warn("once a line")
    warnings.filterwarnings("ignore", message="quiet")
    warnings.warn("Quiet please")
    warnings.deprecated("old")(inner).__deprecated__
    warnings.deprecated("old")(lambda: 1)()
    warnings.simplefilter("error", RuntimeWarning)
    show(lambda: warnings.warn("raised", RuntimeWarning))
show(lambda: [(each.category.__name__, str(each.message)) for each in caught])
show(lambda: warnings.warn("x", int))

stream = io.StringIO()
logging.basicConfig(stream=stream, level="INFO", format="%(levelname)-8s %(name)s %(funcName)s: %(message)s")
child = logging.getLogger("app.db")
parent = logging.getLogger("app")
child.debug("dropped")
child.info("%d rows", 3)
parent.setLevel(logging.ERROR)
child.warning("dropped")
logging.critical("%(a)s", {"a": 1})
handler = logging.StreamHandler(stream)
handler.setFormatter(logging.Formatter("{user} {message}", style="{"))
handler.addFilter(lambda record: "skip" not in record.msg)
child.addHandler(handler)
child.propagate = False
logging.LoggerAdapter(child, {"user": "ann"}).error("hello")
child.error("skip")
child.exception("failed", exc_info=KeyError("k"), extra={"user": "bob"})
print(stream.getvalue())
show(
    lambda: (
        child,
        child.parent is parent,
        logging.getLogger(),
        logging.getLevelName(20),
        child.isEnabledFor(30),
        handler,
    )
)
show(lambda: child.setLevel("LOUD"))
show(lambda: child.error("x", extra={"name": 1}))
show(lambda: logging.Formatter("no fields"))
with contextlib.redirect_stderr(io.StringIO()) as errors:
    lone = logging.getLogger("lone")
    lone.propagate = False
    lone.warning("last resort")
show(lambda: errors.getvalue())

for text in "{a b};{a!x};{a:zz};{};{0};{a.b[0]};{a:*>{w}.{p}F};{a;x;{a:,.2f};{a:%H};{a!r:^10};{a:.};{a[}".split(";"):
    try:
        logging.Formatter(text, style="{")
        print(text)
    except ValueError as error:
        print(error)
