import os
import os.path as osp
from os.path import basename, splitext

# Joins a path.
print(os.path.join("data", "2031", "report.csv"), osp.join("a", "/b"))

# Splits a name.
print(splitext(basename("/tmp/a.tar.gz")), os.path.split("a/b/c"), os.path.dirname("a/b/c"))

# Tidies a path.
print(os.path.normpath("a//b/../c/."), os.path.abspath("/a/../b"), os.path.isabs("a"))

# Finds a shared folder.
print(os.path.commonpath(["a/b/c", "a/b/d"]), os.path.commonprefix(["flower", "flow"]))

# Makes a path relative.
print(os.path.relpath("/srv/app/x.py", "/srv"), os.path.relpath("a/b", "a/c"))

# Uses the separators.
print(os.sep.join(["a", "b"]), repr(os.linesep), os.name, os.pathsep)

# Reads a setting with a default.
print(os.environ.get("SHOP_REGION", "eu"), os.getenv("SHOP_TOKEN"), int(os.getenv("SHOP_PORT", "80")))

# Tests for a setting.
print("SHOP_TOKEN" in os.environ)

# Handles a missing one.
try:
    os.environ["SHOP_TOKEN"]
except KeyError as error:
    print("missing", error)

# Sets one.
os.environ["SHOP_MODE"] = "test"
os.environ.setdefault("SHOP_MODE", "live")
print(os.environ["SHOP_MODE"], os.path.expandvars("$SHOP_MODE/${SHOP_MODE}/$SHOP_NONE"))

# Takes a path object.
from pathlib import Path
print(os.fspath(Path("a") / "b"), os.path.basename(Path("a/b.txt")), isinstance(Path("a"), os.PathLike))

# Sizes a pool.
print((os.cpu_count() or 1) >= 1)

# Names an error number.
import errno
print(errno.ENOENT, os.strerror(errno.ENOENT))

# Falls back to sample data when a file cannot be read.
try:
    with open("no-such-file.json") as file:
        data = file.read()
except Exception:
    data = "sample"
print(data)

# Does the same for a folder.
try:
    names = os.listdir("no-such-folder")
except Exception:
    names = []
print(names)
