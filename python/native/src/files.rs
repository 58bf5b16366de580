//! Files in memory, on their way in and out.

use interpretthis::engine::{self, Vm};
use interpretthis::{Error, ErrorKind};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};

/// Each path with its content, or None for a directory.
pub type Entries<'py> = Vec<(String, Option<Bound<'py, PyBytes>>)>;

/// The outer error is the caller's mistake, and the inner one a limit.
pub fn add(vm: &mut Vm, entries: &Entries<'_>) -> PyResult<Result<(), Error>> {
    let borrowed = entries.iter().map(|(path, content)| (&**path, content.as_ref().map(|content| content.as_bytes())));
    match engine::add_files(vm, &borrowed.collect::<Vec<_>>()) {
        Err(error) if error.kind == ErrorKind::Usage => Err(PyValueError::new_err(error.message)),
        outcome => Ok(outcome),
    }
}

/// What a run has made or changed, and the id of the transaction that it has submitted.
pub type Settled<'py> = (Bound<'py, PyDict>, Option<String>);

pub fn settled(py: Python<'_>, settlement: engine::files::Settlement) -> PyResult<Settled<'_>> {
    let files = PyDict::new(py);
    settlement.files.iter().try_for_each(|(path, content)| files.set_item(path, PyBytes::new(py, content)))?;
    Ok((files, settlement.transaction))
}
