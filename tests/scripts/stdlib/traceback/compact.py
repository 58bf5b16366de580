import traceback

try:
    try:
        1 / 0
    except ZeroDivisionError:
        raise KeyError("k") from ValueError("v")
except KeyError as error:
    for compact in (False, True):
        summary = traceback.TracebackException.from_exception(error, compact=compact)
        print(summary.__cause__, summary.__context__)
