//! Approving tool calls, on the spot or after a pause.

use std::sync::Arc;

use super::host::RustEmbedder;
use super::run::Script;
use super::{Execution, Interpreter, Overrides, RunOptions};
use crate::api::tools::{Answer, Arguments, Callback, ToolError, ToolRequest};
use crate::api::value::{Value, copy_out};
use crate::error::Error;
use crate::host::replay::PendingArguments;
use crate::host::session::Session;
use crate::host::tools::Verdict;
use crate::host::values::SizeBudget;
use crate::runtime::raise::Res;

/// What the host has to say on tool calls, besides the tools themselves.
#[derive(Clone, Default)]
pub struct Hooks {
    pub approver: Option<Callback<ToolRequest, Decision>>,
    pub guard: Option<Callback<(ToolRequest, Value), Answer>>,
}

/// What becomes of a call that needs approval.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Decision {
    /// The tool runs.
    Approve,
    /// The script gets this in place of the tool's result.
    Answer(Value),
    /// The call fails.
    Fail(ToolError),
}

impl Decision {
    /// Raises PermissionError in the script.
    pub fn refuse(reason: impl Into<String>) -> Self {
        Self::Fail(ToolError::new("PermissionError", reason))
    }

    pub(super) fn into_verdict(self) -> Verdict<RustEmbedder> {
        match self {
            Self::Approve => Verdict::Run,
            Self::Answer(value) => Verdict::Answer(Ok(value)),
            Self::Fail(error) if matches!(&error, ToolError::Exception { class, .. } if class == "PermissionError") => {
                Verdict::Refuse(error)
            }
            Self::Fail(error) => Verdict::Answer(Err(error)),
        }
    }
}

pub fn pending_call(session: &Session) -> Result<Option<ToolRequest>, Error> {
    let Some(pause) = session.pause() else { return Ok(None) };
    let arguments = session.arguments_of(pause, |vm, PendingArguments { unnamed, named }| {
        let mut bounds = SizeBudget::new(vm);
        // Only a tool of a Python host has such arguments.
        let rest = (!unnamed.is_empty()).then(|| Ok(("*".to_owned(), vm.new_tuple(&unnamed)?)));
        let convert = |argument: Res<(String, _)>| {
            let (name, value) = argument?;
            let value = copy_out(vm, &mut bounds, value, 0).map_err(|blocked| blocked.raise(&name))?;
            Ok((name, value))
        };
        let arguments: Res<_> = rest.into_iter().chain(named.into_iter().map(Ok)).map(convert).collect();
        arguments.map_err(|raise| vm.error_of(raise))
    })??;
    Ok(Some(ToolRequest { id: pause.id.clone(), name: pause.tool().to_owned(), arguments: Arguments(arguments) }))
}

impl Interpreter {
    /// Has calls of tools that require approval decided on the spot, on the run's thread, so that runs do not pause.
    pub fn set_approver(&mut self, approver: impl Fn(&ToolRequest) -> Decision + Send + Sync + 'static) {
        self.hooks.approver = Some(Callback::Sync(Arc::new(move |request| approver(&request))));
    }

    /// As [`set_approver`](Self::set_approver). Its futures are polled where those of
    /// [`Tool::from_async`](crate::api::tools::Tool::from_async) are, and dropped if the run is stopped.
    pub fn set_async_approver<F: Future<Output = Decision> + Send + 'static>(
        &mut self,
        approver: impl Fn(ToolRequest) -> F + Send + Sync + 'static,
    ) {
        self.hooks.approver = Some(Callback::from_async(approver));
    }

    /// Passes the result of every call through `guard`, on the run's thread. The script sees only what that returns.
    ///
    /// The text of a tool's failure passes through it too, as a string. If the guard fails, that text is withheld.
    pub fn set_tool_result_guard(
        &mut self,
        guard: impl Fn(&ToolRequest, Value) -> Result<Value, ToolError> + Send + Sync + 'static,
    ) {
        self.hooks.guard = Some(Callback::Sync(Arc::new(move |(request, value)| guard(&request, value))));
    }

    /// As [`set_tool_result_guard`](Self::set_tool_result_guard), in the manner of
    /// [`set_async_approver`](Self::set_async_approver).
    pub fn set_async_tool_result_guard<F: Future<Output = Result<Value, ToolError>> + Send + 'static>(
        &mut self,
        guard: impl Fn(ToolRequest, Value) -> F + Send + Sync + 'static,
    ) {
        self.hooks.guard = Some(Callback::from_async(move |(request, value)| guard(request, value)));
    }

    /// The call at which a run is paused, if one is.
    pub fn pending(&mut self) -> Result<Option<ToolRequest>, Error> {
        pending_call(self.session())
    }

    /// Goes on with the paused run. No earlier call is made again, and the result has only the new output and calls.
    ///
    /// ```
    /// use interpretthis::{Decision, Interpreter, Tool};
    ///
    /// let pay = Tool::new(&["cents"], |arguments| arguments.get::<i64>("cents")).requires_approval();
    /// let mut first = Interpreter::default();
    /// first.add_tool("pay", pay.clone())?;
    /// let call = first.execute("print('paying')\nprint(pay(250))").pending.unwrap();
    ///
    /// let mut second = Interpreter::default();
    /// second.add_tool("pay", pay)?;
    /// second.import_state(&first.export_state()?)?;
    /// assert_eq!(second.resume(&call.id, Decision::Approve).stdout, "250\n");
    /// # Ok::<(), interpretthis::Error>(())
    /// ```
    pub fn resume(&mut self, call_id: &str, decision: Decision) -> Execution {
        self.resume_with(call_id, decision, RunOptions::default())
    }

    /// As [`resume`](Self::resume). The tools and configuration of a run that paused here hold unless `options` has others.
    pub fn resume_with(&mut self, call_id: &str, decision: Decision, options: RunOptions) -> Execution {
        self.run_here(Script::Paused { call_id: call_id.to_owned(), decision }, options)
    }

    /// As [`resume_with`](Self::resume_with), in the manner of [`execute_async`](Self::execute_async).
    pub async fn resume_async(&mut self, call_id: &str, decision: Decision, options: RunOptions) -> Execution {
        self.run_on_thread(Script::Paused { call_id: call_id.to_owned(), decision }, options).await
    }

    /// Gives up the paused run, if there is one. The variables are those from before that run.
    pub fn abandon(&mut self) {
        self.session().abandon();
        self.paused_with = Overrides::default();
    }
}
