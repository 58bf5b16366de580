//! The interpreter, for a Rust host.

mod approval;
mod files;
mod host;
mod mounts;
mod run;
mod toolbox;

use std::fmt;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

pub use approval::Decision;
use approval::Hooks;
use host::{RustEmbedder, RustHost};
pub use mounts::Package;
pub use run::{Execution, RunOptions};
use run::{OutputHandler, Overrides, Script};
use toolbox::Toolbox;

use crate::api::tools::{Driver, Mailbox, Threads, Tool};
use crate::api::value::{Value, copy_in, copy_out};
use crate::check;
use crate::check::Problem;
use crate::config::Config;
use crate::error::{Error, ErrorKind};
use crate::host::session;
use crate::host::session::Session;
use crate::host::tools::Signal;
use crate::host::values::SizeBudget;

/// Runs scripts in a sandbox. Their variables, functions and classes persist from one run to the next.
///
/// ```
/// use interpretthis::{Interpreter, Value};
///
/// let mut interpreter = Interpreter::default();
/// interpreter.set_variable("prices", vec![3, 4])?;
/// let run = interpreter.execute("total = sum(prices)\nprint(total)\ntotal / 0");
/// assert_eq!(run.stdout, "7\n");
/// assert_eq!(run.outcome.unwrap_err().to_string(), "ZeroDivisionError: division by zero (line 3)");
/// assert_eq!(interpreter.get_variable("total")?, Some(Value::Int(7)));
/// # Ok::<(), interpretthis::Error>(())
/// ```
pub struct Interpreter {
    /// While `worker` has the real one, this is a stand-in that refuses work.
    session: Session,
    /// The thread of the last `execute_async`. If that future was dropped, its script has been told to stop.
    worker: Option<JoinHandle<(Session, Execution, Overrides)>>,
    toolbox: Arc<Toolbox>,
    hooks: Hooks,
    /// Those of the run that last paused here.
    paused_with: Overrides,
    signal: Arc<Signal>,
    threads: Arc<Threads>,
}

impl Default for Interpreter {
    fn default() -> Self {
        Self::new(Config::default())
    }
}

impl Interpreter {
    /// An interpreter with no variables and no tools.
    pub fn new(config: Config) -> Self {
        let (toolbox, hooks, paused_with, signal, threads) = Default::default();
        Self { session: Session::new(config), worker: None, toolbox, hooks, paused_with, signal, threads }
    }

    /// An independent copy, with the same tools and settings. A paused run is copied too.
    pub fn fork(&mut self) -> Result<Self, Error> {
        let session = self.session().fork()?;
        let (toolbox, hooks, paused_with) = (self.toolbox.clone(), self.hooks.clone(), self.paused_with.clone());
        Ok(Self { session, worker: None, toolbox, hooks, paused_with, signal: Arc::default(), threads: Arc::default() })
    }

    /// Its limits and settings.
    pub fn config(&self) -> &Config {
        self.session.config()
    }

    /// Lets scripts call `tool`. A dotted name, such as `crm.search`, makes a namespace.
    pub fn add_tool(&mut self, name: &str, tool: Tool) -> Result<(), Error> {
        self.toolbox = Arc::new(self.toolbox.with(&[(name.to_owned(), tool)])?);
        Ok(())
    }

    /// Runs a script on this thread.
    pub fn execute(&mut self, source: &str) -> Execution {
        self.execute_with(source, RunOptions::default())
    }

    /// As [`execute`](Self::execute), with options for this run.
    pub fn execute_with(&mut self, source: &str, options: RunOptions) -> Execution {
        self.run_here(Script::New(source.to_owned()), options)
    }

    fn run_here(&mut self, script: Script, options: RunOptions) -> Execution {
        let (host, overrides) = match self.prepare(&script, options, None) {
            Ok(prepared) => prepared,
            Err(error) => return Execution::failed(error),
        };
        let execution = run::run(&mut self.session, script, overrides.config.as_ref(), host);
        self.conclude(execution, overrides)
    }

    /// Runs a script on a thread of its own, and polls the futures of async tools on the caller's runtime, whichever
    /// that is. Dropping the future cancels the run; the next use of the interpreter waits for it to stop.
    pub async fn execute_async(&mut self, source: &str, options: RunOptions) -> Execution {
        self.run_on_thread(Script::New(source.to_owned()), options).await
    }

    async fn run_on_thread(&mut self, script: Script, options: RunOptions) -> Execution {
        let mailbox = Mailbox::new(self.signal.clone());
        let (host, overrides) = match self.prepare(&script, options, Some(mailbox.clone())) {
            Ok(prepared) => prepared,
            Err(error) => return Execution::failed(error),
        };
        let limit = overrides.config.as_ref().unwrap_or(self.config()).max_concurrent_tools;
        let driver = Driver::new(mailbox, self.threads.clone(), limit);
        // The session is sent only once the thread exists, so that it is not lost if there can be none.
        let (sender, receiver) = std::sync::mpsc::channel();
        let spawned = thread::Builder::new().name("interpretthis".into()).spawn(move || {
            let mut session = receiver.recv().expect("the session is sent at once");
            let execution = run::run(&mut session, script, overrides.config.as_ref(), host);
            (session, execution, overrides)
        });
        match spawned {
            Ok(worker) => self.worker = Some(worker),
            Err(fault) => {
                return Execution::failed(Error::new(ErrorKind::Usage, format!("cannot start a thread: {fault}")));
            }
        }
        let _ = sender.send(self.session.take());
        let _stop = CancelOnDrop(self.canceller());
        // The host closes the mailbox as the thread ends, so the join does not have to wait.
        driver.await;
        self.join().unwrap_or_else(|| Execution::failed(Error::new(ErrorKind::Internal, "the run's thread panicked")))
    }

    /// Checks that the run can start, and makes its host.
    fn prepare(
        &mut self,
        script: &Script,
        RunOptions { overrides, on_output }: RunOptions,
        mailbox: Option<Arc<Mailbox>>,
    ) -> Result<(RustHost, Overrides), Error> {
        self.join();
        self.signal.reset();
        let overrides = match script {
            Script::New(_) => self.session.check_idle().map(|()| overrides)?,
            Script::Paused { call_id, .. } => {
                self.session.pause_at(call_id).map(|_| self.paused_with.updated(overrides))?
            }
        };
        let toolbox = match &overrides.tools[..] {
            [] => self.toolbox.clone(),
            more => Arc::new(self.toolbox.with(more)?),
        };
        let (signal, threads) = (self.signal.clone(), self.threads.clone());
        let embedder = RustEmbedder::new(toolbox, self.hooks.clone(), signal, mailbox, threads, on_output);
        Ok((RustHost::new(embedder), overrides))
    }

    /// A resumed run that fails on its way back to the pending call stays paused as it was.
    fn conclude(&mut self, execution: Execution, overrides: Overrides) -> Execution {
        if execution.pending.is_some() {
            self.paused_with = overrides;
        } else if self.session.pause().is_none() {
            self.paused_with = Overrides::default();
        }
        execution
    }

    /// Waits for the worker, if there is one, and takes the session back.
    fn join(&mut self) -> Option<Execution> {
        let (session, execution, overrides) = self.worker.take()?.join().ok()?;
        self.session = session;
        Some(self.conclude(execution, overrides))
    }

    fn session(&mut self) -> &mut Session {
        self.join();
        &mut self.session
    }

    /// A handle with which any thread can stop the run in progress.
    pub fn canceller(&self) -> Canceller {
        Canceller(self.signal.clone())
    }

    /// Copies a value into a variable.
    pub fn set_variable(&mut self, name: &str, value: impl Into<Value>) -> Result<(), Error> {
        let value = value.into();
        self.session().check_idle()?;
        self.session().visit(|vm| {
            let copy = copy_in(vm, &value, 0).map_err(|blocked| blocked.raise(name))?;
            vm.set_variable(name, copy);
            Ok(())
        })
    }

    /// A copy of a variable's value, if it is set.
    pub fn get_variable(&mut self, name: &str) -> Result<Option<Value>, Error> {
        self.session().visit(|vm| {
            let copy = vm.variable(name).map(|value| copy_out(vm, &mut SizeBudget::new(vm), value, 0));
            copy.transpose().map_err(|blocked| blocked.raise(name))
        })
    }

    /// The names of the variables, sorted.
    pub fn state_keys(&mut self) -> Result<Vec<String>, Error> {
        self.session().visit(|vm| Ok(session::script_variables(vm)))
    }

    /// The memory that counts against `max_memory_bytes` now.
    pub fn accounted_bytes(&mut self) -> Result<usize, Error> {
        self.session().visit(|vm| Ok(vm.accounted_bytes()))
    }

    /// What is wrong with a script, as far as can be told without running it.
    pub fn validate(&mut self, source: &str) -> Result<Vec<Problem>, Error> {
        let toolbox = self.toolbox.clone();
        self.session().visit(|vm| Ok(check::validate(vm, source, &toolbox.registry, &[])))
    }

    /// A checkpoint of the variables, all that they hold, and a paused run. It has neither tools nor configuration.
    pub fn export_state(&mut self) -> Result<Vec<u8>, Error> {
        self.session().export_state(None)
    }

    /// As [`export_state`](Self::export_state), signed with HMAC-SHA256.
    pub fn export_signed_state(&mut self, key: &[u8]) -> Result<Vec<u8>, Error> {
        self.session().export_state(Some(key))
    }

    /// Replaces all variables, and any paused run, with those of an unsigned checkpoint; or fails and changes nothing.
    pub fn import_state(&mut self, state: &[u8]) -> Result<(), Error> {
        self.session().import_state(state, None).map(|()| self.paused_with = Overrides::default())
    }

    /// As [`import_state`](Self::import_state), for a checkpoint that was signed with `key`.
    pub fn import_signed_state(&mut self, state: &[u8], key: &[u8]) -> Result<(), Error> {
        self.session().import_state(state, Some(key)).map(|()| self.paused_with = Overrides::default())
    }

    /// Not part of the API. For the workspace crate, which mounts its own files.
    #[doc(hidden)]
    pub fn engine(&mut self) -> &mut Session {
        self.session()
    }

    /// Not part of the API. From now on, collects garbage at every allocation, for testing the engine.
    #[doc(hidden)]
    pub fn stress_collector(&mut self) -> Result<(), Error> {
        self.session().stress_collector()
    }
}

impl fmt::Debug for Interpreter {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tools = self.toolbox.registry.names();
        formatter
            .debug_struct("Interpreter")
            .field("config", self.config())
            .field("tools", &tools)
            .finish_non_exhaustive()
    }
}

/// Stops the run that an [`Interpreter`] has in progress. The interpreter stays usable, with its variables.
///
/// ```
/// use interpretthis::{ErrorKind, Interpreter, RunOptions};
///
/// let mut interpreter = Interpreter::default();
/// let canceller = interpreter.canceller();
/// let options = RunOptions::default().on_output(move |_| canceller.cancel());
/// let run = interpreter.execute_with("print('starting')\nwhile True: pass", options);
/// assert_eq!(run.outcome.unwrap_err().kind, ErrorKind::Cancelled);
/// ```
#[derive(Clone, Debug)]
pub struct Canceller(Arc<Signal>);

impl Canceller {
    /// It does nothing between runs. A sync tool that is running is not interrupted.
    pub fn cancel(&self) {
        self.0.cancel();
    }
}

struct CancelOnDrop(Canceller);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}
