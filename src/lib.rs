//! A sandboxed Python interpreter for untrusted and LLM-written code.
//!
//! A script can reach nothing but the values and [`Tool`]s that the host gives it, and runs under the limits of a
//! [`Config`]. Its failure is an [`Error`] in the [`Execution`], beside what it printed.
//!
//! ```
//! use interpretthis::{Interpreter, Tool, Value};
//!
//! let mut interpreter = Interpreter::default();
//! interpreter.add_tool("double", Tool::new(&["n"], |arguments| Ok(2.0 * arguments.get::<f64>("n")?)))?;
//! interpreter.set_variable("x", 21)?;
//!
//! let run = interpreter.execute("answer = double(n=x)\nprint(answer)\nanswer + 1");
//! assert_eq!(run.stdout, "42.0\n");
//! assert_eq!(run.outcome?, Value::Float(43.0));
//! # Ok::<(), interpretthis::Error>(())
//! ```

#![forbid(unsafe_code)]

mod boundary;
mod builtins;
mod config;
mod error;
mod eval;
mod exceptions;
mod heap;
mod host;
mod interpreter;
mod native;
mod object;
mod pause;
mod prelude;
mod protocol;
mod raise;
mod security;
mod serialize;
mod session;
mod state;
mod stdlib;
mod tools;
mod types;
mod validate;
mod value;

pub use config::Config;
pub use error::{Error, ErrorKind};
pub use interpreter::{Canceller, Decision, Execution, Interpreter, RunOptions};
pub use serialize::STATE_FORMAT_VERSION;
pub use session::Usage;
pub use tools::{Arguments, Tool, ToolCall, ToolError, ToolRequest};
pub use validate::{Problem, ProblemKind};
pub use value::{Format, Value, ValueError};

#[cfg(doctest)]
#[doc = include_str!("../docs/rust.md")]
struct ManualExamples;

/// Not part of the API: the engine's own interface, for the Python bindings and the workspace crate. Like every item that
/// is hidden from the documentation, it may change in any release.
#[doc(hidden)]
pub mod engine {
    pub use crate::boundary::{Blocked, Outward, Plain};
    pub use crate::eval::vm::{Host, Stream, ToolKind, Vm};
    pub use crate::heap::{DictId, ListId, SetId, StrId, Value};
    pub use crate::host::tools::{
        Answer, Approval, Call, CallId, Callee, Decided, Declaration, Dispatcher, Embedder, Ending, HOOK_OPERATIONS,
        Ledger, Nature, Outcome, Registry, Signal, Signature, Slot, Verdict, Woken, new_ticket, pay_for_handoff,
    };
    pub use crate::native::Args;
    pub use crate::pause::{Pause, PendingArguments};
    pub use crate::raise::{Raise, Res, Stop};
    pub use crate::security::Hold;
    pub use crate::session::{
        Session, Transcript, system_monotonic_ns, system_time_ns, unencodable_source, without_panic,
    };
    pub use crate::stdlib::files::{
        Errno, FileError, FileKind, FileResult, FileStatus, FileSystem, MOUNT_POINT, Opening, SharedFileSystem,
        file_modules,
    };
    pub use crate::stdlib::importable;
    pub use crate::stdlib::time::is_zone_name;
    pub use crate::types::{bytes, complex, dict, float, handle, set};
}
