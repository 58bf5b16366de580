import ast
import traceback

for source in "x = (1 +\n", "a = 1\ntotal = a b", "if x:\npass":
    try:
        ast.parse(source, "model.py")
    except SyntaxError as error:
        print(traceback.format_exception_only(error))
        print(traceback.format_exc().endswith("".join(traceback.format_exception_only(error))))

for details in [
    ("f.py", 2, 3, "a b c\n", 2, 4),
    ("f.py", 2, 5, "    a b c\n", 2, 8),
    ("f.py", 2, 2, "    a b c\n"),
    ("f.py", 2, 3, "a b c\n"),
    ("f.py", 2, 3, "\té b c\n", 3, 1),
    ("f.py", 2, 99, "a b c\n", 2, 200),
    ("f.py", 2, 3, "a b c", 2, -1),
    ("f.py", 2, 0, "a b c", 2, 0),
    ("f.py", 2, None, "a b c"),
    ("f.py", None, None, None),
    (None, 7, None, None),
]:
    print(traceback.format_exception_only(SyntaxError("bad", details)))
print(traceback.format_exception_only(SyntaxError()), traceback.format_exception(IndentationError("bad")))

error = SyntaxError("bad", ("f.py", 1, 1, "a\n", 1, 2))
error.add_note("a note")
print("".join(traceback.format_exception(ExceptionGroup("several", [error]))))
