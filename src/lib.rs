//! A sandboxed Python interpreter for untrusted and LLM-written code.

#![forbid(unsafe_code)]

mod boundary;
mod builtins;
mod config;
mod error;
mod eval;
mod exceptions;
mod heap;
mod native;
mod object;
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

pub use config::Config;
pub use error::{Error, ErrorKind};
pub use serialize::STATE_FORMAT_VERSION;
pub use session::Usage;

/// The engine's own interface, for the Python bindings. It may change in any release.
#[doc(hidden)]
pub mod engine {
    pub use crate::boundary::{Blocked, Outward, Plain};
    pub use crate::eval::compile::{CompileError, CompileErrorKind, Options, compile};
    pub use crate::eval::vm::{Cause, Failure, Host, Stream, ToolKind, Vm};
    pub use crate::heap::{DictId, ListId, SetId, StrId, Value};
    pub use crate::native::Args;
    pub use crate::raise::{Raise, Res, Stop};
    pub use crate::security::Hold;
    pub use crate::session::{Session, Transcript, system_monotonic_ns, system_time_ns, unencodable_source};
    pub use crate::tools::{Declaration, Ending, Ledger, Record, Registry, Signal, Signature, Woken};
    pub use crate::types::{bytes, complex, dict, set};
}
