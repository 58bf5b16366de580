//! Tools: the host's functions that scripts may call.

mod driver;
mod ledger;
mod registry;
mod signal;
mod signature;
mod tool;

pub use driver::{Desk, Driver, guarded};
pub use ledger::{Ending, Ledger, PENDING_BYTES, admit_call, call_id, new_ticket};
pub use registry::{Declaration, Registry};
pub use signal::{Signal, Woken};
pub use signature::Signature;
pub use tool::{Answer, Arguments, Function, Tool, ToolCall, ToolError, ToolRequest};
