"""The numbers of the errors that file code looks for. They are Linux's, on every host."""

__all__ = [
    "EACCES", "EAGAIN", "EBADF", "EBUSY", "EEXIST", "EFBIG", "EINTR", "EINVAL", "EIO", "EISDIR", "ELOOP", "EMFILE",
    "ENAMETOOLONG", "ENOENT", "ENOSPC", "ENOSYS", "ENOTDIR", "ENOTEMPTY", "ENOTSUP", "EPERM", "EPIPE", "EROFS",
    "ESPIPE", "EXDEV", "errorcode",
]  # fmt: skip

errorcode: dict[int, str] = {}
_TEXTS: dict[int, str] = {}


def _define(number: int, name: str, text: str) -> int:
    errorcode[number], _TEXTS[number] = name, text
    return number


EPERM = _define(1, "EPERM", "Operation not permitted")
ENOENT = _define(2, "ENOENT", "No such file or directory")
EINTR = _define(4, "EINTR", "Interrupted system call")
EIO = _define(5, "EIO", "Input/output error")
EBADF = _define(9, "EBADF", "Bad file descriptor")
EAGAIN = _define(11, "EAGAIN", "Resource temporarily unavailable")
EACCES = _define(13, "EACCES", "Permission denied")
EBUSY = _define(16, "EBUSY", "Device or resource busy")
EEXIST = _define(17, "EEXIST", "File exists")
EXDEV = _define(18, "EXDEV", "Invalid cross-device link")
ENOTDIR = _define(20, "ENOTDIR", "Not a directory")
EISDIR = _define(21, "EISDIR", "Is a directory")
EINVAL = _define(22, "EINVAL", "Invalid argument")
EMFILE = _define(24, "EMFILE", "Too many open files")
EFBIG = _define(27, "EFBIG", "File too large")
ENOSPC = _define(28, "ENOSPC", "No space left on device")
ESPIPE = _define(29, "ESPIPE", "Illegal seek")
EROFS = _define(30, "EROFS", "Read-only file system")
EPIPE = _define(32, "EPIPE", "Broken pipe")
ENAMETOOLONG = _define(36, "ENAMETOOLONG", "File name too long")
ENOSYS = _define(38, "ENOSYS", "Function not implemented")
ENOTEMPTY = _define(39, "ENOTEMPTY", "Directory not empty")
ELOOP = _define(40, "ELOOP", "Too many levels of symbolic links")
ENOTSUP = _define(95, "ENOTSUP", "Operation not supported")
