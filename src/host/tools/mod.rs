//! Tools: the host's functions that scripts may call.

mod approval;
mod binding;
mod costs;
mod delivery;
mod dispatch;
mod embedder;
mod guarding;
mod ledger;
mod registry;
mod signal;
mod signature;

pub use approval::{Decided, Verdict};
pub use binding::Slot;
pub use costs::{FAILURE_OPERATIONS, HOOK_OPERATIONS, PENDING_BYTES, admit_call, pay_for_handoff};
pub use dispatch::{Conclusion, Dispatcher};
pub use embedder::{Answer, Call, Callee, Embedder, Nature, Outcome};
pub use ledger::{CallId, Ending, Ledger, new_ticket};
pub use registry::{Approval, Declaration, Registry};
pub use signal::{Signal, Woken};
pub use signature::Signature;
