"""The exceptions and warnings of pandas. Those without a description exist only so that scripts can name them."""


class AbstractMethodError(NotImplementedError):
    """A subclass has not defined a method that it must."""


class AttributeConflictWarning(Warning):
    pass


class CSSWarning(UserWarning):
    pass


class CategoricalConversionWarning(Warning):
    pass


class ChainedAssignmentError(Warning):
    """An assignment went to a temporary copy."""


class ClosedFileError(Exception):
    pass


class DataError(Exception):
    """An operation needs numbers and got other data."""


class DatabaseError(OSError):
    pass


class DtypeWarning(Warning):
    """A column of a file has mixed types."""


class DuplicateLabelError(ValueError):
    """Labels repeat where they must not."""


class EmptyDataError(ValueError):
    """A file has no columns to read."""


class IncompatibilityWarning(Warning):
    pass


class IncompatibleFrequency(TypeError):
    """Periods have different frequencies."""


class IndexingError(Exception):
    """A selection does not fit the object."""


class IntCastingNaNError(ValueError):
    """A missing or infinite value cannot become an integer."""


class InvalidColumnName(Warning):
    pass


class InvalidComparison(Exception):
    pass


class InvalidIndexError(Exception):
    """A key or an index cannot be used to look labels up."""


class InvalidVersion(ValueError):
    pass


class LossySetitemError(Exception):
    pass


class MergeError(ValueError):
    """A merge is ill-defined, or fails its validation."""


class NoBufferPresent(Exception):
    pass


class NullFrequencyError(ValueError):
    """An index has no frequency to shift by."""


class NumExprClobberingError(NameError):
    pass


class NumbaUtilError(Exception):
    pass


class OptionError(AttributeError, KeyError):
    """No single option has this name."""


class OutOfBoundsDatetime(ValueError):
    """A time is outside the range of its unit."""


class OutOfBoundsTimedelta(ValueError):
    """A duration is outside the range of its unit."""


class ParserError(ValueError):
    """A file cannot be parsed."""


class ParserWarning(Warning):
    pass


class PerformanceWarning(Warning):
    pass


class PossibleDataLossError(Exception):
    pass


class PossiblePrecisionLoss(Warning):
    pass


class SpecificationError(Exception):
    """An aggregation is ill-defined."""


class UndefinedVariableError(NameError):
    """An expression names something that does not exist."""


class UnsortedIndexError(KeyError):
    """A slice needs a sorted MultiIndex."""


class UnsupportedFunctionCall(ValueError):
    pass


class ValueLabelTypeMismatch(Warning):
    pass


class PandasChangeWarning(Warning):
    pass


class PyperclipException(RuntimeError):
    pass


class PyperclipWindowsException(PyperclipException):
    pass


class PandasDeprecationWarning(PandasChangeWarning, DeprecationWarning):
    pass


class PandasFutureWarning(PandasChangeWarning, FutureWarning):
    pass


class PandasPendingDeprecationWarning(PandasChangeWarning, PendingDeprecationWarning):
    pass


class Pandas4Warning(PandasDeprecationWarning):
    pass


class Pandas5Warning(PandasPendingDeprecationWarning):
    pass
