//! The engine's way out, for a run that Python started.

use std::any::Any;
use std::sync::Arc;
use std::time::{Duration, Instant};

use interpretthis::engine::{
    Args, Host, Raise, Res, Signal, Stream, ToolKind, Vm, Woken, system_monotonic_ns, system_time_ns,
};
use pyo3::prelude::*;

use crate::approval::{Decided, Hooks};
use crate::calls::Calls;
use crate::errors::stop;
use crate::gil::{self, ReacquireOnDrop};
use crate::imported;
use crate::stack::Origin;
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

/// Why the host ended a run, other than by cancelling it.
pub enum Reason {
    /// A tool raised `Finish` with this value.
    Finished(Py<PyAny>),
    /// An exception that `execute` must raise, such as KeyboardInterrupt.
    Raised(PyErr),
}

pub struct PythonHost {
    _gil: ReacquireOnDrop,
    pub toolbox: Toolbox,
    pub event_loop: Option<Py<PyAny>>,
    /// The `Session`, to which the scheduler reports.
    pub session: Py<PyAny>,
    pub signal: Arc<Signal>,
    pub calls: Calls,
    pub hooks: Hooks,
    /// In a resumed run, what becomes of the first call.
    pub decided: Option<Decided>,
    pub reason: Option<Reason>,
    stack: Origin,
    clock: Option<Py<PyAny>>,
    on_output: Option<Py<PyAny>>,
    /// Under a custom clock: its highest reading, plus the time waited since. So timers end even if it stands still.
    monotonic_ns: i64,
    /// When the GIL was taken. It is found out at the first poll, to spare short runs a look at the clock.
    held_since: Option<Instant>,
    signals_checked: Option<Instant>,
    is_main_thread: Option<bool>,
}

impl PythonHost {
    pub fn new(session: Py<PyAny>, signal: Arc<Signal>, surroundings: Surroundings) -> Self {
        let Surroundings { toolbox, clock, on_output, event_loop, hooks } = surroundings;
        Self {
            _gil: ReacquireOnDrop,
            toolbox,
            event_loop,
            session,
            signal,
            calls: Calls::default(),
            hooks,
            decided: None,
            reason: None,
            stack: Origin::here(),
            clock,
            on_output,
            monotonic_ns: 0,
            held_since: None,
            signals_checked: None,
            is_main_thread: None,
        }
    }

    /// A host with no tools, so that script code that a conversion runs can be stopped, and lets other threads run.
    pub fn stand_in(py: Python<'_>, signal: Arc<Signal>) -> PyResult<Self> {
        let toolbox = imported!(py, "interpretthis._tool", "NO_TOOLS")?.extract()?;
        let (clock, on_output, event_loop, hooks) = Default::default();
        Ok(Self::new(py.None(), signal, Surroundings { toolbox, clock, on_output, event_loop, hooks }))
    }

    fn with_python<T>(&mut self, work: impl FnOnce(&mut Self, Python<'_>) -> T) -> T {
        if gil::is_released() {
            gil::reacquire();
            self.held_since = None;
        }
        self.stack.with_room(|| Python::attach(|py| work(self, py)))
    }

    /// Ends the run, so that `execute` raises `error`.
    pub fn abort(&mut self, error: PyErr) -> Raise {
        self.reason.get_or_insert(Reason::Raised(error));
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
    pub fn wait(&mut self, tickets: &[u64], timeout: Option<Duration>) -> Res<Option<u64>> {
        let now = Instant::now();
        let deadline = timeout.and_then(|timeout| now.checked_add(timeout));
        let mut woken = self.signal.wait(tickets, Some(now));
        while woken == Woken::TimedOut && deadline.is_none_or(|deadline| Instant::now() < deadline) {
            let next_look = self.handles_signals()?.then(|| Instant::now() + SIGNAL_INTERVAL);
            let until = [deadline, next_look].into_iter().flatten().min();
            woken = self.with_python(|host, py| py.detach(|| host.signal.wait(tickets, until)));
            self.held_since = None;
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

    fn read_clock(&mut self) -> Res<Option<i128>> {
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
    vm.swap_host(host.take().map(|host| host as _));
    let outcome = gil::resuming(|| work(vm));
    *host = vm.swap_host(None).and_then(|host| (host as Box<dyn Any>).downcast().ok());
    outcome
}

impl Host for PythonHost {
    fn tool_kind(&self, name: &str) -> Option<ToolKind> {
        self.toolbox.registry().kind(name)
    }

    fn tool_names(&self) -> Vec<String> {
        self.toolbox.registry().names()
    }

    fn may_pause(&self) -> bool {
        self.hooks.approver.is_none() && self.toolbox.registry().any_requires_approval()
    }

    fn must_pause(&self, name: &str) -> bool {
        self.hooks.approver.is_none() && self.toolbox.registry().requires_approval(name)
    }

    fn rehearse_call(&mut self, vm: &mut Vm, name: &str, args: Args<'_>) -> Res<Vec<String>> {
        self.with_python(|host, py| host.rehearse(py, vm, name, args))
    }

    fn call_tool(&mut self, vm: &mut Vm, name: &str, args: Args<'_>) -> Res {
        self.with_python(|host, py| host.call(py, vm, name, args))
    }

    fn start_tool(&mut self, vm: &mut Vm, name: &str, args: Args<'_>) -> Res<u64> {
        self.with_python(|host, py| host.start(py, vm, name, args))
    }

    fn wait_tools(&mut self, tickets: &[u64], timeout: Option<Duration>) -> Res<Option<u64>> {
        self.wait(tickets, timeout)
    }

    fn finish_tool(&mut self, vm: &mut Vm, ticket: u64) -> Res {
        self.with_python(|host, py| host.finish(py, vm, ticket))
    }

    fn cancel_tool(&mut self, ticket: u64) {
        self.with_python(|host, py| host.cancel(py, ticket));
    }

    fn poll(&mut self) -> Res<()> {
        if self.signal.is_cancelled() || self.reason.is_some() {
            return Err(stop());
        }
        let now = Instant::now();
        if now - *self.signals_checked.get_or_insert(now) >= SIGNAL_INTERVAL && self.handles_signals()? {
            self.check_signals()?;
            self.signals_checked = Some(Instant::now());
            gil::release();
        } else if self.event_loop.is_some() || now - *self.held_since.get_or_insert(now) >= GIL_SLICE {
            gil::release();
        }
        Ok(())
    }

    fn output(&mut self, stream: Stream, text: &str) -> Res<()> {
        if stream != Stream::Stdout || self.on_output.is_none() {
            return Ok(());
        }
        self.with_python(|host, py| {
            let outcome = host.on_output.as_ref().map(|callback| gil::call(callback.bind(py), (text,))).transpose();
            outcome.map(drop).map_err(|error| host.abort(error))
        })?;
        self.poll()
    }

    fn now_ns(&mut self) -> Res<i128> {
        Ok(self.read_clock()?.unwrap_or_else(system_time_ns))
    }

    fn monotonic_ns(&mut self) -> Res<i64> {
        let Some(reading) = self.read_clock()? else { return Ok(system_monotonic_ns()) };
        self.monotonic_ns = self.monotonic_ns.max(reading.clamp(0, i128::from(i64::MAX / 2)) as i64);
        Ok(self.monotonic_ns)
    }

    fn sleep(&mut self, duration: Duration) -> Res<()> {
        self.wait(&[], Some(duration)).map(drop)
    }
}
