//! A tool of a Rust host.

use std::fmt;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use serde::de::DeserializeOwned;

use super::Callback;
use crate::api::value::Value;
use crate::host::tools::{Approval, Declaration, Signature};

pub type Answer = Result<Value, ToolError>;

/// A function of the host that scripts may call.
///
/// ```
/// use interpretthis::{Interpreter, Tool, ToolError};
///
/// let scale = Tool::new(&["n", "factor="], |arguments| {
///     let (n, factor): (i64, Option<i64>) = (arguments.get("n")?, arguments.get("factor")?);
///     n.checked_mul(factor.unwrap_or(2)).ok_or_else(|| ToolError::new("OverflowError", "too large"))
/// });
/// let mut interpreter = Interpreter::default();
/// interpreter.add_tool("scale", scale)?;
/// assert_eq!(interpreter.execute("scale(3) + scale(n=1, factor=10)").outcome?, 16.into());
/// # Ok::<(), interpretthis::Error>(())
/// ```
#[derive(Clone)]
pub struct Tool {
    pub(crate) function: Callback<Arguments, Answer>,
    pub(crate) signature: Signature,
    pub(crate) description: String,
    pub(crate) timeout: Option<Duration>,
    is_parallel: bool,
    approval: Approval,
    /// Says which calls need approval, if only some do.
    pub(crate) condition: Option<Callback<ToolRequest, bool>>,
}

impl Tool {
    /// A script may give each of `parameters` by position or by keyword. One whose name ends in `=` is optional.
    pub fn new<T: Into<Value>>(
        parameters: &[&str],
        function: impl Fn(Arguments) -> Result<T, ToolError> + Send + Sync + 'static,
    ) -> Self {
        Self::of(parameters, Callback::Sync(Arc::new(move |arguments| function(arguments).map(Into::into))))
    }

    /// A tool whose futures are polled inside [`execute_async`](crate::api::interpreter::Interpreter::execute_async), and so on the
    /// caller's runtime. Under `execute` they are polled on a plain thread, with no runtime.
    pub fn from_async<T: Into<Value>, F: Future<Output = Result<T, ToolError>> + Send + 'static>(
        parameters: &[&str],
        function: impl Fn(Arguments) -> F + Send + Sync + 'static,
    ) -> Self {
        let converting = move |arguments| {
            let future = function(arguments);
            async move { future.await.map(Into::into) }
        };
        Self::of(parameters, Callback::from_async(converting))
    }

    fn of(parameters: &[&str], function: Callback<Arguments, Answer>) -> Self {
        let shown: Vec<String> = parameters.iter().map(|parameter| parameter.replace('=', "=...")).collect();
        let signature = Signature {
            text: format!("({})", shown.join(", ")),
            names: parameters.iter().map(|parameter| parameter.trim_end_matches('=').to_owned()).collect(),
            required: parameters.iter().map(|parameter| !parameter.ends_with('=')).collect(),
            positional: parameters.len(),
            ..Signature::default()
        };
        let description = String::new();
        Self {
            function,
            signature,
            description,
            timeout: None,
            is_parallel: false,
            approval: Approval::Never,
            condition: None,
        }
    }

    /// What a script reads with `help` and `__doc__`, and what `search_tools` searches.
    #[must_use]
    pub fn description(self, text: impl Into<String>) -> Self {
        Self { description: text.into(), ..self }
    }

    /// Lets calls overlap with each other and with the script. A sync tool then runs on other threads.
    #[must_use]
    pub fn parallelizable(self) -> Self {
        Self { is_parallel: true, ..self }
    }

    /// Makes a call that takes longer raise TimeoutError in the script. A future is dropped; a sync tool runs on.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Keeps the tool from running unasked: the interpreter's approver decides on each call, or else the run pauses.
    #[must_use]
    pub fn requires_approval(self) -> Self {
        Self { approval: Approval::Always, condition: None, ..self }
    }

    /// As [`requires_approval`](Self::requires_approval), for the calls of which `condition` holds.
    #[must_use]
    pub fn requires_approval_if(self, condition: impl Fn(&ToolRequest) -> bool + Send + Sync + 'static) -> Self {
        let condition = Some(Callback::Sync(Arc::new(move |request| condition(&request))));
        Self { approval: Approval::Sometimes, condition, ..self }
    }

    pub(crate) fn declaration(&self, name: &str) -> Declaration {
        let is_async = matches!(self.function, Callback::Async(_));
        let signature = OnceLock::from(self.signature.clone());
        let Self { is_parallel, approval, .. } = *self;
        Declaration { name: name.to_owned(), is_parallel, is_async, approval, signature, manual: OnceLock::new() }
    }
}

impl fmt::Debug for Tool {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Tool{}", self.signature.text)
    }
}

/// The arguments of one call, by name.
#[derive(Clone, Debug, PartialEq)]
pub struct Arguments(pub(crate) Arc<[(String, Value)]>);

impl Arguments {
    /// An argument as it came, if the script gave it.
    pub fn value(&self, name: &str) -> Option<&Value> {
        self.iter().find(|(known, _)| *known == name).map(|(_, value)| value)
    }

    /// An argument as a Rust type. One that is absent counts as `None`. The error is a TypeError in the script.
    pub fn get<T: DeserializeOwned>(&self, name: &str) -> Result<T, ToolError> {
        let value = self.value(name).cloned().unwrap_or_default();
        value.decode().map_err(|fault| ToolError::new("TypeError", format!("argument '{name}': {fault}")))
    }

    /// The names and values, in the order of the call.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }
}

/// What a tool gives in place of a result. `?` turns any Rust error into a RuntimeError.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ToolError {
    /// An exception in the script. [`ToolError::new`] makes one.
    #[non_exhaustive]
    Exception {
        /// The name of a built-in class, such as `KeyError`. Any other gives an `Exception`.
        class: String,
        /// Its one argument.
        message: String,
    },
    /// Ends the run, with this value as its outcome. The script cannot catch it.
    Finish(Value),
}

impl ToolError {
    /// An exception of the built-in class of this name.
    pub fn new(class: &str, message: impl Into<String>) -> Self {
        Self::Exception { class: class.to_owned(), message: message.into() }
    }
}

impl<E: std::error::Error> From<E> for ToolError {
    fn from(error: E) -> Self {
        Self::new("RuntimeError", error.to_string())
    }
}

/// A call that a script has asked for.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ToolRequest {
    /// Names this one call.
    pub id: String,
    /// The tool's name.
    pub name: String,
    /// What the tool gets.
    pub arguments: Arguments,
}

/// One call of a tool.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ToolCall {
    /// The tool's name.
    pub name: String,
    /// Absent once the arguments of the run's calls have taken `max_memory_bytes` together.
    pub arguments: Option<Arguments>,
    /// How long it ran.
    pub duration: Duration,
    /// Why it gave no result. That is a `CancelledError` if it was still going on when it was given up.
    pub error: Option<ToolError>,
}
