//! The tools of a run, as the engine needs to know them.

use std::sync::OnceLock;

use interpretthis::engine::{Declaration, Registry, Signature};
use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use crate::gil;

/// The names and kinds of some tools. It can be read without the GIL, and holds no tool, so that Python's collector
/// sees every reference to one.
#[pyclass(frozen, module = "interpretthis._native")]
pub struct ToolTable {
    pub registry: Registry,
    /// Which tools cannot simply be called on the run's thread.
    pub needs_scheduler: Vec<bool>,
    /// The names in each signature, interned, which is how Python matches keywords quickest.
    keywords: Vec<OnceLock<Vec<Py<PyString>>>>,
}

#[pymethods]
impl ToolTable {
    /// Each entry is a name, and whether the tool is parallel, is async, has a timeout and requires approval. They are sorted.
    #[new]
    fn new(entries: Vec<(String, bool, bool, bool, bool)>) -> PyResult<Self> {
        let needs_scheduler = entries.iter().map(|&(_, _, is_async, has_timeout, _)| is_async || has_timeout).collect();
        let keywords = entries.iter().map(|_| OnceLock::new()).collect();
        let declare = |(name, is_parallel, is_async, _, requires_approval)| Declaration {
            name,
            is_parallel,
            is_async,
            requires_approval,
            signature: OnceLock::new(),
        };
        let registry = Registry::new(entries.into_iter().map(declare).collect()).map_err(PyValueError::new_err)?;
        Ok(Self { registry, needs_scheduler, keywords })
    }
}

/// A table, and the `Tool` objects in the same order.
#[derive(FromPyObject)]
pub struct Toolbox(pub Py<ToolTable>, pub Py<PyTuple>);

impl Toolbox {
    pub fn registry(&self) -> &Registry {
        &self.0.get().registry
    }

    pub fn tool<'py>(&self, py: Python<'py>, position: usize) -> PyResult<Bound<'py, PyAny>> {
        self.1.bind(py).get_item(position)
    }

    /// With the names of its parameters as Python's strings.
    pub fn signature(&self, py: Python<'_>, position: usize) -> PyResult<(&Signature, &[Py<PyString>])> {
        let (signature, cell) = (self.inspect(py, position)?, &self.0.get().keywords[position]);
        if let Some(names) = cell.get() {
            return Ok((signature, names));
        }
        let names = signature.names.iter().map(|name| PyString::intern(py, name).unbind()).collect();
        Ok((signature, cell.get_or_init(|| names)))
    }

    fn inspect(&self, py: Python<'_>, position: usize) -> PyResult<&Signature> {
        let cell = &self.registry()[position].signature;
        if let Some(signature) = cell.get() {
            return Ok(signature);
        }
        let (text, names, required, positional_only, positional, takes_more_positional, takes_more_keywords, reserved) =
            gil::call(&self.tool(py, position)?.getattr(intern!(py, "_parameters"))?, ())?.extract()?;
        let signature = Signature {
            text,
            names,
            required,
            positional_only,
            positional,
            takes_more_positional,
            takes_more_keywords,
            reserved,
        };
        Ok(cell.get_or_init(|| signature))
    }
}
