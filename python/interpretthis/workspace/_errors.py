"""The exceptions of the workspace. What a script does wrong is in its transaction instead."""

from .._errors import InternalError, InterpretThisError, LimitExceededError


class WorkspaceError(InterpretThisError):
    """The base of the others. By itself: the directory cannot be read or written, as when its disk is full."""

    path: str | None = None
    """The path in the workspace that it is about."""


class UnknownTransactionError(WorkspaceError):
    """There is no transaction with that id."""


class TransactionStateError(WorkspaceError):
    """The transaction's state does not allow it, as when it is already committed."""


class DeniedError(WorkspaceError):
    """The policy denies the transaction, or its script failed."""


class ApprovalError(WorkspaceError):
    """The approval is missing, has expired, or is for another digest."""


class StaleError(WorkspaceError):
    """`path` has changed since the preview."""


class PendingLimitError(WorkspaceError, LimitExceededError):
    """There are `max_pending` transactions already."""

    limit_name = "max_pending"


class StoreError(WorkspaceError):
    """The store cannot be read or written, is damaged, or has a later format."""


class RecoveryError(WorkspaceError):
    """A commit was cut short, and could not be wholly taken back."""


class _UsageError(WorkspaceError, ValueError):
    """An argument makes no sense."""


_CLASSES: dict[str, type[InterpretThisError]] = {
    "approval": ApprovalError,
    "denied": DeniedError,
    "internal": InternalError,
    "pending": PendingLimitError,
    "recovery": RecoveryError,
    "stale": StaleError,
    "state": TransactionStateError,
    "store": StoreError,
    "unknown": UnknownTransactionError,
    "usage": _UsageError,
}


def build(kind: str, message: str, path: str | None) -> InterpretThisError:
    error = _CLASSES.get(kind, WorkspaceError)(message)
    name = type(error).__name__.lstrip("_")
    error.__dict__.update(type_name=name, message=message, traceback=f"{name}: {message}\n", path=path)
    return error
