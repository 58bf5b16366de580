//! A VM between and around its runs: what the Rust API and the Python bindings have in common.

mod checkpoints;
mod files;
mod pausing;
mod system;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

pub use files::add_files;
pub(crate) use system::fresh_seed;
pub use system::{system_monotonic_ns, system_time_ns};

use crate::config::Config;
use crate::error::{Error, ErrorKind};
use crate::eval::compile::compile;
use crate::host::replay::{Pause, Tape, start_journal, take_tape};
use crate::prelude::*;
use crate::runtime::native::Library;
use crate::stdlib::STANDARD_LIBRARY;

/// What a run used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Usage {
    /// As counted against `max_operations`.
    pub operations: u64,
    /// The most that was in use at a collection or at the end of the run. It may include recent garbage.
    pub peak_memory_bytes: usize,
    /// Wall-clock time, tools included.
    pub duration: Duration,
}

/// What a run leaves behind, whatever its outcome.
#[derive(Default)]
pub struct Transcript {
    pub stdout: String,
    pub stderr: String,
    pub usage: Usage,
    /// Whether it stopped at a call that needs approval.
    pub has_paused: bool,
    /// The tool behind each failure that came from before a pause, by ticket.
    replayed_failures: Vec<(u64, String)>,
}

/// One interpreter's state. It turns panics into errors, and keeps a paused run.
pub struct Session {
    /// Gone after a panic, which may have left it in any state.
    vm: Option<Box<Vm>>,
    config: Config,
    /// While there is one, `vm` is as it was before that run, and must stay so.
    pause: Option<Pause>,
    /// The ids of the calls that have been resumed here.
    resumed: hashbrown::HashSet<String>,
}

impl Session {
    pub fn new(config: Config) -> Self {
        Self::with_library(config, STANDARD_LIBRARY.clone())
    }

    pub fn with_library(config: Config, library: Arc<Library>) -> Self {
        Self::of(Some(Box::new(Vm::new(config.clone(), library, fresh_seed()))), config)
    }

    /// Changes what later scripts can import. It fails while a run is paused.
    pub fn change_library(&mut self, change: impl FnOnce(&Library) -> Result<Library, String>) -> Result<(), Error> {
        self.check_idle()?;
        let vm = self.vm.as_mut().ok_or_else(unusable)?;
        vm.library = Arc::new(change(&vm.library).map_err(|reason| Error::new(ErrorKind::Usage, reason))?);
        Ok(())
    }

    fn of(vm: Option<Box<Vm>>, config: Config) -> Self {
        Self { vm, config, pause: None, resumed: hashbrown::HashSet::new() }
    }

    pub fn fork(&self) -> Result<Self, Error> {
        let vm = Box::new(self.vm.as_ref().ok_or_else(unusable)?.duplicate());
        Ok(Self { vm: Some(vm), config: self.config.clone(), pause: self.pause.clone(), resumed: self.resumed.clone() })
    }

    pub fn config(&self) -> &Config {
        &self.config
    }

    /// Does some work as one run, under `config` or else the session's own. The run starts with no host.
    fn run<T>(&mut self, config: Option<&Config>, work: impl FnOnce(&mut Vm) -> T) -> Result<Ran<T>, Error> {
        let mut vm = self.vm.take().ok_or_else(unusable)?;
        let config = config.unwrap_or(&self.config);
        if vm.config != *config {
            vm.config = config.clone();
        }
        if self.config.random_seed.is_none() {
            // Copies of one interpreter, in forked processes for instance, must not draw the same UUIDs.
            vm.random_state = fresh_seed();
        }
        let started = Instant::now();
        let (vm, ran) = without_panic(move || {
            vm.begin_run(None);
            let outcome = work(&mut vm);
            let peak_memory_bytes = vm.memory.peak.max(vm.heap.bytes);
            let operations = vm.meter.operations();
            let ((_, stdout, stderr), tape) = (vm.end_run(), take_tape(&mut vm));
            let usage = Usage { operations, peak_memory_bytes, duration: started.elapsed() };
            (vm, Ran { outcome, transcript: Transcript { stdout, stderr, usage, ..Transcript::default() }, tape })
        })?;
        self.vm = Some(vm);
        Ok(ran)
    }

    /// Looks at the variables between runs, under the session's limits. What that changes is lost if a run is paused.
    ///
    /// The only error is that the work, or some earlier work, panicked.
    pub fn inspect<T>(&mut self, work: impl FnOnce(&mut Vm) -> T) -> Result<T, Error> {
        if self.pause.is_none() {
            return Ok(self.run(None, work)?.outcome);
        }
        let copy = self.vm.as_ref().map(|vm| Box::new(vm.duplicate()));
        Self::of(copy, self.config.clone()).inspect(work)
    }

    /// As [`inspect`](Self::inspect), for work that may raise.
    pub fn visit<T>(&mut self, work: impl FnOnce(&mut Vm) -> Res<T>) -> Result<T, Error> {
        self.inspect(|vm| work(vm).map_err(|raise| vm.error_of(raise)))?
    }

    /// Whether the last run may have left enough garbage to be worth a call of [`tidy`](Self::tidy).
    pub fn is_untidy(&self) -> bool {
        self.pause.is_none() && self.vm.as_ref().is_some_and(|vm| vm.is_untidy())
    }

    /// Frees what the runs so far have left, which takes time in proportion to the heap. No run may be paused.
    pub fn tidy(&mut self) {
        if let Some(mut vm) = self.vm.take() {
            self.vm = without_panic(|| vm.tidy()).ok().map(|()| vm);
        }
    }

    /// The memory that its objects take, garbage included.
    pub fn heap_bytes(&self) -> usize {
        self.vm.as_ref().map_or(0, |vm| vm.heap.bytes)
    }

    /// The most memory that the latest run took, as [`Vm::most_bytes_taken`] tells it.
    pub fn most_bytes_taken(&self) -> usize {
        self.vm.as_ref().map_or(0, |vm| vm.most_bytes_taken())
    }

    /// Moves all into a new session, and leaves this one refusing work.
    pub(crate) fn take(&mut self) -> Self {
        std::mem::replace(self, Self::of(None, self.config.clone()))
    }

    pub fn stress_collector(&mut self) -> Result<(), Error> {
        self.vm.as_mut().ok_or_else(unusable).map(|vm| vm.stress_collector())
    }
}

/// What [`Session::run`] gives back.
struct Ran<T> {
    outcome: T,
    transcript: Transcript,
    tape: Option<Box<Tape>>,
}

/// Stands for the failure of a run that an exception of the host's has ended.
pub fn cancellation() -> Error {
    Error::new(ErrorKind::Cancelled, "the host ended the run")
}

fn unusable() -> Error {
    Error::new(ErrorKind::Internal, "internal error: this interpreter failed earlier, and cannot be used again")
}

/// Turns a panic into an error of kind [`ErrorKind::Internal`].
pub fn without_panic<T>(work: impl FnOnce() -> T) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref().copied());
        Error::new(ErrorKind::Internal, format!("internal error, please report it: {}", text.unwrap_or("a panic")))
    })
}

/// The error for a source that is not valid Unicode. `source` has replacement characters in place of what is not.
pub fn unencodable_source(source: &str) -> Error {
    let before = source.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
    let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
    let error = Error::new(ErrorKind::Syntax { class: "SyntaxError", column }, "the source has a lone surrogate");
    Error { line: Some(before.split('\n').count()), ..error }
}

/// Compiles and runs a script. The value of its trailing expression is rooted.
pub fn evaluate(vm: &mut Vm, source: &str) -> Result<Value, Error> {
    files::begin_script(vm);
    let code = compile(source, vm.compile_options())?;
    start_journal(vm, source);
    let value = vm.run_script(code).map(|value| vm.rooted(value));
    let outcome = value.and_then(|value| vm.finalize_postponed().map(|()| value)).map_err(|raise| vm.error_of(raise));
    let released = vm.release_output();
    outcome.and_then(|value| released.map(|()| value).map_err(|raise| vm.error_of(raise)))
}

/// The names of the script's variables, sorted.
pub fn script_variables(vm: &Vm) -> Vec<String> {
    let mut names: Vec<String> = vm.variable_names().map(str::to_owned).collect();
    names.sort_unstable();
    names
}
