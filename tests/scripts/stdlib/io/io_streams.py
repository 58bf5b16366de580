import copy
import io


def show(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


text = io.StringIO("héllo\nwörld\nend")
print(repr(text.read(2)), text.tell(), repr(text.readline()), repr(text.readline(3)), list(text), repr(text.read()))
print(text.seek(1), text.write("e😀"), text.seek(17), text.write("!"), repr(text.getvalue()))
print(text.truncate(4), text.tell(), text.seek(0, io.SEEK_END), text.writelines(["a", "b"]), text.getvalue())
print("x", 1, file=text)
text.name = "notes"
twin = copy.copy(text)
print(repr(twin.getvalue()), twin.tell(), twin.name, isinstance(text, io.TextIOBase), isinstance(text, io.IOBase))
for newline in (None, "", "\n", "\r", "\r\n"):
    stream = io.StringIO("a\r\nb\rc\n", newline)
    print(stream.readlines(), repr(stream.newlines))
for action in (lambda: text.write(b"a"), lambda: text.seek(-1), lambda: text.seek(1, 1), lambda: text.read("a"),
               text.fileno, lambda: io.StringIO(1), lambda: io.StringIO(newline="x"), lambda: io.BytesIO("a")):
    show(action)
with text as same:
    print(same is text, text.closed)
show(text.getvalue)
show(lambda: list(text))

data = io.BytesIO(b"ab\ncd\nef")
target = bytearray(2)
print(data.readline(), data.readinto(target), target, data.readlines(), data.seek(-2, 1), data.read1(), data.seek(-99, 2))
print(data.seek(10), data.write(bytearray(b"!")), data.getvalue(), data.truncate(3), data.getbuffer().nbytes)
print(io.BytesIO(b"a\nb\nc").readlines(2), io.StringIO("a\nb\nc").readlines(2), copy.deepcopy(data).getvalue())
data.close()
show(data.tell)

wrapper = io.TextIOWrapper(io.BytesIO("é,1\r\nb\rc\n".encode("utf-8-sig")), encoding="utf-8-sig")
print(wrapper, repr(wrapper.readline()), wrapper.tell(), repr(wrapper.read(2)), list(wrapper), wrapper.newlines)
wrapper = io.TextIOWrapper(io.BytesIO(), "utf-16", newline="\r\n")
print(wrapper.write("a\n"), wrapper.write("b"), wrapper.seek(0), repr(wrapper.read()), wrapper.detach().getvalue())
reader = io.BufferedReader(io.BytesIO(b"ab\ncd"), 2)
print(reader.peek(), reader.readline(), reader.tell(), reader.read(), isinstance(reader, io.Reader))


class Shouting(io.StringIO):
    def write(self, text):
        return super().write(text.upper())


class Letters(io.RawIOBase):
    left = b"ab\nc"

    def readinto(self, buffer):
        taken, self.left = self.left[:1], self.left[1:]
        buffer[: len(taken)] = taken
        return len(taken)


loud = Shouting()
print("a", file=loud)
loud.writelines("bc")
print(repr(loud.getvalue()), list(Letters()), Letters().read(), issubclass(io.UnsupportedOperation, ValueError))
show(io.TextIOBase().read)

wrapper = io.TextIOWrapper(io.BytesIO(), "utf-8", line_buffering=True)
wrapper.reconfigure(line_buffering=None, write_through=1)
print(wrapper.line_buffering, wrapper.write_through)
try:
    wrapper.reconfigure(encodng="ascii")
except TypeError:
    print("no such option")
show(lambda: wrapper.reconfigure(errors=5))
show(lambda: io.TextIOWrapper(io.BytesIO(), "utf-8", errors=5))
show(lambda: copy.deepcopy(wrapper))
reader = io.BufferedReader(io.BytesIO(b"ab"))
reader.read(1), reader.detach()
try:
    reader.read(1)
except ValueError:
    print("detached")
closed = io.StringIO("a")
closed.close()
show(lambda: copy.copy(closed))
