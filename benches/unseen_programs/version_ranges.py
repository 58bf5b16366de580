"""Pick the newest release that fits each requirement."""
import operator
import re
from typing import NamedTuple

class Version(NamedTuple):
    major: int
    minor: int = 0
    patch: int = 0

    @classmethod
    def parse(cls, text):
        return cls(*map(int, text.split(".")))

    def __str__(self):
        return ".".join(map(str, self))

TESTS = {">=": operator.ge, "<": operator.lt, "!=": operator.ne}
releases = {f"lib{n}": [f"{k // 12}.{k // 3 % 4}.{k % 3}" for k in range(n % 30 + 20)] for n in range(500)}
chosen = {}
for n, (name, versions) in enumerate(releases.items()):
    wanted = [(TESTS[sign], Version.parse(bound)) for sign, bound in re.findall(r"([<>!]=?)([\d.]+)", f">={n % 2}.1,<{n % 3 + 1},!=1.3.2")]
    fitting = filter(lambda version: all(test(version, bound) for test, bound in wanted), map(Version.parse, versions))
    chosen[name] = str(max(fitting, default="none"))
print(sorted(set(chosen.values())))
