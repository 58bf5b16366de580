"""`_thread`, as far as the standard library's own modules use it."""

from _thread_locks import Lock as LockType
from _thread_locks import RLock
from _thread_locks import local as _local
from _threads import get_ident

__all__ = ["LockType", "RLock", "_local", "allocate_lock", "error", "get_ident"]

allocate_lock, error = LockType, RuntimeError
