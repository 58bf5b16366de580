//! The call at which a run is paused, as Python's objects.

use std::sync::Arc;

use interpretthis::engine::{self, Decided, Pause, PendingArguments, Slot, Verdict, Vm};
use pyo3::exceptions::{PyPermissionError, PyRuntimeError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::arguments::{Arguments, copy_argument};
use crate::calls::new_request;
use crate::errors;
use crate::host::{PythonHost, Shared};
use crate::outward::Outward;
use crate::toolbox::{Function, Toolbox};

/// What `resume` was told: nothing for an approval, or else whether the call returns, and its result or exception.
pub type Decision = Option<(bool, Py<PyAny>)>;

/// The arguments of a pending call. With its tool's `function`, they are converted to the annotations.
fn pending_arguments(
    py: Python<'_>,
    engine: &engine::Session,
    shared: &Arc<Shared>,
    pause: &Pause,
    function: Option<&Function>,
) -> PyResult<Arguments> {
    let converted = engine.arguments_of(pause, |vm, PendingArguments { unnamed, named }| {
        let (mut outward, keywords) = (Outward::new(py, vm, shared), PyDict::new(py));
        let mut convert = |vm: &mut Vm, slot, value| {
            let converted = match function {
                Some(function) => copy_argument(py, vm, &mut outward, function, slot, value),
                None => outward.convert(vm, value),
            };
            let converted = converted.map_err(|halt| halt.for_host("the pending call"));
            converted.map_err(|error| error.unwrap_or_else(|raise| errors::raised(py, &vm.error_of(raise))))
        };
        let positional =
            unnamed.into_iter().enumerate().map(|(index, value)| convert(vm, Slot::Position(index), value));
        let positional = PyTuple::new(py, positional.collect::<PyResult<Vec<_>>>()?)?;
        for (name, value) in named {
            let keyword = vm.new_str_id(&name).map_err(|raise| errors::raised(py, &vm.error_of(raise)))?;
            let slot = function.map_or(Slot::Keyword(keyword), |it| Slot::of_keyword(vm, it.signature(), keyword));
            keywords.set_item(name, convert(vm, slot, value)?)?;
        }
        Ok((positional.unbind(), keywords.unbind()))
    });
    converted.map_err(|error| errors::raised(py, &error))?
}

/// The arguments in their plain forms if they do not fit the annotations, and then also what is wrong with them.
fn arguments_or_plain(
    py: Python<'_>,
    engine: &engine::Session,
    shared: &Arc<Shared>,
    pause: &Pause,
    function: Option<&Function>,
) -> PyResult<(Arguments, Option<String>)> {
    match pending_arguments(py, engine, shared, pause, function) {
        Err(error) if function.is_some() && error.is_instance_of::<PyTypeError>(py) => {
            Ok((pending_arguments(py, engine, shared, pause, None)?, Some(error.value(py).to_string())))
        }
        arguments => Ok((arguments?, None)),
    }
}

fn function_of(py: Python<'_>, toolbox: &Toolbox, pause: &Pause) -> PyResult<Option<Function>> {
    let callee = toolbox.registry().position(pause.tool()).map(|position| toolbox.callee(py, position));
    Ok(callee.transpose()?.map(|callee| callee.function))
}

/// The `ToolRequest` at which a run is paused. Its arguments are plain if its tool is not here, or no longer takes them.
pub fn pending_call<'py>(
    py: Python<'py>,
    engine: &engine::Session,
    shared: &Arc<Shared>,
    toolbox: &Toolbox,
) -> PyResult<Option<Bound<'py, PyAny>>> {
    let Some(pause) = engine.pause() else { return Ok(None) };
    let (arguments, _) = arguments_or_plain(py, engine, shared, pause, function_of(py, toolbox, pause)?.as_ref())?;
    new_request(py, &pause.id, pause.tool(), &arguments).map(Some)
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
    let (shared, function) = (&host.embedder.shared, function_of(py, &host.embedder.toolbox, pause)?);
    let (arguments, mismatch) = arguments_or_plain(py, engine, shared, pause, function.as_ref())?;
    if let Some(function) = &function {
        let names: Vec<String> = arguments.1.bind(py).keys().extract()?;
        let fit = pause.check_fit(function.signature(), arguments.0.bind(py).len(), names.iter().map(String::as_str));
        let fit = fit.and_then(|()| mismatch.map_or(Ok(()), |mismatch| pause.check_mismatch(&mismatch)));
        fit.map_err(|error| errors::raised(py, &error))?;
    }
    let verdict = match decision {
        None => Verdict::Run,
        Some((true, result)) => Verdict::Answer(Ok(result)),
        Some((false, error)) if error.bind(py).is_exact_instance_of::<PyPermissionError>() => Verdict::Refuse(error),
        Some((false, error)) => Verdict::Answer(Err(error)),
    };
    host.decided = Some(Decided { id: pause.id.clone(), arguments, verdict });
    Ok(pause)
}
