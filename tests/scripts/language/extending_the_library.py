import copy
import io
import json
import logging
import re
from collections import Counter, OrderedDict, UserString


def attempt(action):
    try:
        print(repr(action()))
    except TypeError as error:
        print("TypeError:", error)


class Counting(logging.Logger):
    def log(self, *args, **kwargs):
        print("only a direct call comes here")
        super().log(*args, **kwargs)


class Printing(logging.Handler):
    def emit(self, record):
        with self.lock:
            print(record.levelname, record.getMessage())


class Tagged(logging.LoggerAdapter[logging.Logger]):
    def process(self, msg, kwargs):
        return f"[tag] {msg}", kwargs


logger = Counting("counting")
logger.addHandler(Printing())
logger.info("one")
logger.log(logging.INFO, "two")
Tagged(logger).warning("three")
print(Tagged(logger).name, Tagged(logger).isEnabledFor(logging.DEBUG), logging.StreamHandler[io.StringIO])
logging.getLogger("app")
print(logging.root.manager.loggerDict["app"], logger.root, logging.Logger.manager.disable)


class Shouting(OrderedDict):
    def __getitem__(self, key):
        return super().__getitem__(key).upper()


print(Shouting(a="x"))

text = UserString("banana")
print(text.count("a", start=2), text.find("a", end=1), text.strip(chars="ab"), text.replace("a", "o", maxsplit=1))

counts = Counter({number: number % 7 for number in range(100)})
print(counts.most_common(3), counts.most_common(0), counts.most_common(-1))

for error in (OSError(2, "gone", "a"), OSError(17, "there", "a", None, "b"), OSError("plain")):
    twin = copy.deepcopy(error)
    print(repr(twin), twin, twin.filename, twin.filename2)
attempt(lambda: copy.deepcopy(json))
attempt(lambda: list(re.match("(a)", "a")))
attempt(lambda: "a" in re.match("(a)", "a"))
