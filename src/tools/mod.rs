//! Tools: the host's functions that scripts may call.

// What every host needs.
mod ledger;
mod registry;
mod signal;
mod signature;

// The tools of a Rust host.
mod callback;
mod driver;
mod mailbox;
mod tool;

pub use callback::{Callback, catching_panic};
pub use driver::Driver;
pub use ledger::{Ending, Ledger, PENDING_BYTES, admit_call, call_id, new_ticket};
pub use mailbox::{Job, Mailbox, Outcome};
pub use registry::{Declaration, Registry};
pub use signal::{Signal, Woken};
pub use signature::Signature;
pub use tool::{Answer, Arguments, Tool, ToolCall, ToolError, ToolRequest};
