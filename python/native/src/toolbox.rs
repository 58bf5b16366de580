//! The tools of a run, as the engine needs to know them.

use std::sync::OnceLock;

use interpretthis::engine::{Approval, Callee, Declaration, Manual, Registry, Signature};
use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use crate::{gil, imported};

/// The names and kinds of some tools. It can be read without the GIL, and holds no tool, so that Python's collector
/// sees every reference to one.
#[pyclass(frozen, module = "interpretthis._native")]
pub struct ToolTable {
    pub registry: Registry,
    /// Which tools cannot simply be called on the run's thread.
    needs_scheduler: Vec<bool>,
    /// The names in each signature, interned, which is how Python matches keywords quickest.
    keywords: Vec<OnceLock<Vec<Py<PyString>>>>,
    /// For each named parameter, and then `*args` and `**kwargs`: a bit for each scalar type that needs no check.
    plain_types: Vec<OnceLock<Vec<u8>>>,
}

/// The options of one of the package's `Tool`s.
#[derive(FromPyObject)]
struct Options {
    #[pyo3(attribute("_parallelizable"))]
    is_parallel: bool,
    #[pyo3(attribute("_is_async"))]
    is_async: bool,
    #[pyo3(attribute("_requires_approval"))]
    requires_approval: Requirement,
    #[pyo3(attribute("_timeout"))]
    timeout: Option<Py<PyAny>>,
}

#[derive(FromPyObject)]
enum Requirement {
    Fixed(bool),
    Function(#[expect(dead_code, reason = "the tool holds it")] Py<PyAny>),
}

#[pymethods]
impl ToolTable {
    /// `tools` are sorted by name.
    #[new]
    fn new(tools: Vec<(String, Options)>) -> PyResult<Self> {
        let needs_scheduler = tools.iter().map(|(_, tool)| tool.is_async || tool.timeout.is_some()).collect();
        let keywords = tools.iter().map(|_| OnceLock::new()).collect();
        let plain_types = tools.iter().map(|_| OnceLock::new()).collect();
        let declare = |(name, Options { is_parallel, is_async, requires_approval, .. })| Declaration {
            name,
            is_parallel,
            is_async,
            approval: match requires_approval {
                Requirement::Fixed(false) => Approval::Never,
                Requirement::Fixed(true) => Approval::Always,
                Requirement::Function(_) => Approval::Sometimes,
            },
            signature: OnceLock::new(),
            manual: OnceLock::new(),
        };
        let registry = Registry::new(tools.into_iter().map(declare).collect()).map_err(PyValueError::new_err)?;
        Ok(Self { registry, needs_scheduler, keywords, plain_types })
    }

    fn names(&self) -> Vec<String> {
        self.registry.names()
    }
}

/// A table, and the `Tool` objects in the same order.
#[derive(FromPyObject)]
pub struct Toolbox {
    #[pyo3(item(0))]
    pub table: Py<ToolTable>,
    #[pyo3(item(1))]
    pub tools: Py<PyTuple>,
}

/// One tool of a table, ready to be called.
pub struct Function {
    /// The package's `Tool`.
    pub tool: Py<PyAny>,
    table: Py<ToolTable>,
    position: usize,
}

impl Function {
    pub fn needs_scheduler(&self) -> bool {
        self.table.get().needs_scheduler[self.position]
    }

    pub fn signature(&self) -> &Signature {
        self.table.get().registry[self.position].signature()
    }

    /// See [`ToolTable::plain_types`].
    pub fn plain_types(&self) -> &[u8] {
        self.table.get().plain_types[self.position].get().map_or(&[], Vec::as_slice)
    }

    /// The names in its signature.
    pub fn parameter_names(&self) -> &[Py<PyString>] {
        self.table.get().keywords[self.position].get().map_or(&[], Vec::as_slice)
    }
}

impl Toolbox {
    pub fn registry(&self) -> &Registry {
        &self.table.get().registry
    }

    fn tool<'py>(&self, py: Python<'py>, position: usize) -> PyResult<Bound<'py, PyAny>> {
        self.tools.bind(py).get_item(position)
    }

    pub fn callee(&self, py: Python<'_>, position: usize) -> PyResult<Callee<Function>> {
        self.signature(py, position)?;
        let function = Function { tool: self.tool(py, position)?.unbind(), table: self.table.clone_ref(py), position };
        Ok(Callee { declaration: self.registry()[position].clone(), function })
    }

    pub fn manual(&self, py: Python<'_>, position: usize) -> PyResult<Manual> {
        let manual = gil::call(imported!(py, "interpretthis._stubs", "manual")?, (self.tool(py, position)?,))?;
        let (signature, description, classes) = manual.extract()?;
        Ok(Manual { signature, description, classes })
    }

    /// With the names of its parameters as Python's strings.
    pub fn signature(&self, py: Python<'_>, position: usize) -> PyResult<(&Signature, &[Py<PyString>])> {
        let (signature, cell) = (self.inspect(py, position)?, &self.table.get().keywords[position]);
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
        let summary = gil::call(&self.tool(py, position)?.getattr(intern!(py, "_summary"))?, ())?;
        let signature = Signature {
            text: summary.getattr("text")?.extract()?,
            names: summary.getattr("names")?.extract()?,
            required: summary.getattr("required")?.extract()?,
            positional_only: summary.getattr("positional_only")?.extract()?,
            positional: summary.getattr("positional")?.extract()?,
            takes_more_positional: summary.getattr("takes_more_positional")?.extract()?,
            takes_more_keywords: summary.getattr("takes_more_keywords")?.extract()?,
            reserved: summary.getattr("reserved")?.extract()?,
        };
        let plain_types = summary.getattr("plain_types")?.extract()?;
        self.table.get().plain_types[position].get_or_init(|| plain_types);
        Ok(cell.get_or_init(|| signature))
    }
}
