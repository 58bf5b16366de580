//! A VM between and around its runs: what the Rust API and the Python bindings have in common.

use std::hash::{BuildHasher, RandomState};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::LazyLock;
use std::time::{Duration, Instant, SystemTime};

use crate::eval::compile::{Options, compile};
use crate::prelude::*;
use crate::{Config, Error, ErrorKind};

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
}

pub struct Session {
    /// Gone after a panic, which may have left it in any state.
    vm: Option<Box<Vm>>,
    config: Config,
}

impl Session {
    pub fn new(config: Config) -> Self {
        Self { vm: Some(Box::new(Vm::new(config.clone(), fresh_seed()))), config }
    }

    pub fn config(&self) -> &Config {
        &self.config
    }

    /// Does some work as one run, under `config` or else the session's own. The run starts with no host.
    ///
    /// The only error is that the work, or some earlier work, panicked.
    pub fn run<T>(
        &mut self,
        config: Option<&Config>,
        work: impl FnOnce(&mut Vm) -> T,
    ) -> Result<(T, Transcript), Error> {
        let mut vm = self.vm.take().ok_or_else(unusable)?;
        let config = config.unwrap_or(&self.config);
        if vm.limits != *config {
            vm.limits = config.clone();
        }
        if self.config.random_seed.is_none() {
            // Copies of one interpreter, in forked processes for instance, must not draw the same UUIDs.
            vm.random_state = fresh_seed();
        }
        let started = Instant::now();
        let done = without_panic(move || {
            vm.begin_run(None);
            let outcome = work(&mut vm);
            let peak_memory_bytes = vm.memory.peak.max(vm.heap.bytes);
            let operations = vm.meter.operations();
            let (_, stdout, stderr) = vm.end_run();
            let usage = Usage { operations, peak_memory_bytes, duration: started.elapsed() };
            (vm, outcome, Transcript { stdout, stderr, usage })
        })?;
        self.vm = Some(done.0);
        Ok((done.1, done.2))
    }

    /// Does some work between runs, under the session's limits.
    pub fn visit<T>(&mut self, work: impl FnOnce(&mut Vm) -> Res<T>) -> Result<T, Error> {
        self.run(None, |vm| work(vm).map_err(|raise| vm.error_of(raise)))?.0
    }

    /// Moves the VM into a new session, and leaves this one refusing work.
    pub(crate) fn take(&mut self) -> Self {
        Self { vm: self.vm.take(), config: self.config.clone() }
    }

    pub fn stress_collector(&mut self) -> Result<(), Error> {
        self.vm.as_mut().ok_or_else(unusable).map(|vm| vm.stress_collector())
    }

    pub fn export_state(&mut self) -> Result<Vec<u8>, Error> {
        self.visit(Vm::export_state).map_err(|error| match error.kind {
            ErrorKind::Exception { .. } => Error::new(ErrorKind::State { found: None }, error.message),
            _ => error,
        })
    }

    /// All or nothing.
    pub fn import_state(&mut self, state: &[u8]) -> Result<(), Error> {
        let is_stressed = self.vm.as_ref().ok_or_else(unusable)?.memory.is_stressed;
        let imported = without_panic(|| Vm::import_state(self.config.clone(), state))?;
        let mut vm = imported.map_err(|fault| Error::new(ErrorKind::State { found: fault.found }, fault.message))?;
        vm.memory.is_stressed = is_stressed;
        self.vm = Some(Box::new(vm));
        Ok(())
    }
}

fn unusable() -> Error {
    Error::new(ErrorKind::Internal, "internal error: this interpreter failed earlier, and cannot be used again")
}

fn without_panic<T>(work: impl FnOnce() -> T) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref().copied());
        Error::new(ErrorKind::Internal, format!("internal error, please report it: {}", text.unwrap_or("a panic")))
    })
}

/// The keys of a `RandomState` survive a fork, so the time is mixed in.
fn fresh_seed() -> u64 {
    RandomState::new().hash_one(Instant::now())
}

/// The error for a source that is not valid Unicode. `source` has replacement characters in place of what is not.
pub fn unencodable_source(source: &str) -> Error {
    let before = source.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
    let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
    let error = Error::new(ErrorKind::Syntax { class: "SyntaxError", column }, "the source has a lone surrogate");
    Error { line: Some(before.split('\n').count()), ..error }
}

/// Nanoseconds since 1970.
pub fn system_time_ns() -> i128 {
    match SystemTime::UNIX_EPOCH.elapsed() {
        Ok(since) => since.as_nanos() as i128,
        Err(before) => -(before.duration().as_nanos() as i128),
    }
}

/// Nanoseconds since the process first asked.
pub fn system_monotonic_ns() -> i64 {
    static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);
    ORIGIN.elapsed().as_nanos() as i64
}

impl Vm {
    pub(crate) fn compile_options(&self) -> Options {
        Options { is_library: false, strict: self.limits.strict, max_source_bytes: self.limits.max_source_bytes }
    }

    /// Compiles and runs a script. The value of its trailing expression is rooted.
    pub fn evaluate(&mut self, source: &str) -> Result<Value, Error> {
        let code = compile(source, self.compile_options())?;
        match self.run_script(code) {
            Ok(value) => Ok(self.rooted(value)),
            Err(raise) => Err(self.error_of(raise)),
        }
    }

    /// The names of the script's variables, sorted.
    pub fn script_variables(&self) -> Vec<String> {
        let mut names: Vec<String> = self.variable_names().map(str::to_owned).collect();
        names.sort_unstable();
        names
    }

    pub fn error_of(&mut self, raise: Raise) -> Error {
        self.describe_failure(raise).into()
    }
}
