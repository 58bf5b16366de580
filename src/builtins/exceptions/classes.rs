//! The hierarchy of built-in exceptions.

#![allow(non_upper_case_globals)]

use super::{base, fields, group, os_error, unicode};
use crate::runtime::native::Type;

pub static BaseException: Type =
    Type::new("BaseException").inert().members(&[base::MEMBERS]).subclassable().with_attributes();
pub static ExceptionGroup: Type = Type::exception("ExceptionGroup", &BaseExceptionGroup).second_base(&Exception);
/// What the policy refuses, where the run is not strict. It has no name among the builtins.
pub static SecurityError: Type = Type::exception("SecurityError", &Exception);

macro_rules! hierarchy {
    ($($class:ident($base:ident) $(with $members:path)?,)*) => {
        $(pub static $class: Type = Type::exception(stringify!($class), &$base)$(.members(&[$members]))?;)*
        pub static ALL: &[&Type] = &[&BaseException, &ExceptionGroup, $(&$class,)*];
    };
}

hierarchy! {
    GeneratorExit(BaseException),
    KeyboardInterrupt(BaseException),
    Exception(BaseException),
    ArithmeticError(Exception),
    AssertionError(Exception),
    BufferError(Exception),
    EOFError(Exception),
    LookupError(Exception),
    MemoryError(Exception),
    ReferenceError(Exception),
    RuntimeError(Exception),
    StopAsyncIteration(Exception),
    SystemError(Exception),
    TypeError(Exception),
    ValueError(Exception),
    Warning(Exception),
    FloatingPointError(ArithmeticError),
    OverflowError(ArithmeticError),
    ZeroDivisionError(ArithmeticError),
    ModuleNotFoundError(ImportError),
    IndexError(LookupError),
    UnboundLocalError(NameError),
    BlockingIOError(OSError),
    ChildProcessError(OSError),
    ConnectionError(OSError),
    FileExistsError(OSError),
    FileNotFoundError(OSError),
    InterruptedError(OSError),
    IsADirectoryError(OSError),
    NotADirectoryError(OSError),
    PermissionError(OSError),
    ProcessLookupError(OSError),
    TimeoutError(OSError),
    BrokenPipeError(ConnectionError),
    ConnectionAbortedError(ConnectionError),
    ConnectionRefusedError(ConnectionError),
    ConnectionResetError(ConnectionError),
    NotImplementedError(RuntimeError),
    PythonFinalizationError(RuntimeError),
    RecursionError(RuntimeError),
    IndentationError(SyntaxError),
    TabError(IndentationError),
    UnicodeError(ValueError),
    BytesWarning(Warning),
    DeprecationWarning(Warning),
    EncodingWarning(Warning),
    FutureWarning(Warning),
    ImportWarning(Warning),
    PendingDeprecationWarning(Warning),
    ResourceWarning(Warning),
    RuntimeWarning(Warning),
    SyntaxWarning(Warning),
    UnicodeWarning(Warning),
    UserWarning(Warning),
    SystemExit(BaseException) with fields::SYSTEM_EXIT,
    StopIteration(Exception) with fields::STOP_ITERATION,
    KeyError(LookupError) with fields::KEY_ERROR,
    AttributeError(Exception) with fields::ATTRIBUTE_ERROR,
    NameError(Exception) with fields::NAME_ERROR,
    ImportError(Exception) with fields::IMPORT_ERROR,
    SyntaxError(Exception) with fields::SYNTAX_ERROR,
    OSError(Exception) with os_error::MEMBERS,
    UnicodeEncodeError(UnicodeError) with unicode::MEMBERS,
    UnicodeDecodeError(UnicodeError) with unicode::MEMBERS,
    UnicodeTranslateError(UnicodeError) with unicode::MEMBERS,
    BaseExceptionGroup(BaseException) with group::MEMBERS,
}
