//! Why a run, or the loading of a state, failed.

use std::fmt::{self, Write};

use crate::builtins::exceptions::SecurityError;
use crate::eval::compile::{CompileError, CompileErrorKind};
use crate::eval::vm::{Cause, Failure, Vm};
use crate::runtime::raise::{Raise, Stop};

/// A failure, as the host sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    /// What kind of failure it is.
    pub kind: ErrorKind,
    /// What went wrong, without the name of a class.
    pub message: String,
    /// The innermost line of the script, from 1.
    pub line: Option<usize>,
    /// What CPython would print. This is the text to show to the script's author.
    pub traceback: String,
    /// The ticket of the tool call whose exception this is.
    pub(crate) ticket: Option<u64>,
}

/// The kinds of [`Error`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The source is not valid Python, and none of it ran.
    #[non_exhaustive]
    Syntax {
        /// `SyntaxError`, `IndentationError` or `TabError`.
        class: &'static str,
        /// In characters, from 1.
        column: usize,
    },
    /// The script used a name or an attribute that the sandbox refuses.
    Security,
    /// The script passed a limit.
    #[non_exhaustive]
    Limit {
        /// The name of the setting, such as `max_operations`.
        name: &'static str,
    },
    /// The script left an exception uncaught.
    #[non_exhaustive]
    Exception {
        /// The name of its class.
        class: String,
        /// The built-in classes that it is or derives from, nearest first.
        builtin_classes: Vec<&'static str>,
    },
    /// The script left the failure of a tool uncaught.
    #[non_exhaustive]
    Tool {
        /// The tool's name.
        name: String,
        /// The name of the exception's class in the script.
        class: String,
    },
    /// The host cancelled the run.
    Cancelled,
    /// The run is paused at a call that needs approval.
    ApprovalRequired,
    /// A state cannot be saved, or a stored one cannot be loaded.
    #[non_exhaustive]
    State {
        /// The version of its format, if it got as far as saying.
        found: Option<u32>,
    },
    /// The host asked for something that cannot be done, such as a tool with an unusable name.
    Usage,
    /// A bug in the interpreter, which refuses further work.
    Internal,
}

impl Error {
    /// An error that has no place in a script.
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        let mut error = Self { kind, message: message.into(), line: None, traceback: String::new(), ticket: None };
        error.traceback = error.headline();
        error
    }

    /// With the line and the frames of the stop that ended the script for this reason.
    pub(crate) fn at_the_place_of(self, stop: &Self) -> Self {
        let frames = stop.traceback.trim_end().rfind('\n').map_or("", |end| &stop.traceback[..=end]);
        Self { line: stop.line, traceback: frames.to_owned() + &self.traceback, ..self }
    }

    /// The name of the exception's class, as the last line of the traceback gives it.
    pub fn type_name(&self) -> &str {
        match &self.kind {
            ErrorKind::Syntax { class, .. } => class,
            ErrorKind::Security => "SecurityError",
            ErrorKind::Limit { .. } => "LimitExceededError",
            ErrorKind::Exception { class, .. } | ErrorKind::Tool { class, .. } => class,
            ErrorKind::Cancelled => "ExecutionCancelledError",
            ErrorKind::ApprovalRequired => "ApprovalRequired",
            ErrorKind::State { .. } => "StateFormatError",
            ErrorKind::Usage => "UsageError",
            ErrorKind::Internal => "InternalError",
        }
    }

    fn headline(&self) -> String {
        let separator = if self.message.is_empty() { "" } else { ": " };
        format!("{}{separator}{}\n", self.type_name(), self.message)
    }
}

impl Vm {
    /// Describes an error that nothing caught, for the host.
    pub fn error_of(&mut self, raise: Raise) -> Error {
        self.describe_failure(raise).into()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let ErrorKind::Tool { name, .. } = &self.kind {
            write!(formatter, "tool '{name}' failed: ")?;
        }
        formatter.write_str(self.headline().trim_end())?;
        self.line.map_or(Ok(()), |line| write!(formatter, " (line {line})"))
    }
}

impl std::error::Error for Error {}

impl From<CompileError> for Error {
    fn from(fault: CompileError) -> Self {
        let (line, column) = (fault.line as usize, fault.column as usize);
        let kind = match fault.kind {
            CompileErrorKind::Syntax => ErrorKind::Syntax { class: "SyntaxError", column },
            CompileErrorKind::Indentation => ErrorKind::Syntax { class: "IndentationError", column },
            CompileErrorKind::Tab => ErrorKind::Syntax { class: "TabError", column },
            CompileErrorKind::Security => ErrorKind::Security,
            CompileErrorKind::Limit(name) => ErrorKind::Limit { name },
        };
        let mut place = format!("  File \"<script>\", line {line}\n");
        let text = fault.line_text.trim_start();
        if !text.is_empty() {
            let _ = writeln!(place, "    {text}");
            let indent = fault.line_text.chars().count() - text.chars().count();
            let start = column.saturating_sub(indent + 1);
            if let Some(room) = text.chars().count().checked_sub(start) {
                let width = (fault.end_column.saturating_sub(fault.column) as usize).min(room).max(1);
                let _ = writeln!(place, "    {}{}", " ".repeat(start), "^".repeat(width));
            }
        }
        let error = Self::new(kind, fault.message);
        Self { line: Some(line), traceback: place + &error.traceback, ..error }
    }
}

impl From<Failure> for Error {
    fn from(Failure { cause, mut message, traceback, line }: Failure) -> Self {
        let (kind, ticket) = match cause {
            Cause::Exception { builtin_classes, tool_failure: None, .. }
                if builtin_classes.contains(&SecurityError.qualified_name) =>
            {
                (ErrorKind::Security, None)
            }
            Cause::Exception { class, builtin_classes, tool_failure } => {
                if class == "RecursionError" && tool_failure.is_none() && message.starts_with("maximum recursion") {
                    message.push_str(" (see CONFORMANCE.md#limits)");
                }
                (ErrorKind::Exception { class, builtin_classes }, tool_failure)
            }
            Cause::Stop(Stop::Limit { limit, .. }) => (ErrorKind::Limit { name: limit.name }, None),
            Cause::Stop(Stop::Security(_)) => (ErrorKind::Security, None),
            Cause::Stop(Stop::Host) => (ErrorKind::Cancelled, None),
        };
        Self { kind, message, line, traceback, ticket }
    }
}
