//! One run of a script: its variables going in, and its report coming out.

use std::sync::Arc;

use interpretthis::engine::{self, Transcript, Value, Vm, handle};
use interpretthis::{Error, ErrorKind};
use pyo3::exceptions::{PyRuntimeError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::call_log::CallLog;
use crate::errors::{self, Halt};
use crate::files::{self, Entries, Settled};
use crate::gil;
use crate::host::{PythonHost, Shared, hosted};
use crate::inward::Inward;
use crate::outward::Outward;
use crate::pause::pending_call;
use crate::recycler::Recycling;

/// The compiler does not poll the host, and takes about a millisecond over this many bytes.
const LONG_SOURCE: usize = 8 << 10;

/// Standard output and error, the value, the error, whether a tool finished the run, the calls, the usage, and what
/// became of the files.
pub type Report<'py> = (
    String,
    String,
    Option<Py<PyAny>>,
    Option<Bound<'py, PyAny>>,
    bool,
    Option<CallLog>,
    (u64, usize, f64),
    Option<Settled<'py>>,
);

/// How a script ended. The outer error is the caller's mistake, which `execute` raises.
pub type Outcome = PyResult<Result<Py<PyAny>, Error>>;

/// If `shows_value`, the value is the repr of the script's.
pub fn run<'py>(
    vm: &mut Vm,
    host: Box<PythonHost>,
    code: &Bound<'py, PyString>,
    (variables, files): (Option<&Bound<'py, PyDict>>, Option<&Entries<'py>>),
    shows_value: bool,
) -> (Box<PythonHost>, Outcome) {
    let py = code.py();
    let shared = host.embedder.shared.clone();
    let prepared = match files.map_or(Ok(Ok(())), |files| files::add(vm, files)) {
        Ok(Ok(())) if let Some(variables) = variables => set_variables(vm, &shared, variables),
        added => added,
    };
    match prepared {
        Ok(Ok(())) => {}
        Ok(Err(error)) => return (host, Ok(Err(error))),
        Err(mistake) => return (host, Err(mistake)),
    }
    let mut host = Some(host);
    let outcome = match code.to_str() {
        Ok(source) => hosted(vm, &mut host, |vm| {
            if source.len() > LONG_SOURCE || vm.has_workspace() {
                gil::release();
            }
            let _recycling = Recycling::start();
            engine::evaluate(vm, source)
        }),
        Err(_) => Err(engine::unencodable_source(&code.to_string_lossy())),
    };
    let outcome = match outcome {
        Ok(value) if shows_value && !value.is_none() && !is_only_handles(vm, value) => {
            let text = hosted(vm, &mut host, |vm| vm.repr(value).map_err(|raise| vm.error_of(raise)));
            Ok(text.map(|text| PyString::new(py, &vm.heap.without_surrogates(text.to_string())).into_any().unbind()))
        }
        Ok(value) => final_value(py, vm, &mut host, &shared, value),
        Err(error) => Ok(Err(error)),
    };
    let mut host = host.expect("the engine gives the host back");
    host.cancel_all();
    (host, outcome)
}

/// Whether it is a handle, or a list or tuple of them. The host has more use for those objects than for a repr.
fn is_only_handles(vm: &Vm, value: Value) -> bool {
    let items = vm.heap.sequence(value).unwrap_or(std::slice::from_ref(&value));
    !items.is_empty() && items.iter().all(|&item| vm.heap.object::<handle::Handle>(item).is_some())
}

/// Sets all of them or none.
fn set_variables(vm: &mut Vm, shared: &Shared, variables: &Bound<'_, PyDict>) -> PyResult<Result<(), Error>> {
    let scope = vm.scope();
    let mut inward = Inward::new(shared);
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

/// The value of the trailing expression, with the repr of each part whose type cannot leave the sandbox.
fn final_value(
    py: Python<'_>,
    vm: &mut Vm,
    host: &mut Option<Box<PythonHost>>,
    shared: &Arc<Shared>,
    value: Value,
) -> Outcome {
    match Outward::taking_reprs(py, vm, shared, host).convert(vm, value) {
        Ok(object) => Ok(Ok(object.unbind())),
        Err(Halt::Python(error)) => Err(error),
        Err(Halt::Blocked(blocked)) => Ok(Err(vm.error_of(blocked.raise("the script's value")))),
    }
}

/// `ran` fails if the run could not start or be resumed, or if it panicked.
pub fn conclude<'py>(
    py: Python<'py>,
    engine: &mut engine::Session,
    code: &Bound<'py, PyString>,
    ran: Result<((Box<PythonHost>, Outcome), Transcript), Error>,
) -> PyResult<Report<'py>> {
    match ran {
        Ok(((host, outcome), transcript)) => match outcome {
            Ok(outcome) => report(py, engine, code, *host, outcome, transcript),
            Err(mistake) => {
                let failure = engine::cancellation();
                py.detach(|| engine.settle_files("", &mut Transcript::default(), Some(&failure)));
                Err(mistake)
            }
        },
        Err(panic) if panic.kind == ErrorKind::Internal => Ok((
            String::new(),
            String::new(),
            None,
            Some(errors::exception(py, &panic)?),
            false,
            None,
            (0, 0, 0.0),
            None,
        )),
        Err(error) if error.kind == ErrorKind::Usage => Err(PyRuntimeError::new_err(error.message)),
        Err(error) => Err(errors::raised(py, &error)),
    }
}

fn report<'py>(
    py: Python<'py>,
    engine: &mut engine::Session,
    code: &Bound<'py, PyString>,
    mut host: PythonHost,
    outcome: Result<Py<PyAny>, Error>,
    mut transcript: Transcript,
) -> PyResult<Report<'py>> {
    let (mut outcome, mut finish, mut settled) = (engine.verdict(&transcript, outcome), host.take_finish(), None);
    if engine.has_file_system() {
        let (code, failure) = (code.to_string_lossy(), outcome.as_ref().err().filter(|_| finish.is_none()));
        let (settlement, denial) = py.detach(|| engine.settle_files(&code, &mut transcript, failure));
        settled = Some(files::settled(py, settlement)?);
        if let Some(denial) = denial {
            (outcome, finish) = (Err(denial), None);
        }
    }
    let Transcript { stdout, stderr, usage, has_paused, .. } = transcript;
    if let Some(error) = host.embedder.raised.take() {
        return Err(error);
    }
    let (value, error, is_finished) = match (finish, outcome) {
        (Some(value), _) => (Some(value), None, true),
        (None, Ok(value)) => (Some(value), None, false),
        (None, Err(mut error)) => {
            let cause = host.blame(&mut error);
            let exception = errors::exception(py, &error)?;
            if let Some(cause) = cause {
                exception.setattr("__cause__", cause)?;
            }
            if has_paused {
                exception
                    .setattr("pending", pending_call(py, engine, &host.embedder.shared, &host.embedder.toolbox)?)?;
            }
            (None, Some(exception), false)
        }
    };
    let ledger = std::mem::take(&mut host.ledger);
    let calls = (!ledger.records.is_empty()).then_some(CallLog { ledger });
    let usage = (usage.operations, usage.peak_memory_bytes, usage.duration.as_secs_f64());
    Ok((stdout, stderr, value, error, is_finished, calls, usage, settled))
}
