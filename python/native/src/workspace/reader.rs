//! Reads a directory for the package's own tools, under the workspace's rules.

use std::path::PathBuf;

use interpretthis::engine::{Errno, FileKind, FileResult};
use interpretthis_workspace::DEFAULT_PROTECTED;
use interpretthis_workspace::bindings::{self, Protection};
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;

#[pyclass(frozen, module = "interpretthis._native")]
pub struct Reader(bindings::Reader);

/// Scripts have Linux's numbers, and the host has its own.
fn host_number(py: Python<'_>, errno: Errno) -> PyResult<i32> {
    let name = match errno {
        Errno::NameTooLong => "ENAMETOOLONG",
        Errno::NotEmpty => "ENOTEMPTY",
        Errno::Loop => "ELOOP",
        Errno::Unsupported => "ENOTSUP",
        _ => return Ok(errno as i32),
    };
    py.import("errno")?.getattr(name)?.extract()
}

fn call<T: Send>(py: Python<'_>, path: &str, work: impl FnOnce() -> FileResult<T> + Send) -> PyResult<T> {
    if path.contains('\0') {
        return Err(PyValueError::new_err("embedded null byte"));
    }
    py.detach(work).or_else(|error| {
        let (errno, text) = error.describe();
        Err(PyOSError::new_err((host_number(py, errno)?, text, path.to_owned())))
    })
}

#[pymethods]
impl Reader {
    #[new]
    #[pyo3(signature = (root, protected = None))]
    fn new(root: PathBuf, protected: Option<Vec<String>>) -> PyResult<Self> {
        let protection = protected.map_or_else(|| Protection::new(DEFAULT_PROTECTED), |list| Protection::new(&list));
        let protection = protection.map_err(|error| PyValueError::new_err(error.message))?;
        Ok(Self(bindings::Reader::open(&root, protection)?))
    }

    fn read(&self, py: Python<'_>, path: &str, max_bytes: u64) -> PyResult<Vec<u8>> {
        call(py, path, || self.0.read(path, max_bytes))
    }

    fn list(&self, py: Python<'_>, path: &str, max_entries: u64) -> PyResult<Vec<(String, &'static str)>> {
        let name_of = |kind| match kind {
            FileKind::File => "file",
            FileKind::Directory => "directory",
            FileKind::Symlink => "symlink",
            FileKind::Fifo | FileKind::Special => "other",
        };
        let entries = call(py, path, || self.0.list(path, max_entries))?;
        Ok(entries.into_iter().map(|(name, kind)| (name, name_of(kind))).collect())
    }
}
