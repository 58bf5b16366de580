import fnmatch
from pathlib import Path, PurePosixPath, PureWindowsPath


def attempt(action, *args, **kwargs):
    try:
        print(repr(action(*args, **kwargs)))
    except Exception as error:
        print(type(error).__name__, error)


print(fnmatch.filter(["a.py", "b.txt", "C.PY"], "*.py"), fnmatch.fnmatch("a1", "?[!a-z]"), fnmatch.translate("*a*[b-"))
path = PurePosixPath("/srv//data/./x.tar.gz")
print(repr(path), path.parts, path.stem, path.suffixes, list(path.parents), path.with_suffix(".zip"))
print(path.match("data/*.gz"), path.full_match("/**/*.gz"), path.full_match("*.gz"), path.is_relative_to("/srv"))
attempt(path.relative_to, "/srv/logs", walk_up=True)
attempt(path.relative_to, "/etc")
attempt(path.with_name, "a/b")
attempt(PurePosixPath, 1)
print(sorted([Path("a-b"), "a" / Path("b"), Path()]), Path("/a b").as_uri())
windows = PureWindowsPath("C:/Users", "me", "A.txt")
print(windows, windows.parts, windows == PureWindowsPath("c:/users/ME/a.txt"), PureWindowsPath("//host/share").anchor)
print(repr("//" / PureWindowsPath()))
print(PurePosixPath("a/b/c").parents.index(PurePosixPath("a"), 1, 2))
