//! One run of a Rust host: what it takes and what it gives.

use std::any::Any;
use std::fmt;

use super::host::RustHost;
use crate::boundary::{Blocked, Outward};
use crate::eval::vm::Vm;
use crate::session::Session;
use crate::value::copy_out;
use crate::{Config, Error, Tool, ToolCall, Usage, Value};

pub type OutputHandler = Box<dyn FnMut(&str) + Send>;

/// What holds for one run only.
#[derive(Default)]
pub struct RunOptions {
    pub(super) config: Option<Config>,
    pub(super) tools: Vec<(String, Tool)>,
    pub(super) on_output: Option<OutputHandler>,
}

impl RunOptions {
    /// Takes the place of the interpreter's configuration, but for `random_seed`.
    #[must_use]
    pub fn config(self, config: Config) -> Self {
        Self { config: Some(config), ..self }
    }

    /// Adds a tool, in place of the interpreter's own of that name.
    #[must_use]
    pub fn tool(mut self, name: &str, tool: Tool) -> Self {
        self.tools.push((name.to_owned(), tool));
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
            .field("config", &self.config)
            .field("tools", &self.tools)
            .finish_non_exhaustive()
    }
}

/// What a run gives back.
#[derive(Clone, Debug, PartialEq)]
#[must_use = "the script may have failed"]
#[non_exhaustive]
pub struct Execution {
    /// The value of a trailing expression or of a tool's [`Finish`](crate::ToolError::Finish), or why the run failed.
    /// A value of a type that cannot leave the sandbox is given as its repr.
    pub outcome: Result<Value, Error>,
    /// What the script printed, also if it then failed.
    pub stdout: String,
    /// Its warnings and log records.
    pub stderr: String,
    /// Whether a tool ended the run.
    pub finished: bool,
    /// In the order in which the script made them.
    pub tool_calls: Vec<ToolCall>,
    /// What the run used.
    pub usage: Usage,
}

impl From<Error> for Execution {
    fn from(error: Error) -> Self {
        let (stdout, stderr, tool_calls, usage) = Default::default();
        Self { outcome: Err(error), stdout, stderr, finished: false, tool_calls, usage }
    }
}

pub fn run(session: &mut Session, source: &str, config: Option<&Config>, host: RustHost) -> Execution {
    let ran = session.run(config, |vm| {
        vm.swap_host(Some(Box::new(host)));
        let outcome = vm.evaluate(source).and_then(|value| final_value(vm, value));
        let host: Box<dyn Any> = vm.swap_host(None).expect("the engine gives the host back");
        (outcome, host.downcast::<RustHost>().expect("it is the same host"))
    });
    let ((outcome, mut host), transcript) = match ran {
        Ok(ran) => ran,
        Err(panic) => return panic.into(),
    };
    let finished = host.finish.is_some();
    let mut outcome = host.finish.take().map_or(outcome, Ok);
    let tool_calls = host.conclude(outcome.as_mut().err());
    Execution {
        outcome,
        stdout: transcript.stdout,
        stderr: transcript.stderr,
        finished,
        tool_calls,
        usage: transcript.usage,
    }
}

fn final_value(vm: &mut Vm, value: crate::heap::Value) -> Result<Value, Error> {
    copy_out(vm, &mut Outward::new(vm), value, 0)
        .or_else(|blocked: Blocked| vm.stand_in_for(value, blocked).map(|text| Value::from(&*text)))
}
