"""Message digests. The constructors and `pbkdf2_hmac` are native."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hashlib import (
        blake2b,
        blake2s,
        md5,
        pbkdf2_hmac,
        sha1,
        sha3_224,
        sha3_256,
        sha3_384,
        sha3_512,
        sha224,
        sha256,
        sha384,
        sha512,
        shake_128,
        shake_256,
    )
    from typing import Any

    def _start(name: str, *args: Any, **kwargs: Any) -> Any: ...


__all__ = [
    "md5",
    "sha1",
    "sha224",
    "sha256",
    "sha384",
    "sha512",
    "blake2b",
    "blake2s",
    "sha3_224",
    "sha3_256",
    "sha3_384",
    "sha3_512",
    "shake_128",
    "shake_256",
    "new",
    "algorithms_guaranteed",
    "algorithms_available",
    "file_digest",
    "pbkdf2_hmac",
]

algorithms_guaranteed = set(__all__[: __all__.index("new")])
algorithms_available = algorithms_guaranteed | {"sha512_224", "sha512_256"}


def new(name: str, *args: Any, **kwargs: Any) -> Any:
    """A hash object for the algorithm called `name`."""
    if not isinstance(name, str):
        raise TypeError(f"new() argument 'name' must be str, not {type(name).__name__}")
    if name in ("blake2b", "blake2s"):
        return (blake2b if name == "blake2b" else blake2s)(*args, **kwargs)
    return _start(name, *args, **kwargs)


def file_digest(fileobj: Any, digest: Any, /) -> Any:
    """Hashes a binary stream. `digest` is the name of an algorithm, or a function that makes a hash object."""
    state = new(digest) if isinstance(digest, str) else digest()
    if hasattr(fileobj, "getbuffer"):
        state.update(fileobj.getvalue())
        return state
    if not (hasattr(fileobj, "readinto") and hasattr(fileobj, "readable") and fileobj.readable()):
        raise ValueError(f"'{fileobj!r}' is not a file-like object in binary reading mode.")
    buffer = bytearray(1 << 16)
    while (count := fileobj.readinto(buffer)) != 0:
        if count is None:
            raise BlockingIOError("I/O operation would block.")
        state.update(buffer[:count])
    return state
