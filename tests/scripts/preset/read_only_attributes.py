import copy
import inspect
import io
import sys
import threading


def refused(owner, *names):
    outcomes = []
    for name in names:
        before = getattr(owner, name)
        for change in lambda: setattr(owner, name, 5), lambda: delattr(owner, name):
            try:
                change()
            except AttributeError:
                outcomes.append(getattr(owner, name) == before)
            else:
                outcomes.append(name)
    return outcomes


thread = threading.Thread(target=int)
print(thread.ident, refused(thread, "ident", "native_id"))
thread.start()
thread.join()
print(type(thread.ident), refused(thread, "ident"), refused(threading.main_thread(), "ident"))


class Worker(threading.Thread):
    def __init__(self, ident):
        super().__init__()
        self.ident = ident


try:
    Worker(1)
except AttributeError:
    print("a subclass cannot take the name")

barrier = threading.Barrier(2)
print(refused(barrier, "parties", "n_waiting", "broken"))
barrier.abort()
print(barrier.parties, barrier.n_waiting, barrier.broken)

text = io.TextIOWrapper(io.BytesIO(), "ascii")
print(refused(text, "encoding", "errors", "line_buffering", "write_through"))
text.reconfigure(encoding="latin-1", errors="replace", line_buffering=True)
print(text.encoding, text.errors, text.line_buffering, text.write_through)
print(refused(sys.stdout, "encoding", "closed"))

signature = inspect.signature(lambda size=1: size)
parameter = signature.parameters["size"]
print(refused(signature, "parameters", "return_annotation"), refused(parameter, "name", "kind", "default"))
print(copy.deepcopy(signature), parameter.replace(default=2))
