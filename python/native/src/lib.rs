//! The Python bindings: `interpretthis._native`. The package around it gives the public names and signatures.

#![deny(unsafe_code)]

#[allow(unsafe_code)]
mod allocator;
mod arguments;
mod call_log;
mod calls;
mod embedder;
mod errors;
mod files;
#[allow(unsafe_code)]
mod gil;
mod handles;
mod hooks;
mod host;
mod inward;
mod mounts;
mod outline;
mod outward;
mod pause;
#[allow(unsafe_code)]
mod recycler;
mod run;
mod session;
mod settings;
mod sizes;
mod stack;
mod toolbox;
mod workspace;

use pyo3::prelude::*;

// Every class is frozen and `Sync`. `inward` says how the host's own containers are read without a GIL.
#[pymodule(gil_used = false)]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    allocator::configure();
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("STATE_FORMAT_VERSION", interpretthis::STATE_FORMAT_VERSION)?;
    module.add("SETTINGS", settings::table(module.py())?)?;
    module.add("AGENT_PRESET", settings::agent_preset(module.py())?)?;
    module
        .add("SHARED_CLASSES", pyo3::types::PyFrozenSet::new(module.py(), interpretthis::engine::shared_classes())?)?;
    module.add_function(wrap_pyfunction!(stack::start_small_thread, module)?)?;
    workspace::register(module)?;
    module.add_class::<call_log::CallLog>()?;
    module.add_function(wrap_pyfunction!(calls::running_call, module)?)?;
    module.add_class::<handles::Exposed>()?;
    module.add_class::<mounts::Bundle>()?;
    module.add_class::<mounts::Library>()?;
    module.add_class::<outline::Outline>()?;
    module.add_class::<session::Session>()?;
    module.add_class::<settings::Settings>()?;
    module.add_class::<toolbox::ToolTable>()
}

/// A name from a Python module, imported on first use.
macro_rules! imported {
    ($py:expr, $module:literal, $name:literal) => {{
        static CELL: pyo3::sync::PyOnceLock<Py<PyAny>> = pyo3::sync::PyOnceLock::new();
        CELL.get_or_try_init($py, || $crate::gil::import($py, $module, $name)).map(|found| found.bind($py))
    }};
}
pub(crate) use imported;
