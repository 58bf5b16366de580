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

mod api;
mod builtins;
mod check;
mod config;
mod error;
mod eval;
mod host;
mod prelude;
mod runtime;
mod security;
mod serialize;
mod state;
mod stdlib;
mod unicode;

pub use api::interpreter::{Canceller, Decision, Execution, Interpreter, Package, RunOptions};
pub use api::tools::{Arguments, Tool, ToolCall, ToolError, ToolRequest};
pub use api::value::{Format, Value, ValueError};
pub use check::{Problem, ProblemKind};
pub use config::Config;
pub use error::{Error, ErrorKind};
pub use host::session::Usage;
pub use serialize::STATE_FORMAT_VERSION;

#[cfg(doctest)]
#[doc = include_str!("../docs/rust.md")]
struct ManualExamples;

/// Not part of the API: the engine's own interface, for the Python bindings and the workspace crate. Like every item that
/// is hidden from the documentation, it may change in any release.
#[doc(hidden)]
pub mod engine {
    pub use crate::builtins::codecs::decode;
    pub use crate::builtins::{bytes, complex, dict, float, handle, set};
    pub use crate::check::{validate, variable_types};
    pub use crate::config::{Amount, Range, SETTINGS, Setting};
    pub use crate::eval::compile::{Position, outline};
    pub use crate::eval::vm::files::{self, Errno, FileError, FileKind, FileResult, FileStatus, FileSystem, Opening};
    pub use crate::eval::vm::{Host, Manual, Stream, Vm};
    pub use crate::host::replay::{Pause, PendingArguments, install_host, remove_host};
    pub use crate::host::session::{
        Session, Transcript, add_files, cancellation, evaluate, script_variables, system_monotonic_ns, system_time_ns,
        unencodable_source, without_panic,
    };
    pub use crate::host::tools::{
        Answer, Approval, Call, CallId, Callee, Decided, Declaration, Dispatcher, Embedder, Ending, HOOK_OPERATIONS,
        Ledger, Nature, Outcome, Registry, Signal, Signature, Slot, Verdict, Woken, new_ticket, pay_for_handoff,
    };
    pub use crate::host::values::classes::{package_of, plain_form, shared_classes};
    pub use crate::host::values::makers::{int_from_hex, make_for_host, set_for_host};
    pub use crate::host::values::{Blocked, Plain, SizeBudget, convert_nested};
    pub use crate::runtime::heap::{AROUND_RELOCATION, DictId, SetId, StrId, Value};
    pub use crate::runtime::native::{Library, mounts};
    pub use crate::runtime::raise::{Raise, Res, Stop};
    pub use crate::stdlib::STANDARD_LIBRARY;
    pub use crate::stdlib::datetime::is_zone_name;
    #[cfg(feature = "arrays")]
    pub use crate::stdlib::numpy::array::access::array_for_host;
    pub use crate::unicode::surrogates::to_passed_bytes;
}
