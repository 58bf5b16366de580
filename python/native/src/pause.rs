//! The call at which a run is paused, as Python's objects.

use std::sync::Arc;

use interpretthis::engine::{self, Decided, Pause, PendingArguments, Verdict};
use pyo3::exceptions::{PyPermissionError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::arguments::Arguments;
use crate::calls::new_request;
use crate::errors;
use crate::host::{PythonHost, Shared};
use crate::outward::Outward;

/// What `resume` was told: nothing for an approval, or else whether the call returns, and its result or exception.
pub type Decision = Option<(bool, Py<PyAny>)>;

/// The arguments of a pending call, as the tool gets them.
fn pending_arguments(
    py: Python<'_>,
    engine: &engine::Session,
    shared: &Arc<Shared>,
    pause: &Pause,
) -> PyResult<Arguments> {
    let converted = engine.arguments_of(pause, |vm, PendingArguments { unnamed, named }| {
        let (mut outward, keywords) = (Outward::new(py, vm, shared), PyDict::new(py));
        let mut convert = |value| {
            let converted = outward.convert(vm, value).map_err(|halt| halt.for_host("the pending call"));
            converted.map_err(|error| error.unwrap_or_else(|raise| errors::raised(py, &vm.error_of(raise))))
        };
        let positional = PyTuple::new(py, unnamed.into_iter().map(&mut convert).collect::<PyResult<Vec<_>>>()?)?;
        named.into_iter().try_for_each(|(name, value)| keywords.set_item(name, convert(value)?))?;
        Ok((positional.unbind(), keywords.unbind()))
    });
    converted.map_err(|error| errors::raised(py, &error))?
}

/// The `ToolRequest` at which a run is paused.
pub fn pending_call<'py>(
    py: Python<'py>,
    engine: &engine::Session,
    shared: &Arc<Shared>,
) -> PyResult<Option<Bound<'py, PyAny>>> {
    let Some(pause) = engine.pause() else { return Ok(None) };
    new_request(py, &pause.id, pause.tool(), &pending_arguments(py, engine, shared, pause)?).map(Some)
}

/// Checks that the call with this id can be resumed, and tells the host what becomes of it.
pub fn decide<'a>(
    py: Python<'_>,
    engine: &'a engine::Session,
    host: &mut PythonHost,
    call_id: &str,
    decision: Decision,
) -> PyResult<&'a Pause> {
    let pause = engine.pause_at(call_id).map_err(|error| match engine.pause() {
        Some(_) => PyValueError::new_err(error.message),
        None => PyRuntimeError::new_err(error.message),
    })?;
    let (positional, keywords) = pending_arguments(py, engine, &host.embedder.shared, pause)?;
    if let Some(position) = host.embedder.toolbox.registry().position(pause.tool()) {
        let (signature, _) = host.embedder.toolbox.signature(py, position)?;
        let names: Vec<String> = keywords.bind(py).keys().extract()?;
        let fit = pause.check_fit(signature, positional.bind(py).len(), names.iter().map(String::as_str));
        fit.map_err(|error| errors::raised(py, &error))?;
    }
    let verdict = match decision {
        None => Verdict::Run,
        Some((true, result)) => Verdict::Answer(Ok(result)),
        Some((false, error)) if error.bind(py).is_exact_instance_of::<PyPermissionError>() => Verdict::Refuse(error),
        Some((false, error)) => Verdict::Answer(Err(error)),
    };
    host.decided = Some(Decided { id: pause.id.clone(), arguments: (positional, keywords), verdict });
    Ok(pause)
}
