//! Calls of Python's tools. Those that go on in the background are handed to the package's `Scheduler`.

use std::time::{Duration, Instant};

use hashbrown::HashMap;
use interpretthis::engine::{Args, Ending, Hold, Ledger, PENDING_BYTES, Res, Vm, call_id};
use pyo3::exceptions::{PyException, PyRuntimeError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyList, PyString};

use crate::approval::Decided;
use crate::arguments::{Arguments, BoundCall};
use crate::host::PythonHost;
use crate::{gil, imported};

/// The result or the exception of a call, and how long it took.
pub type Outcome = (Result<Py<PyAny>, Py<PyAny>>, Duration);

#[derive(Default)]
pub struct Calls {
    pub ledger: Ledger<Arguments, Py<PyAny>>,
    scheduler: Option<Py<PyAny>>,
    pending: HashMap<u64, Pending>,
}

/// A call whose ticket has not been used up.
struct Pending {
    /// Known at once for a call that ran on this thread. The scheduler has the others.
    outcome: Option<Outcome>,
    /// For the guard, if there is one.
    shown: Option<Py<PyAny>>,
    _arguments: Hold,
}

/// A call that has been admitted.
struct Request<'py> {
    ticket: u64,
    call: BoundCall<'py>,
    /// For the guard, if there is one.
    shown: Option<Py<PyAny>>,
    /// Known if the tool is not to run.
    outcome: Option<Outcome>,
}

impl PythonHost {
    /// This, `start`, `finish` and `cancel` are the methods of `Host` for tools, once they hold the GIL.
    pub fn call(&mut self, py: Python<'_>, vm: &mut Vm, name: &str, args: Args<'_>) -> Res {
        let mut request = self.admit(py, vm, name, args)?;
        let outcome = match self.launch(vm, &mut request, false).map_err(|error| self.abort(error))? {
            Some(outcome) => outcome,
            None => self.wait_for_scheduler(py, vm, request.ticket)?,
        };
        self.deliver(py, vm, request.ticket, request.shown, outcome)
    }

    /// The outcome of what the scheduler has just been given.
    pub fn wait_for_scheduler(&mut self, py: Python<'_>, vm: &mut Vm, ticket: u64) -> Res<Outcome> {
        self.calls.pending.insert(ticket, Pending { outcome: None, shown: None, _arguments: vm.hold(0)? });
        while self.wait(&[ticket], vm.time_left())?.is_none() {
            vm.poll()?;
        }
        self.collect(py, ticket)
    }

    pub fn start(&mut self, py: Python<'_>, vm: &mut Vm, name: &str, args: Args<'_>) -> Res<u64> {
        let mut request = self.admit(py, vm, name, args)?;
        let hold = vm.hold(request.call.bytes + PENDING_BYTES)?;
        let is_parallel = self.toolbox.registry()[request.call.position].is_parallel;
        let outcome = self.launch(vm, &mut request, is_parallel).map_err(|error| self.abort(error))?;
        match outcome {
            Some((Err(ref error), _)) if !error.bind(py).is_instance_of::<PyException>() => {
                return Err(self.end_run(error.bind(py), request.ticket, Duration::ZERO));
            }
            Some(_) => self.signal.mark_done(request.ticket),
            None => {}
        }
        self.calls.pending.insert(request.ticket, Pending { outcome, shown: request.shown, _arguments: hold });
        Ok(request.ticket)
    }

    pub fn finish(&mut self, py: Python<'_>, vm: &mut Vm, ticket: u64) -> Res {
        let shown = self.calls.pending.get_mut(&ticket).and_then(|pending| pending.shown.take());
        let outcome = self.collect(py, ticket)?;
        self.deliver(py, vm, ticket, shown, outcome)
    }

    fn collect(&mut self, py: Python<'_>, ticket: u64) -> Res<Outcome> {
        let unfinished = || PyRuntimeError::new_err("a tool call was collected before it was done");
        let outcome = self.withdraw(py, ticket).and_then(|outcome| outcome.ok_or_else(unfinished));
        outcome.map_err(|error| self.abort(error))
    }

    pub fn cancel(&mut self, py: Python<'_>, ticket: u64) {
        match self.withdraw(py, ticket) {
            Ok(Some((Ok(_), duration))) => self.calls.ledger.close(ticket, duration, Ending::Returned),
            Ok(Some((Err(error), duration))) => self.calls.ledger.close(ticket, duration, Ending::Failed(Some(error))),
            Ok(None) => {}
            Err(error) => drop(self.abort(error)),
        }
    }

    /// Cancels what is left at the end of a run, latest first so that no queued call starts in another's place.
    pub fn cancel_all(&mut self, py: Python<'_>) {
        let mut tickets: Vec<u64> = self.calls.pending.keys().copied().collect();
        tickets.sort_unstable();
        tickets.into_iter().rev().for_each(|ticket| self.cancel(py, ticket));
    }

    /// Uses up a ticket. A call that is not done is cancelled, and has no outcome.
    fn withdraw(&mut self, py: Python<'_>, ticket: u64) -> PyResult<Option<Outcome>> {
        let outcome = match (self.calls.pending.remove(&ticket), &self.calls.scheduler) {
            (Some(Pending { outcome: None, .. }), Some(scheduler)) => {
                let answer = gil::call(&scheduler.bind(py).getattr(intern!(py, "withdraw"))?, (ticket,))?;
                let (has_returned, value, seconds): (Option<bool>, Py<PyAny>, f64) = answer.extract()?;
                let duration = Duration::try_from_secs_f64(seconds).unwrap_or_default();
                self.calls.ledger.close(ticket, duration, Ending::Unfinished);
                has_returned.map(|has_returned| (if has_returned { Ok(value) } else { Err(value) }, duration))
            }
            (pending, _) => pending.and_then(|pending| pending.outcome),
        };
        self.signal.forget(ticket);
        Ok(outcome)
    }

    /// Enters a call in the ledger, and finds out whether the tool is to run.
    fn admit<'py>(&mut self, py: Python<'py>, vm: &mut Vm, name: &str, args: Args<'_>) -> Res<Request<'py>> {
        let decided = self.decided.take();
        let mut call = self.bind(py, vm, name, args)?;
        let must_ask = decided.is_none() && self.toolbox.registry()[call.position].requires_approval;
        let mut outcome = None;
        // After a pause, the tool gets the very arguments that were shown.
        let id = decided.map(|Decided { id, arguments: (positional, keywords), decision }| {
            (call.positional, call.keywords) = (positional.into_bound(py), keywords.into_bound(py));
            outcome = decision.map(|(returns, it)| (if returns { Ok(it) } else { Err(it) }, Duration::ZERO));
            id
        });
        let arguments = (call.positional.clone().unbind(), call.keywords.clone().unbind());
        let ticket = self.calls.ledger.open(vm, call.position, arguments, call.bytes)?;
        if !must_ask && self.hooks.guard.is_none() {
            return Ok(Request { ticket, call, shown: None, outcome });
        }
        let shown = self.shown(&call, id.unwrap_or_else(|| call_id(ticket))).map_err(|error| self.abort(error))?;
        if must_ask {
            outcome = self.ask_approver(vm, ticket, &shown)?;
        }
        Ok(Request { ticket, call, shown: Some(shown.unbind()), outcome })
    }

    /// Makes the call here and returns its outcome, or else hands it to the scheduler.
    fn launch(&mut self, vm: &Vm, request: &mut Request<'_>, in_background: bool) -> PyResult<Option<Outcome>> {
        if request.outcome.is_some() {
            return Ok(request.outcome.take());
        }
        let Request { ticket, call: BoundCall { position, positional, keywords, .. }, .. } = &*request;
        let py = positional.py();
        let tool = self.toolbox.tool(py, *position)?;
        if in_background || self.toolbox.table.get().needs_scheduler[*position] {
            gil::call(&self.scheduler(py, vm)?.getattr(intern!(py, "start"))?, (ticket, tool, positional, keywords))?;
            return Ok(None);
        }
        let started = Instant::now();
        let result = gil::call_with(&tool.getattr(intern!(py, "_function"))?, positional, Some(keywords));
        if let Ok(result) = &result
            && is_awaitable(result)?
        {
            gil::call(&self.scheduler(py, vm)?.getattr(intern!(py, "adopt"))?, (ticket, tool, result))?;
            return Ok(None);
        }
        Ok(Some((result.map(Bound::unbind).map_err(|error| error.into_value(py).into_any()), started.elapsed())))
    }

    pub fn scheduler<'py>(&mut self, py: Python<'py>, vm: &Vm) -> PyResult<Bound<'py, PyAny>> {
        if let Some(scheduler) = &self.calls.scheduler {
            return Ok(scheduler.bind(py).clone());
        }
        let arguments = (self.session.getattr(py, "mark_done")?, vm.limits.max_concurrent_tools, &self.event_loop);
        let scheduler = gil::call(imported!(py, "interpretthis._scheduler", "Scheduler")?, arguments)?;
        self.calls.scheduler = Some(scheduler.clone().unbind());
        Ok(scheduler)
    }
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
