"""The numbers of the errors that code looks for. They are Linux's, on every host."""

__all__ = [
    "E2BIG", "EACCES", "EADDRINUSE", "EADDRNOTAVAIL", "EAFNOSUPPORT", "EAGAIN", "EALREADY", "EBADF", "EBUSY", "ECHILD",
    "ECONNABORTED", "ECONNREFUSED", "ECONNRESET", "EDEADLK", "EDOM", "EDQUOT", "EEXIST", "EFAULT", "EFBIG", "EHOSTDOWN",
    "EHOSTUNREACH", "EILSEQ", "EINPROGRESS", "EINTR", "EINVAL", "EIO", "EISCONN", "EISDIR", "ELOOP", "EMFILE", "EMLINK",
    "EMSGSIZE", "ENAMETOOLONG", "ENETDOWN", "ENETRESET", "ENETUNREACH", "ENFILE", "ENOBUFS", "ENODATA", "ENODEV",
    "ENOENT", "ENOEXEC", "ENOMEM", "ENOSPC", "ENOSYS", "ENOTCONN", "ENOTDIR", "ENOTEMPTY", "ENOTSOCK", "ENOTSUP",
    "ENOTTY", "ENXIO", "EOPNOTSUPP", "EOVERFLOW", "EPERM", "EPIPE", "ERANGE", "EROFS", "ESHUTDOWN", "ESPIPE", "ESRCH",
    "ESTALE", "ETIMEDOUT", "ETXTBSY", "EWOULDBLOCK", "EXDEV", "errorcode",
]  # fmt: skip

errorcode: dict[int, str] = {}
_TEXTS: dict[int, str] = {}


def _define(number: int, name: str, text: str) -> int:
    errorcode[number], _TEXTS[number] = name, text
    return number


EPERM = _define(1, "EPERM", "Operation not permitted")
ENOENT = _define(2, "ENOENT", "No such file or directory")
ESRCH = _define(3, "ESRCH", "No such process")
EINTR = _define(4, "EINTR", "Interrupted system call")
EIO = _define(5, "EIO", "Input/output error")
ENXIO = _define(6, "ENXIO", "No such device or address")
E2BIG = _define(7, "E2BIG", "Argument list too long")
ENOEXEC = _define(8, "ENOEXEC", "Exec format error")
EBADF = _define(9, "EBADF", "Bad file descriptor")
ECHILD = _define(10, "ECHILD", "No child processes")
EAGAIN = _define(11, "EAGAIN", "Resource temporarily unavailable")
ENOMEM = _define(12, "ENOMEM", "Cannot allocate memory")
EACCES = _define(13, "EACCES", "Permission denied")
EFAULT = _define(14, "EFAULT", "Bad address")
EBUSY = _define(16, "EBUSY", "Device or resource busy")
EEXIST = _define(17, "EEXIST", "File exists")
EXDEV = _define(18, "EXDEV", "Invalid cross-device link")
ENODEV = _define(19, "ENODEV", "No such device")
ENOTDIR = _define(20, "ENOTDIR", "Not a directory")
EISDIR = _define(21, "EISDIR", "Is a directory")
EINVAL = _define(22, "EINVAL", "Invalid argument")
ENFILE = _define(23, "ENFILE", "Too many open files in system")
EMFILE = _define(24, "EMFILE", "Too many open files")
ENOTTY = _define(25, "ENOTTY", "Inappropriate ioctl for device")
ETXTBSY = _define(26, "ETXTBSY", "Text file busy")
EFBIG = _define(27, "EFBIG", "File too large")
ENOSPC = _define(28, "ENOSPC", "No space left on device")
ESPIPE = _define(29, "ESPIPE", "Illegal seek")
EROFS = _define(30, "EROFS", "Read-only file system")
EMLINK = _define(31, "EMLINK", "Too many links")
EPIPE = _define(32, "EPIPE", "Broken pipe")
EDOM = _define(33, "EDOM", "Numerical argument out of domain")
ERANGE = _define(34, "ERANGE", "Numerical result out of range")
EDEADLK = _define(35, "EDEADLK", "Resource deadlock avoided")
ENAMETOOLONG = _define(36, "ENAMETOOLONG", "File name too long")
ENOSYS = _define(38, "ENOSYS", "Function not implemented")
ENOTEMPTY = _define(39, "ENOTEMPTY", "Directory not empty")
ELOOP = _define(40, "ELOOP", "Too many levels of symbolic links")
ENODATA = _define(61, "ENODATA", "No data available")
EOVERFLOW = _define(75, "EOVERFLOW", "Value too large for defined data type")
EILSEQ = _define(84, "EILSEQ", "Invalid or incomplete multibyte or wide character")
ENOTSOCK = _define(88, "ENOTSOCK", "Socket operation on non-socket")
EMSGSIZE = _define(90, "EMSGSIZE", "Message too long")
ENOTSUP = _define(95, "ENOTSUP", "Operation not supported")
EAFNOSUPPORT = _define(97, "EAFNOSUPPORT", "Address family not supported by protocol")
EADDRINUSE = _define(98, "EADDRINUSE", "Address already in use")
EADDRNOTAVAIL = _define(99, "EADDRNOTAVAIL", "Cannot assign requested address")
ENETDOWN = _define(100, "ENETDOWN", "Network is down")
ENETUNREACH = _define(101, "ENETUNREACH", "Network is unreachable")
ENETRESET = _define(102, "ENETRESET", "Network dropped connection on reset")
ECONNABORTED = _define(103, "ECONNABORTED", "Software caused connection abort")
ECONNRESET = _define(104, "ECONNRESET", "Connection reset by peer")
ENOBUFS = _define(105, "ENOBUFS", "No buffer space available")
EISCONN = _define(106, "EISCONN", "Transport endpoint is already connected")
ENOTCONN = _define(107, "ENOTCONN", "Transport endpoint is not connected")
ESHUTDOWN = _define(108, "ESHUTDOWN", "Cannot send after transport endpoint shutdown")
ETIMEDOUT = _define(110, "ETIMEDOUT", "Connection timed out")
ECONNREFUSED = _define(111, "ECONNREFUSED", "Connection refused")
EHOSTDOWN = _define(112, "EHOSTDOWN", "Host is down")
EHOSTUNREACH = _define(113, "EHOSTUNREACH", "No route to host")
EALREADY = _define(114, "EALREADY", "Operation already in progress")
EINPROGRESS = _define(115, "EINPROGRESS", "Operation now in progress")
ESTALE = _define(116, "ESTALE", "Stale file handle")
EDQUOT = _define(122, "EDQUOT", "Disk quota exceeded")
EOPNOTSUPP, EWOULDBLOCK = ENOTSUP, EAGAIN
