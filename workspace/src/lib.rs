//! A transactional workspace: sandboxed scripts edit files virtually, and only the approved diff reaches the disk.
//!
//! ```
//! use interpretthis_workspace::{Decision, Policy, Workspace};
//!
//! # let scratch = std::env::temp_dir().join(format!("interpretthis-example-{}", std::process::id()));
//! # let (project, store) = (scratch.join("project"), scratch.join("store"));
//! # std::fs::create_dir_all(&project)?;
//! let workspace = Workspace::open_with_store(&project, Policy::strict(), &store)?;
//! let transaction = workspace.preview("open('notes.txt', 'w').write('hello\\n')")?;
//! assert_eq!(transaction.decision, Decision::Review);
//! assert!(transaction.diff()?.ends_with("+hello\n"));
//! assert!(!project.join("notes.txt").exists());
//!
//! workspace.approve(&transaction.id, "reviewer")?;
//! workspace.commit(&transaction.id)?;
//! assert_eq!(std::fs::read_to_string(project.join("notes.txt"))?, "hello\n");
//! # drop(workspace);
//! # std::fs::remove_dir_all(scratch)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod attributes;
mod blocks;
mod change;
mod commit;
mod diff;
mod disk;
mod error;
mod escaping;
mod names;
mod patterns;
mod platform;
mod policy;
mod preview;
mod reader;
mod record;
mod session;
mod store;
mod survey;
mod text;
mod transaction;
mod undo;
mod versions;
mod view;
mod wording;
mod workspace;

pub use change::{Change, ChangeKind, EntryType};
pub use commit::Progress;
pub use error::{Error, ErrorKind};
pub use patterns::DEFAULT_PROTECTED;
pub use policy::{Decision, Mode, Policy};
pub use session::Session;
pub use store::STORE_FORMAT_VERSION;
pub use transaction::{Approval, ApprovalOptions, Receipt, State, Transaction};
pub use workspace::Workspace;

#[cfg(doctest)]
#[doc = include_str!("../../docs/workspace.md")]
struct ManualExamples;

/// Not part of the API: for the Python bindings. Like every item that is hidden from the documentation, it may change in
/// any release.
#[doc(hidden)]
pub mod bindings {
    pub use crate::error::without_panic;
    pub use crate::escaping::{DECEPTIVE, shown};
    pub use crate::names::Protection;
    pub use crate::reader::Reader;
    pub use crate::session::{Draft, Purpose};
}
