"""The exceptions and warnings of numpy."""

__all__ = [
    "AxisError",
    "ComplexWarning",
    "DTypePromotionError",
    "ModuleDeprecationWarning",
    "RankWarning",
    "TooHardError",
    "VisibleDeprecationWarning",
]


class AxisError(ValueError, IndexError):
    """An axis that the array does not have. It is made of that axis and `ndim`, or of a message alone."""

    def __init__(self, axis: int | str, ndim: int | None = None, msg_prefix: str | None = None) -> None:
        self.axis = None if ndim is None else axis
        self.ndim = ndim
        self.msg_prefix = msg_prefix

    def __str__(self) -> str:
        if self.ndim is None:
            return super().__str__()
        prefix = f"{self.msg_prefix}: " if self.msg_prefix else ""
        return f"{prefix}axis {self.axis} is out of bounds for array of dimension {self.ndim}"


class ComplexWarning(RuntimeWarning):
    """A cast has dropped an imaginary part."""


class DTypePromotionError(TypeError):
    """No dtype holds the values of the given ones."""


class ModuleDeprecationWarning(DeprecationWarning):
    """A whole module is deprecated."""


class RankWarning(RuntimeWarning):
    """A fit is badly conditioned."""


class TooHardError(RuntimeError):
    """An answer would take more work than was allowed."""


class VisibleDeprecationWarning(UserWarning):
    """A deprecation that is shown by default."""


class UFuncTypeError(TypeError):
    """A ufunc has no loop for these dtypes, or may not cast them."""
