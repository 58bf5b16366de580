"""Keyed message authentication (RFC 2104). `compare_digest` is native."""

import hashlib

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hmac import compare_digest
    from typing import Any, Self

__all__ = ["HMAC", "compare_digest", "digest", "digest_size", "new", "trans_36", "trans_5C"]

digest_size = None


def _xor(data: bytes | bytearray, pad: bytes) -> bytes:
    return (int.from_bytes(data) ^ int.from_bytes(pad * len(data))).to_bytes(len(data))


trans_36 = _xor(bytes(range(256)), b"\x36")
trans_5C = _xor(bytes(range(256)), b"\x5c")


def _start(digestmod: Any) -> Any:
    if isinstance(digestmod, str):
        return hashlib.new(digestmod)
    return digestmod() if callable(digestmod) else digestmod.new()


def _block_size(state: Any, default: int) -> Any:
    if not hasattr(state, "block_size"):
        complaint = f"No block_size attribute on given digest object; Assuming {default}."
    elif state.block_size < 16:
        complaint = f"block_size of {state.block_size} seems too small; using our default of {default}."
    else:
        return state.block_size
    from warnings import warn

    warn(complaint, RuntimeWarning, stacklevel=2)
    return default


class HMAC:
    """An authentication code in progress. `digestmod` is the name of an algorithm, or a constructor from hashlib."""

    __slots__ = ("_inner", "_outer", "block_size", "digest_size")

    # For a hash object that does not state its own.
    blocksize = 64

    def __init__(self, key: bytes | bytearray, msg: Any = None, digestmod: Any = "") -> None:
        if not isinstance(key, (bytes, bytearray)):
            raise TypeError(f"key: expected bytes or bytearray, but got {type(key).__name__!r}")
        if not digestmod:
            raise TypeError("Missing required argument 'digestmod'.")
        self._inner, self._outer = _start(digestmod), _start(digestmod)
        self.digest_size = self._inner.digest_size
        if self.digest_size == 0:
            raise ValueError("no reason supplied")
        self.block_size = _block_size(self._inner, self.blocksize)
        if len(key) > self.block_size:
            shortener = _start(digestmod)
            shortener.update(key)
            key = shortener.digest()
        key = key.ljust(self.block_size, b"\0")
        self._inner.update(key.translate(trans_36))
        self._outer.update(key.translate(trans_5C))
        if msg is not None:
            self.update(msg)

    @property
    def name(self) -> str:
        return f"hmac-{self._inner.name}"

    def update(self, msg: Any) -> None:
        self._inner.update(msg)

    def copy(self) -> Self:
        twin = type(self).__new__(type(self))
        twin._inner, twin._outer = self._inner.copy(), self._outer
        twin.block_size, twin.digest_size = self.block_size, self.digest_size
        return twin

    def digest(self) -> bytes:
        outer = self._outer.copy()
        outer.update(self._inner.digest())
        return bytes(outer.digest())

    def hexdigest(self) -> str:
        return HMAC.digest(self).hex()


def new(key: bytes | bytearray, msg: Any = None, digestmod: Any = "") -> HMAC:
    return HMAC(key, msg, digestmod)


def digest(key: Any, msg: Any, digest: Any) -> bytes:
    """The code for one whole message."""
    if not isinstance(key, (bytes, bytearray, memoryview)):
        raise TypeError(f"a bytes-like object is required, not {type(key).__name__!r}")
    return HMAC(bytes(key), msg, digest).digest()
