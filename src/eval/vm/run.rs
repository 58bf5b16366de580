//! The start and end of a run, and what is told of one that failed.

use std::sync::Arc;

use super::{Host, MAIN, Scope};
use crate::builtins::exceptions::report;
use crate::builtins::traceback;
use crate::config::Config;
use crate::eval::code::{Code, Mode, Origin};
use crate::eval::compile::Options;
use crate::prelude::*;
use crate::runtime::raise::{Fault, Stop};
use crate::security::Meter;

/// Why a run ended early.
#[derive(Debug)]
pub struct Failure {
    pub cause: Cause,
    /// The last line of the traceback, without the name of a class.
    pub message: String,
    pub traceback: String,
    /// The innermost line of the script.
    pub line: Option<usize>,
}

#[derive(Debug)]
pub enum Cause {
    Exception {
        /// The class's name.
        class: String,
        /// The built-in classes that it is or derives from, nearest first.
        builtin_classes: Vec<&'static str>,
        tool_failure: Option<u64>,
    },
    Stop(Stop),
}

impl Vm {
    pub fn compile_options(&self) -> Options {
        let Config { strict, max_source_bytes, .. } = self.config;
        Options { origin: Origin::Script, mode: Mode::Script, strict, max_source_bytes }
    }

    /// Starts the limits afresh. Until [`end_run`](Self::end_run), values may be made and code run.
    pub fn begin_run(&mut self, host: Option<Box<dyn Host>>) {
        self.host = host;
        self.meter = Meter::start(&self.config);
        self.globals.forget_fallbacks();
        self.finalizers.start_run();
        self.start_memory_limit();
    }

    /// Runs a script, and returns the value of its trailing expression.
    pub fn run_script(&mut self, code: Arc<Code>) -> Res {
        self.note_current_script(code.source.clone());
        self.excuse_earlier_coroutines();
        let result = self.run_to_the_end(code).map(|value| self.rooted(value)).map_err(|raise| self.catch(raise));
        match result {
            Ok(value) => self.warn_of_unawaited().map(|()| value),
            Err(Ok(exception)) => {
                self.root(exception);
                self.warn_of_unawaited().and(Err(Fault::Unwinding(exception).into()))
            }
            Err(Err(stop)) => Err(stop),
        }
    }

    fn run_to_the_end(&mut self, code: Arc<Code>) -> Res {
        let is_coroutine = code.kind == crate::eval::code::CodeKind::Coroutine;
        self.tell_threads("forget_all")?;
        let result = match self.run_module(code, Scope::Module(MAIN)) {
            Ok(coroutine) if is_coroutine => self.call_library("_asyncio_runs", "run_script", &[coroutine]),
            result => result,
        };
        match result {
            Err(raise) if raise.is(self, &exceptions::SystemExit) => {
                let exit = self.catch(raise)?;
                match self.exception_field(exit, "code") {
                    Value::None | Value::Int(0) | Value::False => Ok(Value::None),
                    _ => Err(Fault::Unwinding(exit).into()),
                }
            }
            Ok(value) => self.tell_threads("finish_all").and_then(|()| self.finalize_promptly()).map(|()| value),
            result => result,
        }
    }

    /// Gives back what only a run needs. Returns the host, and the standard output and error.
    pub fn end_run(&mut self) -> (Option<Box<dyn Host>>, String, String) {
        self.frames = Vec::new();
        self.stack = Vec::new();
        self.roots = Vec::new();
        self.forget_calls();
        self.end_imports();
        self.fibers = Default::default();
        self.unawaited = Default::default();
        self.being_shown.clear();
        self.is_of_first_revision = false;
        let was_stopped = !self.stop_trace.is_empty();
        self.locals.iter_mut().for_each(|local| local.run_ended(was_stopped));
        self.stop_trace.clear();
        self.cache.clear();
        let (stdout, stderr) = std::mem::take(&mut self.output).into_texts(self.config.max_stdout_bytes);
        (self.host.take(), stdout, stderr)
    }

    /// Describes an error that nothing caught. That may run script code, under the run's limits.
    pub fn describe_failure(&mut self, raise: Raise) -> Failure {
        let stop = match self.catch(raise).and_then(|exception| self.describe_exception(exception)) {
            Ok(failure) => return failure,
            Err(raise) => match *raise.0 {
                Fault::Stop(stop) => stop,
                _ => Stop::Security("the script's error could not be described".into()),
            },
        };
        let (class, message) = match &stop {
            Stop::Limit { message, .. } => ("LimitExceededError", message.clone()),
            Stop::Security(message) => ("SecurityError", message.clone()),
            Stop::Host => ("Stopped", "the host ended the run".to_owned()),
        };
        let entries = report::entries(self.stop_trace.iter().rev()).concat();
        let title = if entries.is_empty() { "" } else { "Traceback (most recent call last):\n" };
        let traceback = format!("{title}{entries}{class}: {message}\n");
        Failure {
            cause: Cause::Stop(stop),
            message,
            traceback,
            line: self.stop_trace.iter().find(|location| location.is_in_script()).map(|location| location.line()),
        }
    }

    fn describe_exception(&mut self, exception: Value) -> Res<Failure> {
        let class = self.type_of(exception);
        let mut message = report::safe_text(self, exception, "exception")? + &report::suggestion(self, exception)?;
        let mut traceback = report::render(self, exception, true)?.concat();
        if let Some(advice) = self.advice_on_missing_await(&message) {
            message += advice;
            traceback = format!("{}{advice}\n", traceback.trim_end());
        }
        let data = self.exception(exception);
        let line = data
            .and_then(|data| traceback::locations(&self.heap, data.traceback).filter(|it| it.is_in_script()).last())
            .map(|location| location.line());
        let is_builtin = |class| if let Value::Type(class) = class { Some(class.qualified_name) } else { None };
        let builtin_classes = self.mro(class).into_iter().filter_map(is_builtin).collect();
        let tool_failure = data.and_then(|data| data.tool_failure);
        let cause = Cause::Exception { class: self.class_name(class), builtin_classes, tool_failure };
        let [message, traceback] = [message, traceback].map(|text| self.heap.without_surrogates(text));
        Ok(Failure { cause, message, traceback, line })
    }

    pub fn variable(&self, name: &str) -> Option<Value> {
        self.globals.get(MAIN, self.names.find(name)?)
    }

    pub fn set_variable(&mut self, name: &str, value: Value) {
        let name = self.name(name);
        self.globals.set(MAIN, name, value);
    }

    pub fn variable_names(&self) -> impl Iterator<Item = &str> {
        self.globals.variables(MAIN).map(|(name, _)| self.name_text(name))
    }

    /// Collects at every allocation from now on, to expose values that are not rooted.
    pub fn stress_collector(&mut self) {
        self.memory.is_stressed = true;
    }
}
