//! One interpreter, as the package's `Interpreter` drives it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use interpretthis::Error;
use interpretthis::engine::{self, Signal, Transcript, Value, Vm};
use pyo3::exceptions::{PyRuntimeError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyString};

use crate::calls::CallLog;
use crate::errors::{self, Halt};
use crate::gil;
use crate::host::{PythonHost, Reason, Surroundings, hosted};
use crate::inward::Inward;
use crate::outward::Outward;
use crate::settings::Settings;
use crate::toolbox::Toolbox;

/// The compiler does not poll the host, and takes about a millisecond over this many bytes.
const LONG_SOURCE: usize = 8 << 10;

#[pyclass(frozen, module = "interpretthis._native")]
pub struct Session {
    /// Only the holder of the claim locks it, so it is never waited for.
    engine: Mutex<engine::Session>,
    is_claimed: AtomicBool,
    signal: Arc<Signal>,
}

/// The right to use the engine, given up when it is dropped.
struct Claim<'a>(&'a Session);

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.0.release();
    }
}

/// Standard output and error, the value, the error, whether a tool finished the run, the calls, and the usage.
type Report<'py> =
    (String, String, Option<Py<PyAny>>, Option<Bound<'py, PyAny>>, bool, Option<CallLog>, (u64, usize, f64));

impl Session {
    fn claim_here(&self) -> PyResult<Claim<'_>> {
        self.claim().map(|()| Claim(self))
    }

    fn engine(&self, _claim: &Claim<'_>) -> std::sync::MutexGuard<'_, engine::Session> {
        self.engine.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Does some work between runs, under the interpreter's limits.
    fn visit<T>(&self, py: Python<'_>, work: impl FnOnce(&mut Vm) -> PyResult<T>) -> PyResult<T> {
        let claim = self.claim_here()?;
        let outcome = self.engine(&claim).run(None, work);
        outcome.map_err(|error| errors::raised(py, &error))?.0
    }
}

#[pymethods]
impl Session {
    #[new]
    fn new(settings: &Settings) -> Self {
        let engine = Mutex::new(engine::Session::new(settings.0.clone()));
        Self { engine, is_claimed: AtomicBool::new(false), signal: Arc::default() }
    }

    /// Reserves the interpreter for a run. From here on, `cancel` stops that run.
    fn claim(&self) -> PyResult<()> {
        if self.is_claimed.swap(true, Ordering::Acquire) {
            return Err(PyRuntimeError::new_err(
                "this interpreter is already running a script; wait for that run to end, or use another interpreter",
            ));
        }
        self.signal.reset();
        Ok(())
    }

    /// Gives up a claim that no run will use.
    fn release(&self) {
        self.is_claimed.store(false, Ordering::Release);
    }

    fn cancel(&self) {
        self.signal.cancel();
    }

    fn mark_done(&self, ticket: u64) {
        self.signal.mark_done(ticket);
    }

    /// If `is_claimed`, the caller has made the claim, and the run gives it up.
    fn execute<'py>(
        this: &Bound<'py, Self>,
        code: &Bound<'py, PyString>,
        variables: Option<&Bound<'py, PyDict>>,
        settings: Option<&Settings>,
        surroundings: Surroundings,
        is_claimed: bool,
    ) -> PyResult<Report<'py>> {
        let (py, session) = (this.py(), this.get());
        let claim = if is_claimed { Claim(session) } else { session.claim_here()? };
        let host = Box::new(PythonHost::new(this.clone().into_any().unbind(), session.signal.clone(), surroundings));
        let config = settings.map(|settings| &settings.0);
        let ran = session.engine(&claim).run(config, |vm| run(vm, host, code, variables));
        drop(claim);
        match ran {
            Ok(((host, outcome), transcript)) => report(py, *host, outcome?, transcript),
            Err(panic) => {
                Ok((String::new(), String::new(), None, Some(errors::exception(py, &panic)?), false, None, (0, 0, 0.0)))
            }
        }
    }

    fn get_variable(&self, py: Python<'_>, name: &str) -> PyResult<Option<Py<PyAny>>> {
        self.visit(py, |vm| {
            let Some(value) = vm.variable(name) else { return Ok(None) };
            match Outward::new(py, vm, &self.signal).convert(vm, value) {
                Ok(object) => Ok(Some(object.unbind())),
                Err(halt) => Err(halt.for_host(name).unwrap_or_else(|raise| errors::raised(py, &vm.error_of(raise)))),
            }
        })
    }

    fn state_keys(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        self.visit(py, |vm| Ok(vm.script_variables()))
    }

    fn accounted_bytes(&self, py: Python<'_>) -> PyResult<usize> {
        self.visit(py, |vm| Ok(vm.accounted_bytes()))
    }

    fn export_state<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let claim = self.claim_here()?;
        let state = py.detach(|| self.engine(&claim).export_state());
        Ok(PyBytes::new(py, &state.map_err(|error| errors::raised(py, &error))?))
    }

    fn import_state(&self, py: Python<'_>, state: &[u8]) -> PyResult<()> {
        let claim = self.claim_here()?;
        py.detach(|| self.engine(&claim).import_state(state)).map_err(|error| errors::raised(py, &error))
    }

    fn stress_collector(&self, py: Python<'_>) -> PyResult<()> {
        self.engine(&self.claim_here()?).stress_collector().map_err(|error| errors::raised(py, &error))
    }

    /// The kind, message, line and column of each problem.
    fn validate(
        &self,
        py: Python<'_>,
        code: &Bound<'_, PyString>,
        variables: Vec<String>,
        toolbox: Toolbox,
    ) -> PyResult<Vec<(String, String, usize, usize)>> {
        let registry = toolbox.registry();
        (0..toolbox.1.bind(py).len()).try_for_each(|position| toolbox.signature(py, position).map(drop))?;
        let (claim, source) = (self.claim_here()?, code.to_str()?);
        let problems = py.detach(|| self.engine(&claim).visit(|vm| Ok(vm.validate(source, registry, &variables))));
        let problems = problems.map_err(|error| errors::raised(py, &error))?.into_iter();
        Ok(problems
            .map(|each| (format!("{:?}", each.kind).to_lowercase(), each.message, each.line, each.column))
            .collect())
    }
}

/// How a script ended. The outer error is the caller's mistake, which `execute` raises.
type Outcome = PyResult<Result<Py<PyAny>, Error>>;

fn run<'py>(
    vm: &mut Vm,
    host: Box<PythonHost>,
    code: &Bound<'py, PyString>,
    variables: Option<&Bound<'py, PyDict>>,
) -> (Box<PythonHost>, Outcome) {
    let py = code.py();
    match variables.map_or(Ok(Ok(())), |variables| set_variables(vm, variables)) {
        Ok(Ok(())) => {}
        Ok(Err(error)) => return (host, Ok(Err(error))),
        Err(mistake) => return (host, Err(mistake)),
    }
    let signal = host.signal.clone();
    let mut host = Some(host);
    let outcome = match code.to_str() {
        Ok(source) => hosted(vm, &mut host, |vm| {
            if source.len() > LONG_SOURCE {
                gil::release();
            }
            vm.evaluate(source)
        }),
        Err(_) => Err(engine::unencodable_source(&code.to_string_lossy())),
    };
    let outcome = match outcome {
        Ok(value) => final_value(py, vm, &mut host, &signal, value),
        Err(error) => Ok(Err(error)),
    };
    let mut host = host.expect("the engine gives the host back");
    host.cancel_all(py);
    (host, outcome)
}

/// Sets all of them or none.
fn set_variables(vm: &mut Vm, variables: &Bound<'_, PyDict>) -> PyResult<Result<(), Error>> {
    let scope = vm.scope();
    let mut inward = Inward::default();
    let mut converted = Vec::with_capacity(variables.len());
    for (name, object) in variables {
        let Ok(name) = name.extract::<String>() else {
            return Err(PyTypeError::new_err(format!("the name of a variable must be a string, not {}", name.repr()?)));
        };
        match inward.convert(vm, &object).map_err(|halt| halt.for_host(&name)) {
            Ok(value) => converted.push((name, value)),
            Err(Ok(mistake)) => return Err(mistake),
            Err(Err(raise)) => return Ok(Err(vm.error_of(raise))),
        }
    }
    converted.into_iter().for_each(|(name, value)| vm.set_variable(&name, value));
    vm.release(scope);
    Ok(Ok(()))
}

/// The value of the trailing expression, or its repr if it is of a type that cannot leave the sandbox.
fn final_value(
    py: Python<'_>,
    vm: &mut Vm,
    host: &mut Option<Box<PythonHost>>,
    signal: &Arc<Signal>,
    value: Value,
) -> Outcome {
    let blocked = match Outward::new(py, vm, signal).convert(vm, value) {
        Ok(object) => return Ok(Ok(object.unbind())),
        Err(Halt::Python(error)) => return Err(error),
        Err(Halt::Blocked(blocked)) => blocked,
    };
    let text = hosted(vm, host, |vm| vm.stand_in_for(value, blocked));
    Ok(text.map(|text| PyString::new(py, &text).into_any().unbind()))
}

fn report<'py>(
    py: Python<'py>,
    mut host: PythonHost,
    outcome: Result<Py<PyAny>, Error>,
    Transcript { stdout, stderr, usage }: Transcript,
) -> PyResult<Report<'py>> {
    let ledger = std::mem::take(&mut host.calls.ledger);
    let (value, error, is_finished) = match (host.reason.take(), outcome) {
        (Some(Reason::Raised(error)), _) => return Err(error),
        (Some(Reason::Finished(value)), _) => (Some(value), None, true),
        (None, Ok(value)) => (Some(value), None, false),
        (None, Err(mut error)) => {
            let cause = ledger.blame(&mut error, host.toolbox.registry());
            let exception = errors::exception(py, &error)?;
            if let Some(cause) = cause {
                exception.setattr("__cause__", cause)?;
            }
            (None, Some(exception), false)
        }
    };
    let calls = (!ledger.records.is_empty()).then(|| CallLog(ledger, host.toolbox.0.clone_ref(py)));
    let usage = (usage.operations, usage.peak_memory_bytes, usage.duration.as_secs_f64());
    Ok((stdout, stderr, value, error, is_finished, calls, usage))
}
