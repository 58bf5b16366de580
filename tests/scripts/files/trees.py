import errno
import glob
import os
import shutil
import stat
from pathlib import Path


def show(label, action):
    try:
        print(label, "->", repr(action()))
    except Exception as error:
        print(label, "!!", type(error).__name__, error)


shutil.rmtree("saved")
for pattern in ["*", ".*", "**", "**/", "**/*.py", "src/**", "src/*/", "*/*.py", "src/[[]*", "?.txt", "a.txt", "nope", "src/", "./src/*", "*/lib", "src/../*.txt", "a.txt/*", "nope/**", "**/lib/**", ""]:
    print(repr(pattern), sorted(glob.glob(pattern, recursive=True)))
    if pattern:
        print("   ", sorted(map(str, Path().glob(pattern))))
print(sorted(glob.glob("**/*.py")), sorted(glob.iglob("**/*.py", root_dir="src", recursive=True, include_hidden=True)))
print(glob.glob(glob.escape("src/[odd] name.txt")), glob.has_magic("a*"))
print(sorted(os.path.relpath(path) for path in glob.glob(os.path.abspath("src") + "/*.py")))
print(sorted(Path("src").rglob("*")), sorted(Path().glob("A.TXT", case_sensitive=False)))
print(sorted(Path().rglob("util.py", recurse_symlinks=True)), sorted(Path("src").iterdir()))
show("empty pattern", lambda: Path().glob(""))

for options in [{}, {"topdown": False}, {"followlinks": True}]:
    print(sorted((top, sorted(dirs), sorted(files)) for top, dirs, files in os.walk(".", **options)))
for top, dirs, files in os.walk("src"):
    dirs[:] = [name for name in dirs if not name.startswith(".")]
    print(top, sorted(files))
print(sorted((str(top), sorted(dirs), sorted(files)) for top, dirs, files in Path().walk()))
print(list(os.walk("nope", onerror=print)))
with os.scandir() as entries:
    print(sorted((e.name, e.path, e.is_dir(), e.is_dir(follow_symlinks=False), e.is_file(), e.is_symlink()) for e in entries))

info = os.stat("a.txt")
print(info.st_size, info[stat.ST_SIZE], stat.filemode(info.st_mode), stat.S_ISREG(info.st_mode), oct(stat.S_IMODE(info.st_mode)))
os.utime("a.txt", (5, 1_000_000_000.5))
print(os.path.getmtime("a.txt"), Path(shutil.copy2("a.txt", "docs")).stat().st_mtime_ns, os.path.getsize("docs/a.txt"))
os.chmod("src/main.py", os.stat("src/main.py").st_mode | stat.S_IXUSR)
print(os.access("src/main.py", os.X_OK), os.access("a.txt", os.X_OK), os.access("nope", os.F_OK))
print(os.readlink("link"), Path("link/lib/../main.py").resolve().relative_to(Path.cwd()), os.path.samefile("link", "src"))
print(isinstance(Path(), os.PathLike), os.fspath(Path("a")), os.fsencode("é"), os.strerror(errno.ENOTEMPTY), errno.errorcode[2])

show("copytree", lambda: shutil.copytree("src", "copy/deep", ignore=shutil.ignore_patterns(".*")))
show("copytree again", lambda: shutil.copytree("src", "copy/deep"))
show("merge", lambda: shutil.copytree(Path("docs"), Path("copy/deep"), dirs_exist_ok=True))
show("copy", lambda: shutil.copy("src/main.py", "empty"))
show("copyfile", lambda: shutil.copyfile("src/main.py", "plain.py"))
show("same", lambda: shutil.copy("a.txt", "."))
show("copy a directory", lambda: shutil.copy("src", "x"))
show("copy to nowhere", lambda: shutil.copy("a.txt", "nowhere/"))
show("move into", lambda: shutil.move("plain.py", "docs"))
show("move onto", lambda: shutil.move("a.txt", "docs"))
show("move tree", lambda: shutil.move("copy/deep/lib", "new/parent/lib"))
show("move into itself", lambda: shutil.move("copy", "copy/deep"))
show("move nothing", lambda: shutil.move("nope", "x"))
show("rmtree nothing", lambda: shutil.rmtree("nope"))
show("rmtree quietly", lambda: shutil.rmtree("nope", ignore_errors=True))
show("rmtree file", lambda: shutil.rmtree("a.txt"))
show("rmtree link", lambda: shutil.rmtree("link", onexc=lambda function, path, error: print(path, error)))
os.symlink("nope", "dangling")
show("rmtree dangling link", lambda: shutil.rmtree("dangling"))
show("rmdir", lambda: os.rmdir("src"))
show("remove", lambda: os.remove("src"))
show("mkdir", lambda: os.mkdir("src"))
show("makedirs", lambda: os.makedirs("a.txt/x/y"))
show("makedirs ok", lambda: os.makedirs("m/n/o/", exist_ok=True))
show("removedirs", lambda: os.removedirs("m/n/o"))
show("renames", lambda: os.renames("new/parent/lib/util.py", "other/place/util.py"))
show("rename", lambda: os.rename("docs", "src"))
show("listdir", lambda: os.listdir("a.txt"))
show("Path.mkdir", lambda: Path("p/q").mkdir(0o750, parents=True))
show("touch", lambda: Path("p/q/t").touch())
show("touch again", lambda: Path("p/q/t").touch(exist_ok=False))
show("unlink", lambda: Path("p/none").unlink(missing_ok=True))
show("Path.rename", lambda: Path("p/q/t").rename("p/t"))
show("Path.copy", lambda: Path("p").copy("p2"))
show("Path.copy_into", lambda: Path("a.txt").copy_into("p2"))
show("Path.move_into", lambda: Path("p2").move_into("p"))
show("symlink_to", lambda: Path("p/up").symlink_to("../a.txt"))
show("through it", lambda: (Path("p/up").read_text(), Path("p/up").readlink(), Path("p/up").info.is_symlink()))
show("truncate", lambda: os.truncate("a.txt", 3))
os.chdir("src/lib")
Path("here.txt").write_text(os.path.basename(os.getcwd()))
print(sorted(os.listdir("..")), open("../../a.txt").read())
show("chdir", lambda: os.chdir("here.txt"))

paths = ["", ".", "a", "a/", "/a//b/../c.tar.gz", "//a", "../..", ".rc", "a/.b.c", "a.", "///", "a/./b/.."]
for function in (os.path.split, os.path.splitext, os.path.normpath, os.path.basename, os.path.dirname, os.path.isabs, os.path.splitroot):
    print(list(map(function, paths)))
print(os.path.join("a", "", "b/", Path("c"), ""), os.path.join("a", "/b"), os.path.relpath("a/b", "a/c/d"), os.path.relpath("."))
print(os.path.commonpath(["a/bc/d", "a/bd"]), os.path.commonprefix(["a/bc", "a/bd"]), os.sep, os.name)
show("join", lambda: os.path.join("a", 1))
show("mixed", lambda: os.path.commonpath(["/a", "a"]))
