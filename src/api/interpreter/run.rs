//! One run of a Rust host: what it takes and what it gives.

use std::any::Any;
use std::collections::BTreeMap;
use std::fmt;

use super::approval::{Decision, pending_call};
use super::host::RustHost;
use crate::api::tools::{Tool, ToolCall, ToolError, ToolRequest};
use crate::api::value::{Value, copy_out};
use crate::config::Config;
use crate::error::Error;
use crate::eval::vm::Vm;
use crate::host::replay::{install_host, remove_host};
use crate::host::session;
use crate::host::session::{Session, Transcript, Usage};
use crate::host::tools::{Decided, Ending};
use crate::host::values::{Blocked, SizeBudget};

pub type OutputHandler = Box<dyn FnMut(&str) + Send>;

/// The tools and the configuration that a run has for itself. It keeps them while it is paused.
#[derive(Clone, Default)]
pub struct Overrides {
    /// Of two with one name, the later wins.
    pub tools: Vec<(String, Tool)>,
    pub config: Option<Config>,
}

impl Overrides {
    /// These, with `later` ones on top.
    pub fn updated(&self, later: Self) -> Self {
        Self { tools: [self.tools.clone(), later.tools].concat(), config: later.config.or_else(|| self.config.clone()) }
    }
}

/// What holds for one run only.
#[derive(Default)]
pub struct RunOptions {
    pub(super) overrides: Overrides,
    pub(super) on_output: Option<OutputHandler>,
}

impl RunOptions {
    /// Takes the place of the interpreter's configuration, but for `random_seed`.
    #[must_use]
    pub fn config(mut self, config: Config) -> Self {
        self.overrides.config = Some(config);
        self
    }

    /// Adds a tool, in place of the interpreter's own of that name.
    #[must_use]
    pub fn tool(mut self, name: &str, tool: Tool) -> Self {
        self.overrides.tools.push((name.to_owned(), tool));
        self
    }

    /// Has each piece of standard output passed on as it is printed, on the run's thread.
    #[must_use]
    pub fn on_output(self, handler: impl FnMut(&str) + Send + 'static) -> Self {
        Self { on_output: Some(Box::new(handler)), ..self }
    }
}

impl fmt::Debug for RunOptions {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("RunOptions")
            .field("config", &self.overrides.config)
            .field("tools", &self.overrides.tools)
            .finish_non_exhaustive()
    }
}

/// What a run gives back.
#[derive(Clone, Debug, PartialEq)]
#[must_use = "the script may have failed"]
#[non_exhaustive]
pub struct Execution {
    /// The value of a trailing expression or of a tool's [`Finish`](crate::api::tools::ToolError::Finish), or why the run failed.
    /// A value of a type that cannot leave the sandbox is given as its repr.
    pub outcome: Result<Value, Error>,
    /// What the script printed, also if it then failed.
    pub stdout: String,
    /// Its warnings and log records.
    pub stderr: String,
    /// Whether a tool ended the run.
    pub finished: bool,
    /// The call that needs approval, if the run has paused.
    pub pending: Option<ToolRequest>,
    /// In the order in which the script made them.
    pub tool_calls: Vec<ToolCall>,
    /// What the run used.
    pub usage: Usage,
    /// The files in memory that the run made or changed, by path.
    pub files: BTreeMap<String, Vec<u8>>,
}

impl Execution {
    /// Of a run that never got to its script, or that panicked.
    pub(super) fn failed(error: Error) -> Self {
        let (stdout, stderr, tool_calls, usage, files) = Default::default();
        Self { outcome: Err(error), stdout, stderr, finished: false, pending: None, tool_calls, usage, files }
    }
}

/// What to run.
pub enum Script {
    New(String),
    Paused { call_id: String, decision: Decision },
}

pub fn run(session: &mut Session, script: Script, config: Option<&Config>, host: RustHost) -> Execution {
    let execution = try_run(session, script, config, host).unwrap_or_else(Execution::failed);
    if session.is_untidy() {
        session.tidy();
    }
    execution
}

fn try_run(
    session: &mut Session,
    script: Script,
    config: Option<&Config>,
    mut host: RustHost,
) -> Result<Execution, Error> {
    let work = |vm: &mut Vm, source: &str, host: RustHost| {
        install_host(vm, Box::new(host));
        let outcome = session::evaluate(vm, source).and_then(|value| final_value(vm, value));
        let host: Box<dyn Any> = remove_host(vm).expect("the engine gives the host back");
        (outcome, host.downcast::<RustHost>().expect("it is the same host"))
    };
    let (((outcome, mut host), mut transcript), source) = match script {
        Script::New(source) => (session.execute(config, |vm| work(vm, &source, host))?, source),
        Script::Paused { call_id, decision } => {
            let (pause, request) = (session.pause_at(&call_id)?, pending_call(session)?);
            if let (Some(tool), Some(request)) = (host.embedder.toolbox.find(pause.tool()), &request) {
                pause.check_fit(&tool.signature, 0, request.arguments.0.iter().map(|(name, _)| name.as_str()))?;
            }
            let verdict = decision.into_verdict();
            host.decided = request.map(|ToolRequest { id, arguments, .. }| Decided { id, arguments, verdict });
            let source = pause.source().to_owned();
            let ran =
                session.resume(&call_id, config, |vm| work(vm, &source, host), |(outcome, _)| outcome.as_ref().err());
            (ran?, source)
        }
    };
    host.cancel_all();
    let finish = host.take_finish();
    let finished = finish.is_some();
    let mut outcome = finish.map_or_else(|| session.verdict(&transcript, outcome), Ok);
    if let Err(error) = &mut outcome {
        host.blame(error);
    }
    let (settlement, denial) = session.settle_files(&source, &mut transcript, outcome.as_ref().err());
    let (finished, outcome) = denial.map_or((finished, outcome), |denial| (false, Err(denial)));
    let files = settlement.files.into_iter().map(|(path, content)| (path, content.to_vec())).collect();
    let tool_calls = list_calls(&mut host);
    let pending = if transcript.has_paused { pending_call(session)? } else { None };
    let Transcript { stdout, stderr, usage, .. } = transcript;
    Ok(Execution { outcome, stdout, stderr, finished, pending, tool_calls, usage, files })
}

fn list_calls(host: &mut RustHost) -> Vec<ToolCall> {
    let calls = host.ledger.records.drain(..).map(|record| ToolCall {
        name: record.tool.name.clone(),
        arguments: record.arguments,
        duration: record.duration,
        error: match record.ending {
            Ending::Returned => None,
            Ending::Failed(error) => error.or_else(|| Some(ToolError::new("Exception", "the error was not kept"))),
            Ending::Unfinished => Some(ToolError::new("CancelledError", "the call was cancelled")),
        },
    });
    calls.collect()
}

fn final_value(vm: &mut Vm, value: crate::runtime::heap::Value) -> Result<Value, Error> {
    let copy = copy_out(vm, &mut SizeBudget::taking_reprs(vm), value, 0);
    copy.map_err(|blocked: Blocked| vm.error_of(blocked.raise("the script's value")))
}
