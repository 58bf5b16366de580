import io
import os
import tempfile
from pathlib import Path


def show(label, action):
    try:
        print(label, "->", repr(action()))
    except Exception as error:
        print(label, "!!", type(error).__name__, error)


for mode in ["r", "w", "a", "x", "r+", "w+", "a+", "x+", "rb", "wb", "ab", "xb", "rb+", "w+b", "a+b", "rt"]:
    name = f"mode {mode}"
    if "x" not in mode:
        Path(name).write_text("first\nsecond\n")
    piece = b"new" if "b" in mode else "new"
    with open(name, mode) as file:
        print(mode, type(file).__name__, file.mode, file.name, file.readable(), file.writable(), file.tell())
        show("read", lambda: file.read(3))
        show("seek", lambda: file.seek(2))
        show("write", lambda: file.write(piece))
        file.flush()
        show("tell", file.tell)
        show("end", lambda: file.seek(0, 2))
        file.seek(0)
        show("lines", file.readlines)
        show("truncate", lambda: file.truncate(9))
    print(file.closed)
    for method in ("read", "readline", "flush", "seek", "write"):
        if mode in ("r+", "rb+"):
            call = {"read": file.read, "readline": file.readline, "flush": file.flush}.get(method)
            show(method, call or (lambda: file.seek(0) if method == "seek" else file.write(piece)))

for mode in ["", "rw", "z", "rr", "rbt", "+", "U"]:
    show(f"mode {mode!r}", lambda: open("a.txt", mode))
show("encoding", lambda: open("a.txt", "rb", encoding="utf-8"))
show("newline", lambda: open("a.txt", newline="x"))
show("unbuffered", lambda: open("a.txt", buffering=0))
show("codec", lambda: open("a.txt", encoding="nope"))
show("none", lambda: open(None))
show("nul", lambda: open("a\0b"))
show("number", lambda: open(99))
for path, mode in [("missing", "r"), ("missing/x", "w"), ("src", "r"), ("src", "w"), ("a.txt", "x"), ("a.txt/x", "r"), ("", "r"), ("n" * 300, "w")]:
    show(f"{path[:9]} {mode}", lambda: open(path, mode))
try:
    Path("missing").read_text()
except FileNotFoundError as error:
    print(error.errno, error.strerror, error.filename, error.args)
show("bytes to text", lambda: open("t", "w").write(b"x"))
show("text to bytes", lambda: open("t", "wb").write("x"))
show("unencodable", lambda: open("t", "w", encoding="ascii").write("é"))
show("raw", lambda: open("a.txt", "rb", buffering=0))
show("text", lambda: open("a.txt", encoding="utf-8"))
show("buffered", lambda: open("a.txt", "rb"))
print(io.open is open, isinstance(open("a.txt"), io.TextIOBase), isinstance(open("a.txt", "rb").raw, io.FileIO))

open("never closed", "w").write("kept")
print(open("never closed").read())
still_open = open("still open", "w")
print("a", 1, sep="-", file=still_open)
still_open.writelines(["b\n", "c"])

with open("holes", "w+b") as file:
    file.seek(5)
    file.write(bytearray(b"x"))
    file.truncate(8)
    file.seek(-4, os.SEEK_END)
    room = bytearray(3)
    print(file.readinto(room), room, file.tell(), file.seek(-1, os.SEEK_CUR), file.peek(1)[:1])
    show("before the start", lambda: file.seek(-1))

with open("a.txt", "r+") as file:
    text = file.read()
    file.seek(0)
    file.write(text[4:].upper())
    file.truncate()
with open("a.txt", "r+") as file:
    print(repr(file.readline()))
    file.write("after a line")
with open("a.txt") as file:
    next(file)
    show("tell while iterating", file.tell)
    print(list(file), file.tell())

# Characters and line breaks that straddle the chunks in which text is decoded.
for encoding, ending in [("utf-8", "\r\n"), ("utf-8", "\n"), ("utf-16", "\r\n"), ("utf-8-sig", "\r"), ("utf-32", "\n")]:
    lines = ["x" * 8190] + ["é€😀" * (count % 50) for count in range(120)]
    with open("long", "w", encoding=encoding, newline=ending) as file:
        file.write("\n".join(lines))
    for newline in (None, "", ending):
        with open("long", encoding=encoding, newline=newline) as file:
            print([line.rstrip("\r\n") for line in file] == lines, end=" ")
    with open("long", encoding=encoding) as file:
        marks = [(file.tell(), file.readline()) for _ in range(60)]
        print(all(file.seek(at) == at and file.readline() == line for at, line in marks[::7]), end=" ")
        file.seek(0)
        print("".join(iter(lambda: file.read(3000), "")) == "\n".join(lines))
Path("long").write_bytes(b"a\r\nb\rc\xff\nd\n" + b"x" * 9000 + b"\xff")
with open("long", errors="replace") as file:
    file.readline()
    at = file.tell()
    print(at, ascii(file.readline()), ascii(file.readline()), file.tell(), file.seek(at), file.read(1))
Path("long").write_bytes(b"fine\n" + b"x" * 9000 + b"\xff")
with open("long") as file:
    show("before the bad byte", file.readline)
    show("at the bad byte", file.readline)
show("no mark", lambda: open("a.txt", encoding="utf-16").read())
show("no mark, and cut short", lambda: open("src/[odd] name.txt", encoding="utf-16").read())

with open("moving", "w") as file:
    os.rename("moving", "moved")
    file.write("follows the file")
with open("moved") as file:
    os.replace("holes", "moved")
    print(file.read())

number, path = tempfile.mkstemp(dir="docs")
with os.fdopen(number, "w") as file:
    file.write("atomically")
    file.flush()
    os.fsync(file.fileno())
    print(os.fstat(number).st_size)
os.replace(path, "docs/Résumé.md")
with tempfile.NamedTemporaryFile("w+", dir=".", suffix=".tmp") as file:
    file.write("brief")
    file.seek(0)
    print(file.read(), os.path.exists(file.name), file.name.endswith(".tmp"))
with tempfile.TemporaryDirectory() as directory, tempfile.TemporaryFile() as unnamed:
    Path(directory, "x").write_text("x")
    print(os.listdir(directory), unnamed.write(b"abc"))
print(os.path.exists(file.name), os.path.exists(directory))
number = os.open("low", os.O_RDWR | os.O_CREAT, 0o640)
print(os.write(number, b"level"), os.lseek(number, 1, os.SEEK_SET), os.read(number, 2))
os.close(number)
show("closed number", lambda: os.read(number, 1))
