//! The engine's errors as Python exceptions.

use std::fmt::Display;

use interpretthis::engine::{Blocked, Raise, Stop};
use interpretthis::{Error, ErrorKind};
use pyo3::exceptions::{PyException, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::{gil, imported};

/// An instance of the matching subclass of `InterpretThisError`.
pub fn exception<'py>(py: Python<'py>, error: &Error) -> PyResult<Bound<'py, PyAny>> {
    let details = PyDict::new(py);
    details.set_item("message", &error.message)?;
    details.set_item("line", error.line)?;
    details.set_item("traceback", &error.traceback)?;
    details.set_item("type_name", error.type_name())?;
    // The keys of the package's table of classes. Those in angle brackets are not the names of built-in classes.
    let classes = match &error.kind {
        ErrorKind::Syntax { column, .. } => {
            details.set_item("column", column)?;
            vec!["<syntax>"]
        }
        ErrorKind::Limit { name, .. } => {
            details.set_item("limit_name", name)?;
            vec!["<limit>"]
        }
        ErrorKind::Tool { name, .. } => {
            details.set_item("tool_name", name)?;
            vec!["<tool>"]
        }
        ErrorKind::State { found, .. } => {
            details.set_item("found", found)?;
            details.set_item("expected", interpretthis::STATE_FORMAT_VERSION)?;
            vec!["<state>"]
        }
        ErrorKind::Exception { builtin_classes, .. } => builtin_classes.clone(),
        ErrorKind::ApprovalRequired => vec!["<approval>"],
        ErrorKind::Security => vec!["<security>"],
        ErrorKind::Cancelled => vec!["<cancelled>"],
        _ => vec!["<internal>"],
    };
    gil::call(imported!(py, "interpretthis._errors", "build")?, (classes, error.to_string(), details))
}

pub fn raised(py: Python<'_>, error: &Error) -> PyErr {
    if error.kind == ErrorKind::Usage {
        return PyValueError::new_err(error.message.clone());
    }
    exception(py, error).map_or_else(|failure| failure, PyErr::from_value)
}

/// Why a conversion to or from Python's objects ended.
pub enum Halt {
    Blocked(Blocked),
    /// The host's own Python code raised.
    Python(PyErr),
}

impl From<Blocked> for Halt {
    fn from(blocked: Blocked) -> Self {
        Self::Blocked(blocked)
    }
}

impl From<Raise> for Halt {
    fn from(raise: Raise) -> Self {
        Self::Blocked(raise.into())
    }
}

impl From<PyErr> for Halt {
    fn from(error: PyErr) -> Self {
        Self::Python(error)
    }
}

impl Halt {
    /// An ordinary exception from making or reading one of the host's values is a refusal of that value.
    #[cold]
    pub fn refusing(py: Python<'_>, error: PyErr) -> Self {
        if !error.is_instance_of::<PyException>(py) {
            return Self::Python(error);
        }
        let reason = error.value(py).to_string();
        if error.is_instance_of::<PyTypeError>(py) { Blocked::by_type(reason) } else { Blocked::by_value(reason) }
            .into()
    }

    #[cold]
    pub fn within(self, step: impl Display) -> Self {
        if let Self::Blocked(blocked) = self { Self::Blocked(blocked.within(step)) } else { self }
    }

    /// As an exception for the host, unless it is the sandbox that raised. `root` names the whole value.
    pub fn for_host(self, root: impl Display) -> Result<PyErr, Raise> {
        match self {
            Self::Python(error) => Ok(error),
            Self::Blocked(Blocked::Raised(raise)) => Err(raise),
            Self::Blocked(Blocked::Refused(refusal)) if refusal.is_of_type => {
                Ok(PyTypeError::new_err(refusal.message(root)))
            }
            Self::Blocked(Blocked::Refused(refusal)) => Ok(PyValueError::new_err(refusal.message(root))),
        }
    }
}

/// Ends the run, for a reason that the host has noted.
pub fn stop() -> Raise {
    Stop::Host.into()
}
