//! The record of a run's tool calls, as `ExecutionResult.tool_calls` reads it.

use interpretthis::engine::{Ending, Ledger};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::arguments::Arguments;

/// The calls of a run that has ended. They become Python's objects only if the host asks for them.
#[pyclass(frozen, module = "interpretthis._native")]
pub struct CallLog {
    pub ledger: Ledger<Arguments, Py<PyAny>>,
}

/// An id, a name, the arguments, seconds, whether the call returned (None if it was cancelled), and its exception.
type Entry<'a, 'py> = (String, Bound<'py, PyString>, Option<&'a Arguments>, f64, Option<bool>, Option<&'a Py<PyAny>>);

#[pymethods]
impl CallLog {
    /// Entries are made one at a time, so that they are not all in memory beside the host's records.
    fn __getitem__<'py>(&self, py: Python<'py>, index: usize) -> PyResult<Entry<'_, 'py>> {
        let record = self.ledger.records.get(index).ok_or_else(|| PyIndexError::new_err(index))?;
        let (has_returned, error) = match &record.ending {
            Ending::Unfinished => (None, None),
            Ending::Returned => (Some(true), None),
            Ending::Failed(error) => (Some(false), error.as_ref()),
        };
        let name = PyString::intern(py, &record.tool.name);
        Ok((record.id.to_string(), name, record.arguments.as_ref(), record.duration.as_secs_f64(), has_returned, error))
    }

    fn __len__(&self) -> usize {
        self.ledger.records.len()
    }

    /// An exception's traceback leads to the frame that called `execute`, and so back to the result.
    fn __traverse__(&self, visit: pyo3::PyVisit<'_>) -> Result<(), pyo3::PyTraverseError> {
        for record in &self.ledger.records {
            if let Some((positional, keywords)) = &record.arguments {
                visit.call(positional)?;
                visit.call(keywords)?;
            }
            if let Ending::Failed(Some(error)) = &record.ending {
                visit.call(error)?;
            }
        }
        Ok(())
    }
}
