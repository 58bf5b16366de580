"""Summarise a listing of files by folder and type."""
from collections import defaultdict
from fnmatch import fnmatch
from pathlib import PurePosixPath

names = [f"src/pkg{n % 12}/mod{n % 31}/file_{n}.{('py', 'md', 'test.py', 'json')[n % 4]}" for n in range(2500)]
sizes, kinds, tests = defaultdict(int), defaultdict(set), []
root = PurePosixPath("src")
for size, name in enumerate(names):
    path = PurePosixPath(name)
    inner = path.relative_to(root)
    sizes[inner.parts[0]] += size
    kinds[path.suffix].add(path.parent.name)
    if fnmatch(path.name, "*.test.py"):
        tests.append(str(PurePosixPath("tests") / inner.with_suffix(".txt")))
print(max(sizes.items(), key=lambda item: item[1]), {key: len(value) for key, value in kinds.items()}, tests[-1])
