//! What a run that Python started has around it: the GIL, signals, the clock and the callback for output.

use std::any::Any;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use interpretthis::engine::{Dispatcher, Raise, Res, Signal, Vm, Woken, install_host, remove_host};
use pyo3::prelude::*;

use crate::errors::stop;
use crate::gil::{self, ReacquireOnDrop};
use crate::handles::Handles;
use crate::hooks::Hooks;
use crate::imported;
use crate::stack::{self, Origin};
use crate::toolbox::Toolbox;

/// How long a run keeps the GIL, at its start and after each time it has needed it. One that an
/// event loop is waiting for lets go at once.
const GIL_SLICE: Duration = Duration::from_millis(1);

/// How often the main thread runs Python's signal handlers. It may have to wait for the GIL each time.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(30);

/// What `execute` was given, besides the script and its variables.
#[derive(FromPyObject)]
pub struct Surroundings {
    #[pyo3(item(0))]
    toolbox: Toolbox,
    /// Returns nanoseconds since 1970.
    #[pyo3(item(1))]
    clock: Option<Py<PyAny>>,
    /// Takes each piece of standard output.
    #[pyo3(item(2))]
    on_output: Option<Py<PyAny>>,
    /// The event loop for coroutine tools, if it is the caller's.
    #[pyo3(item(3))]
    event_loop: Option<Py<PyAny>>,
    #[pyo3(item(4))]
    hooks: Hooks,
}

/// What an interpreter shares with its runs and conversions.
#[derive(Default)]
pub struct Shared {
    pub signal: Signal,
    pub handles: Handles,
    /// The dict of the host's converters, if it has any.
    pub converters: Option<Py<PyAny>>,
    /// The package's `Workers`, made with the first scheduler.
    pub workers: OnceLock<Py<PyAny>>,
}

pub type PythonHost = Dispatcher<PythonEmbedder>;

pub struct PythonEmbedder {
    _gil: ReacquireOnDrop,
    pub toolbox: Toolbox,
    pub event_loop: Option<Py<PyAny>>,
    /// The `Session`, to which the scheduler reports.
    pub session: Py<PyAny>,
    pub shared: Arc<Shared>,
    /// The package's `Scheduler`, made for the first call that goes on in the background.
    pub scheduler: Option<Py<PyAny>>,
    pub hooks: Hooks,
    /// An exception that `execute` must raise, such as KeyboardInterrupt.
    pub raised: Option<PyErr>,
    stack: Origin,
    clock: Option<Py<PyAny>>,
    on_output: Option<Py<PyAny>>,
    /// Under a custom clock: its highest reading, plus the time waited since. So timers end even if it stands still.
    pub monotonic_ns: i64,
    /// When to let go of the GIL. It is found out at the first poll, to spare short runs a look at the clock.
    held_until: Option<Instant>,
    signals_due: Option<Instant>,
    /// When a tool has just returned, which spares the poll that follows a look at the clock.
    pub returned_at: Option<Instant>,
    is_main_thread: Option<bool>,
}

pub fn new_host(session: Py<PyAny>, shared: Arc<Shared>, surroundings: Surroundings) -> Box<PythonHost> {
    let Surroundings { toolbox, clock, on_output, event_loop, hooks } = surroundings;
    Box::new(Dispatcher::new(PythonEmbedder {
        _gil: ReacquireOnDrop,
        toolbox,
        event_loop,
        session,
        shared,
        scheduler: None,
        hooks,
        raised: None,
        stack: Origin::here(),
        clock,
        on_output,
        monotonic_ns: 0,
        held_until: None,
        signals_due: None,
        returned_at: None,
        is_main_thread: None,
    }))
}

/// A host with no tools, so that script code that a conversion runs can be stopped, and lets other threads run.
pub fn stand_in_host(py: Python<'_>, shared: Arc<Shared>) -> PyResult<Box<PythonHost>> {
    let toolbox = imported!(py, "interpretthis._tool", "NO_TOOLS")?.extract()?;
    let (clock, on_output, event_loop, hooks) = Default::default();
    Ok(new_host(py.None(), shared, Surroundings { toolbox, clock, on_output, event_loop, hooks }))
}

impl PythonEmbedder {
    /// Takes the GIL back if the run has let go of it. Python code must then run within the room of what this returns.
    pub fn take_gil(&mut self) -> Origin {
        if gil::is_released() {
            gil::reacquire();
            self.held_until = None;
        }
        self.stack
    }

    fn with_python<T>(&mut self, work: impl FnOnce(&mut Self, Python<'_>) -> T) -> T {
        self.take_gil().with_room(|| Python::attach(|py| work(self, py)))
    }

    /// Does work for the dispatcher, which has taken the GIL. An exception ends the run.
    #[inline]
    pub fn attempt<T>(&mut self, work: impl FnOnce(&mut Self, Python<'_>) -> PyResult<T>) -> Res<T> {
        gil::held(|py| work(self, py)).map_err(|error| self.abort(error))
    }

    /// Ends the run, so that `execute` raises `error`.
    pub fn abort(&mut self, error: PyErr) -> Raise {
        self.raised.get_or_insert(error);
        stop()
    }

    /// Only the main thread handles signals.
    fn handles_signals(&mut self) -> Res<bool> {
        if let Some(known) = self.is_main_thread {
            return Ok(known);
        }
        let answer = self
            .with_python(|_, py| gil::call(imported!(py, "interpretthis._threads", "is_main_thread")?, ())?.extract());
        let answer = answer.map_err(|error| self.abort(error))?;
        Ok(*self.is_main_thread.insert(answer))
    }

    fn check_signals(&mut self) -> Res<()> {
        self.with_python(|host, py| py.check_signals().map_err(|error| host.abort(error)))
    }

    /// Blocks, without the GIL, until one of `tickets` is done or `timeout` has passed.
    pub fn block(&mut self, tickets: &[u64], timeout: Option<Duration>) -> Res<Option<u64>> {
        let now = Instant::now();
        let deadline = timeout.and_then(|timeout| now.checked_add(timeout));
        let mut woken = self.shared.signal.wait(tickets, Some(now));
        while woken == Woken::TimedOut && deadline.is_none_or(|deadline| Instant::now() < deadline) {
            let next_look = self.handles_signals()?.then(|| Instant::now() + SIGNAL_INTERVAL);
            let until = [deadline, next_look].into_iter().flatten().min();
            let wait = |signal: &Signal| {
                stack::prepare_to_wait();
                signal.wait(tickets, until)
            };
            // It needs no room on the stack, and must not keep an ample one for as long as it waits.
            self.take_gil();
            woken = Python::attach(|py| py.detach(|| wait(&self.shared.signal)));
            self.held_until = None;
            self.check_signals()?;
        }
        match woken {
            Woken::Done(ticket) => Ok(Some(ticket)),
            Woken::Cancelled => Err(stop()),
            Woken::TimedOut => {
                let waited = timeout.unwrap_or_default().as_nanos();
                self.monotonic_ns = self.monotonic_ns.saturating_add(waited.try_into().unwrap_or(i64::MAX));
                Ok(None)
            }
        }
    }

    /// Runs Python's signal handlers now and then, and lets other threads have the GIL.
    pub fn share_the_process(&mut self) -> Res<()> {
        let now = self.returned_at.take().unwrap_or_else(Instant::now);
        if now >= *self.signals_due.get_or_insert_with(|| now + SIGNAL_INTERVAL) && self.handles_signals()? {
            self.check_signals()?;
            self.signals_due = Some(Instant::now() + SIGNAL_INTERVAL);
            gil::release();
        } else if self.event_loop.is_some() || now >= *self.held_until.get_or_insert_with(|| now + GIL_SLICE) {
            gil::release();
        }
        Ok(())
    }

    pub fn pass_on_output(&mut self, text: &str) -> Res<()> {
        if self.on_output.is_none() {
            return Ok(());
        }
        self.with_python(|host, py| {
            let outcome = host.on_output.as_ref().map(|callback| gil::call(callback.bind(py), (text,))).transpose();
            outcome.map(drop).map_err(|error| host.abort(error))
        })?;
        self.share_the_process()
    }

    pub fn has_custom_clock(&self) -> bool {
        self.clock.is_some()
    }

    /// None without a custom clock.
    pub fn read_clock(&mut self) -> Res<Option<i128>> {
        if self.clock.is_none() {
            return Ok(None);
        }
        self.with_python(|host, py| {
            let reading = host.clock.as_ref().map(|clock| gil::call(clock.bind(py), ())?.extract()).transpose();
            reading.map_err(|error| host.abort(error))
        })
    }
}

/// Lends a host to the engine, which may then release the GIL until the work is done.
pub fn hosted<T>(vm: &mut Vm, host: &mut Option<Box<PythonHost>>, work: impl FnOnce(&mut Vm) -> T) -> T {
    if let Some(host) = host.take() {
        install_host(vm, host);
    }
    let outcome = gil::resuming(|| work(vm));
    *host = remove_host(vm).and_then(|host| (host as Box<dyn Any>).downcast().ok());
    outcome
}
