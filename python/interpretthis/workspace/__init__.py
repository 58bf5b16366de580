"""A transactional workspace: scripts edit files virtually, and only the approved diff reaches the disk."""

from .. import _exports
from .._native import DEFAULT_PROTECTED, STORE_FORMAT_VERSION
from ._errors import (
    ApprovalError,
    DeniedError,
    PendingLimitError,
    RecoveryError,
    StaleError,
    StoreError,
    TransactionStateError,
    UnknownTransactionError,
    WorkspaceError,
)
from ._policy import Policy
from ._records import Approval, Change, Receipt
from ._session import Session
from ._transaction import Transaction
from ._workspace import Workspace

__all__ = [
    "DEFAULT_PROTECTED",
    "STORE_FORMAT_VERSION",
    "Approval",
    "ApprovalError",
    "Change",
    "DeniedError",
    "PendingLimitError",
    "Policy",
    "Receipt",
    "RecoveryError",
    "Session",
    "StaleError",
    "StoreError",
    "Transaction",
    "TransactionStateError",
    "UnknownTransactionError",
    "Workspace",
    "WorkspaceError",
]

_exports.publish(globals())
