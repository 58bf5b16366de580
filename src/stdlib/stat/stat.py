"""Takes `st_mode` apart."""

__all__ = [
    "ST_ATIME", "ST_CTIME", "ST_DEV", "ST_GID", "ST_INO", "ST_MODE", "ST_MTIME", "ST_NLINK", "ST_SIZE", "ST_UID",
    "S_IEXEC", "S_IFBLK", "S_IFCHR", "S_IFDIR", "S_IFIFO", "S_IFLNK", "S_IFMT", "S_IFREG", "S_IFSOCK", "S_IMODE",
    "S_IREAD", "S_IRGRP", "S_IROTH", "S_IRUSR", "S_IRWXG", "S_IRWXO", "S_IRWXU", "S_ISBLK", "S_ISCHR", "S_ISDIR",
    "S_ISFIFO", "S_ISGID", "S_ISLNK", "S_ISREG", "S_ISSOCK", "S_ISUID", "S_ISVTX", "S_IWGRP", "S_IWOTH", "S_IWRITE",
    "S_IWUSR", "S_IXGRP", "S_IXOTH", "S_IXUSR", "filemode",
]  # fmt: skip

ST_MODE, ST_INO, ST_DEV, ST_NLINK, ST_UID, ST_GID, ST_SIZE, ST_ATIME, ST_MTIME, ST_CTIME = range(10)

S_IFIFO, S_IFCHR, S_IFDIR, S_IFBLK = 0o010000, 0o020000, 0o040000, 0o060000
S_IFREG, S_IFLNK, S_IFSOCK = 0o100000, 0o120000, 0o140000

S_ISUID, S_ISGID, S_ISVTX = 0o4000, 0o2000, 0o1000
S_IRWXU, S_IRUSR, S_IWUSR, S_IXUSR = 0o700, 0o400, 0o200, 0o100
S_IRWXG, S_IRGRP, S_IWGRP, S_IXGRP = 0o70, 0o40, 0o20, 0o10
S_IRWXO, S_IROTH, S_IWOTH, S_IXOTH = 0o7, 0o4, 0o2, 0o1
S_IREAD, S_IWRITE, S_IEXEC = S_IRUSR, S_IWUSR, S_IXUSR

_LETTERS = {S_IFIFO: "p", S_IFCHR: "c", S_IFDIR: "d", S_IFBLK: "b", S_IFREG: "-", S_IFLNK: "l", S_IFSOCK: "s"}


def S_IMODE(mode: int, /) -> int:
    return mode & 0o7777


def S_IFMT(mode: int, /) -> int:
    return mode & 0o170000


def _test_for(kind: int) -> object:
    return lambda mode, /: S_IFMT(mode) == kind


S_ISFIFO, S_ISCHR, S_ISDIR, S_ISBLK, S_ISREG, S_ISLNK, S_ISSOCK = map(_test_for, _LETTERS)


def filemode(mode: int, /) -> str:
    """As `ls -l` shows it."""
    text = _LETTERS.get(S_IFMT(mode), "?")
    for shift, special, letters in ((6, S_ISUID, "Ss"), (3, S_ISGID, "Ss"), (0, S_ISVTX, "Tt")):
        bits = mode >> shift
        text += "-r"[bits >> 2 & 1] + "-w"[bits >> 1 & 1] + (letters if mode & special else "-x")[bits & 1]
    return text
