//! Runs Python's tools. Those that go on in the background are handed to the package's `Scheduler`.

use std::cell::RefCell;
use std::sync::Arc;
use std::time::{Duration, Instant};

use interpretthis::engine::{Answer, Call, CallId, Declaration, Outcome, Vm};
use pyo3::exceptions::PyRuntimeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyList, PyString};

use crate::arguments::Arguments;
use crate::host::PythonEmbedder;
use crate::stack::call_host;
use crate::{gil, imported};

pub type PythonOutcome = Outcome<Answer<PythonEmbedder>>;

thread_local! {
    /// The call whose tool is running on this thread. It is not a context variable, since setting one costs about as much
    /// as the rest of a call.
    static RUNNING: RefCell<Option<(CallId, Arc<Declaration>, Arguments)>> = const { RefCell::new(None) };
}

/// The `ToolRequest` of the tool that a run is calling on this very thread, if any.
#[pyfunction]
pub fn running_call(py: Python<'_>) -> PyResult<Option<Bound<'_, PyAny>>> {
    let running = RUNNING.with_borrow(|running| {
        let (id, tool, (positional, keywords)) = running.as_ref()?;
        Some((id.to_string(), tool.name.clone(), (positional.clone_ref(py), keywords.clone_ref(py))))
    });
    running.map(|(id, name, arguments)| new_request(py, &id, &name, &arguments)).transpose()
}

pub fn new_request<'py>(py: Python<'py>, id: &str, name: &str, arguments: &Arguments) -> PyResult<Bound<'py, PyAny>> {
    gil::call(imported!(py, "interpretthis._records", "tool_request")?, (id, name, &arguments.0, &arguments.1))
}

/// The call as the host's code sees it.
pub fn request_of<'py>(py: Python<'py>, call: &Call<PythonEmbedder>) -> PyResult<Bound<'py, PyAny>> {
    new_request(py, &call.id.to_string(), &call.callee.declaration.name, &call.arguments)
}

pub fn answer_of(py: Python<'_>, result: PyResult<Bound<'_, PyAny>>) -> Answer<PythonEmbedder> {
    result.map(Bound::unbind).map_err(|error| error.into_value(py).into_any())
}

impl PythonEmbedder {
    /// Makes the call here and returns its outcome, or else hands it to the scheduler.
    pub fn run_tool(
        &mut self,
        py: Python<'_>,
        vm: &Vm,
        call: &Call<Self>,
        overlaps: bool,
    ) -> PyResult<Option<PythonOutcome>> {
        let (function, (positional, keywords)) = (&call.callee.function, &call.arguments);
        let tool = function.tool.bind(py);
        if overlaps || function.needs_scheduler() {
            let start = self.scheduler(py, vm)?.getattr(intern!(py, "start"))?;
            gil::call(as_call(py)?, (request_of(py, call)?, start, call.ticket, tool, positional, keywords))?;
            return Ok(None);
        }
        let callable = tool.getattr(intern!(py, "_function"))?;
        let arguments = (positional.clone_ref(py), keywords.clone_ref(py));
        let started = Instant::now();
        let result = RUNNING.with(|running| {
            let outer = running.replace(Some((call.id.clone(), call.callee.declaration.clone(), arguments)));
            let result = call_host(py, || gil::call_with(&callable, positional.bind(py), Some(keywords.bind(py))));
            running.replace(outer);
            result
        });
        let duration = *self.returned_at.insert(Instant::now()) - started;
        if let Ok(result) = &result
            && is_awaitable(result)?
        {
            let adopt = self.scheduler(py, vm)?.getattr(intern!(py, "adopt"))?;
            gil::call(as_call(py)?, (request_of(py, call)?, adopt, call.ticket, tool, result))?;
            return Ok(None);
        }
        Ok(Some(Outcome { answer: Some(answer_of(py, result)), duration }))
    }

    /// A call that is not done is cancelled, and has no answer.
    pub fn take_from_scheduler(&self, py: Python<'_>, ticket: u64) -> PyResult<PythonOutcome> {
        let scheduler = self.scheduler.as_ref().ok_or_else(|| PyRuntimeError::new_err("no call was scheduled"))?;
        let withdrawn = gil::call(&scheduler.bind(py).getattr(intern!(py, "withdraw"))?, (ticket,))?;
        let (has_returned, value, seconds): (Option<bool>, Py<PyAny>, f64) = withdrawn.extract()?;
        let answer = has_returned.map(|has_returned| if has_returned { Ok(value) } else { Err(value) });
        Ok(Outcome { answer, duration: Duration::try_from_secs_f64(seconds).unwrap_or_default() })
    }

    pub fn scheduler<'py>(&mut self, py: Python<'py>, vm: &Vm) -> PyResult<Bound<'py, PyAny>> {
        if let Some(scheduler) = &self.scheduler {
            return Ok(scheduler.bind(py).clone());
        }
        let workers = match self.shared.workers.get() {
            Some(workers) => workers,
            None => {
                let workers = gil::call(imported!(py, "interpretthis._workers", "Workers")?, ())?;
                self.shared.workers.get_or_init(|| workers.unbind())
            }
        };
        let arguments =
            (self.session.getattr(py, "mark_done")?, vm.config.max_concurrent_tools, &self.event_loop, workers);
        let scheduler = gil::call(imported!(py, "interpretthis._scheduler", "Scheduler")?, arguments)?;
        self.scheduler = Some(scheduler.clone().unbind());
        Ok(scheduler)
    }
}

/// It calls a function with `current_call()` set, so that the context which the scheduler copies has the call.
fn as_call(py: Python<'_>) -> PyResult<&Bound<'_, PyAny>> {
    imported!(py, "interpretthis._current", "as_call")
}

/// The commonest results are ruled out first, since looking for an attribute that is not there is slow.
pub fn is_awaitable(object: &Bound<'_, PyAny>) -> PyResult<bool> {
    let is_data = object.is_none()
        || object.is_instance_of::<PyInt>()
        || object.is_instance_of::<PyString>()
        || object.is_instance_of::<PyDict>()
        || object.is_instance_of::<PyList>();
    Ok(!is_data && object.get_type().hasattr(intern!(object.py(), "__await__"))?)
}
