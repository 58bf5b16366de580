//! The host's objects on which scripts have handles.
//!
//! The engine may free a handle without the GIL, so a handle holds no Python object. The interpreter keeps each object
//! here, where Python's collector sees it, until no handle and no journal refers to it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use hashbrown::HashMap;
use interpretthis::engine::handle::{Exposure, Member};
use interpretthis::engine::{Callee, new_ticket};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};

use crate::toolbox::{Function, Toolbox};

/// What `expose` returns.
#[pyclass(frozen, module = "interpretthis._native")]
pub struct Exposed {
    #[pyo3(get)]
    pub object: Py<PyAny>,
    class_name: String,
    /// In the order of `toolbox`.
    members: Vec<(String, Member)>,
    toolbox: Toolbox,
    has_own_truth: bool,
}

#[pymethods]
impl Exposed {
    /// Each of `members` is a name, and None for an attribute or else whether the method is async.
    #[new]
    fn new(
        object: Py<PyAny>,
        class_name: String,
        members: Vec<(String, Option<bool>)>,
        toolbox: Toolbox,
        has_own_truth: bool,
    ) -> Self {
        let kind = |is_async: Option<bool>| is_async.map_or(Member::Attribute, |is_async| Member::Method { is_async });
        let members = members.into_iter().map(|(name, is_async)| (name, kind(is_async))).collect();
        Self { object, class_name, members, toolbox, has_own_truth }
    }

    fn __repr__(&self) -> String {
        let names: String = self.members.iter().map(|(name, _)| format!(", '{name}'")).collect();
        format!("expose(<{}>{names})", self.class_name)
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.object)?;
        visit.call(&self.toolbox.tools)
    }
}

impl Exposed {
    pub fn member(&self, py: Python<'_>, name: &str) -> PyResult<Callee<Function>> {
        let position = self.members.iter().position(|(known, _)| known == name);
        self.toolbox.callee(py, position.ok_or_else(lost)?)
    }
}

#[derive(Default)]
pub struct Handles(Mutex<Table>);

#[derive(Default)]
struct Table {
    by_id: HashMap<u64, (Weak<Exposure>, Py<Exposed>)>,
    /// How many were left by the last pruning.
    survivors: usize,
}

fn lost() -> PyErr {
    PyRuntimeError::new_err("a handle has outlived its object")
}

impl Handles {
    /// No Python code may run while it is held.
    fn table(&self) -> MutexGuard<'_, Table> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// What a new handle on the object is to hold.
    pub fn add(&self, exposed: &Bound<'_, Exposed>) -> Arc<Exposure> {
        let Exposed { object, class_name, members, has_own_truth, .. } = exposed.get();
        let exposure = Arc::new(Exposure {
            id: new_ticket(),
            identity: object.as_ptr() as usize,
            class_name: class_name.clone(),
            members: members.clone(),
            has_own_truth: *has_own_truth,
        });
        let mut table = self.table();
        table.by_id.insert(exposure.id, (Arc::downgrade(&exposure), exposed.clone().unbind()));
        let has_doubled = table.by_id.len() > 2 * table.survivors;
        drop(table);
        if has_doubled {
            self.prune();
        }
        exposure
    }

    pub fn find<'py>(&self, py: Python<'py>, exposure: &Exposure) -> PyResult<Bound<'py, Exposed>> {
        self.table().by_id.get(&exposure.id).map(|(_, exposed)| exposed.bind(py).clone()).ok_or_else(lost)
    }

    pub fn is_empty(&self) -> bool {
        self.table().by_id.is_empty()
    }

    /// Lets go of the objects that nothing refers to any more.
    pub fn prune(&self) {
        let mut table = self.table();
        let dead: Vec<_> = table.by_id.extract_if(|_, (exposure, _)| exposure.strong_count() == 0).collect();
        table.survivors = table.by_id.len();
        drop(table);
        drop(dead);
    }

    pub fn copy(&self, py: Python<'_>) -> Self {
        let table = self.table();
        let entries =
            table.by_id.iter().map(|(&id, (exposure, exposed))| (id, (exposure.clone(), exposed.clone_ref(py))));
        Self(Mutex::new(Table { by_id: entries.collect(), survivors: table.survivors }))
    }

    pub fn traverse(&self, visit: &PyVisit<'_>) -> Result<(), PyTraverseError> {
        let Ok(table) = self.0.try_lock() else { return Ok(()) };
        table.by_id.values().try_for_each(|(_, exposed)| visit.call(exposed))
    }

    pub fn clear(&self) {
        let table = std::mem::take(&mut *self.table());
        drop(table);
    }
}
