//! Calls of Python's tools. Those that go on in the background are handed to the package's `Scheduler`.

use std::time::{Duration, Instant};

use hashbrown::HashMap;
use interpretthis::engine::{Args, Blocked, Ending, Hold, Ledger, PENDING_BYTES, Raise, Res, Value, Vm};
use pyo3::exceptions::{PyException, PyRuntimeError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};

use crate::approval::Decided;
use crate::errors::{Halt, stop};
use crate::host::{PythonHost, Reason};
use crate::inward::Inward;
use crate::outward::Outward;
use crate::toolbox::ToolTable;
use crate::{gil, imported};

/// The arguments that stay positional, and the keywords.
type Arguments = (Py<PyTuple>, Py<PyDict>);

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
pub struct Request<'py> {
    pub ticket: u64,
    pub position: usize,
    pub tool: Bound<'py, PyAny>,
    pub positional: Bound<'py, PyTuple>,
    pub keywords: Bound<'py, PyDict>,
    bytes: usize,
    /// For the guard, if there is one.
    shown: Option<Py<PyAny>>,
    /// Known if the tool is not to run.
    outcome: Option<Outcome>,
}

impl PythonHost {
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

    pub fn rehearse(&mut self, py: Python<'_>, vm: &mut Vm, name: &str, args: Args<'_>) -> Res<Vec<String>> {
        let request = self.check(py, vm, name, args)?;
        let names = self.toolbox.registry()[request.position].signature.get().map(|signature| &signature.names[..]);
        let by_name = names.unwrap_or_default().get(request.positional.len()..args.positional.len());
        Ok(by_name.unwrap_or_default().to_vec())
    }

    pub fn start(&mut self, py: Python<'_>, vm: &mut Vm, name: &str, args: Args<'_>) -> Res<u64> {
        let mut request = self.admit(py, vm, name, args)?;
        let hold = vm.hold(request.bytes + PENDING_BYTES)?;
        let is_parallel = self.toolbox.registry()[request.position].is_parallel;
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

    /// Checks, binds and converts the arguments.
    fn check<'py>(&mut self, py: Python<'py>, vm: &mut Vm, name: &str, args: Args<'_>) -> Res<Request<'py>> {
        if self.signal.is_cancelled() || self.reason.is_some() {
            return Err(stop());
        }
        let position = self.toolbox.registry().position(name).ok_or_else(stop)?;
        let mut label = String::new();
        self.bind(py, vm, position, args, &mut label).map_err(|halt| match halt {
            Halt::Blocked(blocked) => blocked.raise(format_args!("{name}() argument {label}")),
            Halt::Python(error) => self.abort(error),
        })
    }

    /// Enters a call in the ledger, and finds out whether the tool is to run.
    fn admit<'py>(&mut self, py: Python<'py>, vm: &mut Vm, name: &str, args: Args<'_>) -> Res<Request<'py>> {
        let decided = self.decided.take();
        let mut request = self.check(py, vm, name, args)?;
        let must_ask = decided.is_none() && self.toolbox.registry()[request.position].requires_approval;
        let id = decided.map(|Decided { id, arguments: (positional, keywords), decision }| {
            (request.positional, request.keywords) = (positional.into_bound(py), keywords.into_bound(py));
            request.outcome = decision.map(|(returns, it)| (if returns { Ok(it) } else { Err(it) }, Duration::ZERO));
            id
        });
        let arguments = (request.positional.clone().unbind(), request.keywords.clone().unbind());
        request.ticket = self.calls.ledger.open(vm, request.position, arguments, request.bytes)?;
        if must_ask || self.hooks.guard.is_some() {
            let shown = self.shown(&request, id).map_err(|error| self.abort(error))?;
            if must_ask {
                request.outcome = self.ask_approver(vm, request.ticket, &shown)?;
            }
            request.shown = Some(shown.unbind());
        }
        Ok(request)
    }

    /// On a refusal, `label` names the argument.
    fn bind<'py>(
        &self,
        py: Python<'py>,
        vm: &mut Vm,
        position: usize,
        args: Args<'_>,
        label: &mut String,
    ) -> Result<Request<'py>, Halt> {
        let (signature, names) = self.toolbox.signature(py, position)?;
        signature.check(vm, &self.toolbox.registry()[position].name, args)?;
        // Records show positional arguments under this name, and a keyword must not hide them from an approver.
        if args.keywords.iter().any(|&(name, _)| vm.str(name) == "*") {
            label.push('*');
            return Err(Blocked::by_type("this is not a name for an argument".to_owned()).into());
        }
        let mut outward = Outward::new(py, vm, &self.signal);
        let (mut positional, keywords) = (Vec::new(), PyDict::new(py));
        let kept = signature.kept_positional(args.positional.len());
        for (index, &value) in args.positional.iter().enumerate() {
            let name = signature.names[..signature.positional].get(index);
            let value = outward.convert(vm, value);
            let value = value.inspect_err(|_| *label = name.cloned().unwrap_or_else(|| (index + 1).to_string()))?;
            if index < kept { positional.push(value) } else { keywords.set_item(&names[index], value)? }
        }
        for &(name, value) in args.keywords {
            let value = outward.convert(vm, value).inspect_err(|_| *label = vm.str(name).to_owned())?;
            match signature.names.iter().position(|known| known == vm.str(name)) {
                Some(index) => keywords.set_item(&names[index], value)?,
                None => keywords.set_item(outward.convert(vm, name.into())?, value)?,
            }
        }
        let (tool, positional) = (self.toolbox.tool(py, position)?, PyTuple::new(py, positional)?);
        Ok(Request {
            ticket: 0,
            position,
            tool,
            positional,
            keywords,
            bytes: outward.size(),
            shown: None,
            outcome: None,
        })
    }

    /// Makes the call here and returns its outcome, or else hands it to the scheduler.
    fn launch(&mut self, vm: &Vm, request: &mut Request<'_>, in_background: bool) -> PyResult<Option<Outcome>> {
        if request.outcome.is_some() {
            return Ok(request.outcome.take());
        }
        let Request { ticket, tool, positional, keywords, .. } = &*request;
        let py = tool.py();
        if in_background || self.toolbox.0.get().needs_scheduler[request.position] {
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

    /// Brings the outcome of a call into the script.
    fn deliver(
        &mut self,
        py: Python<'_>,
        vm: &mut Vm,
        ticket: u64,
        shown: Option<Py<PyAny>>,
        (result, duration): Outcome,
    ) -> Res {
        let result = match (result, shown) {
            (Ok(result), Some(shown)) => {
                self.calls.ledger.close(ticket, duration, Ending::Returned);
                self.guard(vm, ticket, shown.bind(py), result)?
            }
            (result, _) => result,
        };
        let error = match result {
            Ok(result) => {
                self.calls.ledger.close(ticket, duration, Ending::Returned);
                let halt = match Inward::default().convert(vm, result.bind(py)) {
                    Ok(value) => return Ok(value),
                    Err(halt) => halt,
                };
                let name = &self.toolbox.registry()[self.calls.ledger.tool(ticket).ok_or_else(stop)?].name;
                halt.for_host(format_args!("{name}(...)"))?.into_value(py).into_any()
            }
            Err(error) => error,
        };
        let error = error.into_bound(py);
        if !error.is_instance_of::<PyException>() {
            return Err(self.end_run(&error, ticket, duration));
        }
        self.calls.ledger.fail(vm, ticket, duration, error.clone().unbind())?;
        Err(match exception_parts(vm, &error) {
            Ok((class, arguments)) => vm.tool_exception(&class, &arguments, ticket),
            Err(Halt::Python(error)) => self.abort(error),
            Err(Halt::Blocked(blocked)) => blocked.raise("the tool's exception"),
        })
    }

    /// For what a tool raises that is not an `Exception`, and that a script therefore cannot catch.
    fn end_run(&mut self, error: &Bound<'_, PyAny>, ticket: u64, duration: Duration) -> Raise {
        let py = error.py();
        let verdict =
            imported!(py, "interpretthis._errors", "verdict").and_then(|verdict| gil::call(verdict, (error,)));
        match verdict.and_then(|verdict| verdict.extract()) {
            Ok((true, value)) => {
                self.calls.ledger.close(ticket, duration, Ending::Returned);
                self.reason.get_or_insert(Reason::Finished(value));
            }
            Ok((false, _)) => self.signal.cancel(),
            Err(error) => return self.abort(error),
        }
        stop()
    }
}

pub fn is_awaitable(object: &Bound<'_, PyAny>) -> PyResult<bool> {
    use pyo3::types::{PyInt, PyList};
    let is_data = object.is_none()
        || object.is_instance_of::<PyInt>()
        || object.is_instance_of::<PyString>()
        || object.is_instance_of::<PyDict>()
        || object.is_instance_of::<PyList>();
    Ok(!is_data && object.get_type().hasattr(intern!(object.py(), "__await__"))?)
}

/// The nearest built-in class of a tool's exception, and arguments that give it the same text.
fn exception_parts(vm: &mut Vm, error: &Bound<'_, PyAny>) -> Result<(String, Vec<Value>), Halt> {
    let parts = gil::call(imported!(error.py(), "interpretthis._errors", "as_builtin")?, (error,))?;
    let (class, arguments): (String, Bound<'_, PyAny>) = parts.extract()?;
    let arguments = Inward::default().convert(vm, &arguments)?;
    Ok((class, vm.heap.sequence(arguments).unwrap_or_default().to_vec()))
}

/// The calls of a run that has ended. They become Python's objects only if the host asks for them.
#[pyclass(frozen, module = "interpretthis._native")]
pub struct CallLog(pub Ledger<Arguments, Py<PyAny>>, pub Py<ToolTable>);

/// A name, the arguments, seconds, whether the call returned (None if it was cancelled), and its exception.
type Entry<'a> = (&'a str, Option<&'a Arguments>, f64, Option<bool>, Option<&'a Py<PyAny>>);

#[pymethods]
impl CallLog {
    fn entries(&self) -> Vec<Entry<'_>> {
        let entries = self.0.records.iter().map(|record| {
            let (has_returned, error) = match &record.ending {
                Ending::Unfinished => (None, None),
                Ending::Returned => (Some(true), None),
                Ending::Failed(error) => (Some(false), error.as_ref()),
            };
            let name = &*self.1.get().registry[record.tool].name;
            (name, record.arguments.as_ref(), record.duration.as_secs_f64(), has_returned, error)
        });
        entries.collect()
    }

    /// An exception's traceback leads to the frame that called `execute`, and so back to the result.
    fn __traverse__(&self, visit: pyo3::PyVisit<'_>) -> Result<(), pyo3::PyTraverseError> {
        for record in &self.0.records {
            if let Some((positional, keywords)) = &record.arguments {
                visit.call(positional)?;
                visit.call(keywords)?;
            }
            if let Ending::Failed(Some(error)) = &record.ending {
                visit.call(error)?;
            }
        }
        Ok(())
    }
}
