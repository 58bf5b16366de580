//! What is stored of a paused run, besides the variables from before it.
//!
//! The names and the order of the fields are part of the format. A call's id is a digest of them, so a field that a later
//! release adds must be left out where it has its default.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_bytes::{ByteArray, ByteBuf};
use sha2::{Digest, Sha256};

use crate::builtins::handle::Exposure;

/// The rules under which a run that starts now makes its calls. docs/checkpoint-format.md lists those of each revision.
pub const REVISION: u32 = 1;

/// The objects of the host that a journal's values refer to, by their ids.
pub type Handles = hashbrown::HashMap<u64, Arc<Exposure>>;

/// The start of a SHA-256.
pub type Fingerprint = ByteArray<16>;

pub fn fingerprint(parts: &[&[u8]]) -> Fingerprint {
    let mut digest = Sha256::new();
    for part in parts {
        digest.update((part.len() as u64).to_le_bytes());
        digest.update(part);
    }
    let digest = digest.finalize();
    ByteArray::new(std::array::from_fn(|index| digest[index]))
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Journal {
    pub source: String,
    /// The state of the interpreter's random sequence as the run began.
    pub seed: u64,
    /// In order.
    pub events: Vec<Event>,
    /// The ticket and the answer of each call in the background that was not given up. Those that were going on at a
    /// pause are in the order in which they ended.
    pub answers: Vec<(u64, Answer)>,
    pub pending: Request,
    /// Of all standard output before the pause.
    pub printed: Fingerprint,
    /// Without the time spent paused.
    pub elapsed: Duration,
    /// The script's monotonic clock at the pause, if the script has read it.
    pub monotonic: Option<i64>,
    /// Tells apart pauses that are otherwise alike.
    pub nonce: u64,
    /// A run keeps the rules that it began with, or its replay would make other calls.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub revision: u32,
    /// They live only in this process, so a journal that has any cannot be exported.
    #[serde(skip)]
    pub handles: Handles,
}

fn is_zero(number: &u32) -> bool {
    *number == 0
}

/// A call that awaits approval.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Request {
    pub tool: String,
    /// A tuple of the positional arguments and a dict of the others, as [`crate::host::replay::values`] writes them.
    pub arguments: ByteBuf,
    /// The names under which the tool takes the last positional arguments.
    pub parameters: Vec<String>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// A call that the script waited for. The fingerprint is of the tool's name and the arguments.
    Called(Fingerprint, Answer),
    /// A call that went on in the background. The first has ticket 1.
    Started(Fingerprint),
    /// The call that a wait found done, or none if it timed out. A wait for one call without a timeout has no event.
    Woke(Option<u64>),
    /// Nanoseconds since 1970.
    Time(i128),
    Monotonic(i64),
    /// Abandoned objects were finalized, at this occasion for it since the last event. The first is 1.
    Finalized(u64),
}

/// Values are as [`crate::host::replay::values`] writes them.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    Returned(ByteBuf),
    /// The names of an exception's classes, and the tuple of its arguments.
    Raised(String, ByteBuf),
}

impl Answer {
    /// With its place in the journal.
    pub fn bytes(&self) -> usize {
        let (Self::Returned(content) | Self::Raised(_, content)) = self;
        size_of::<Event>() + content.len()
    }
}

impl Event {
    pub fn bytes(&self) -> usize {
        match self {
            Self::Called(_, answer) => answer.bytes(),
            _ => size_of::<Self>(),
        }
    }
}

impl Journal {
    /// The id of the pending call. It follows from the call and all that led to it, so neither can be swapped under it.
    pub fn id(&self) -> String {
        let mut whole = Vec::new();
        ciborium::into_writer(self, &mut whole).expect("a Vec takes any write");
        format!("call_{:032x}", u128::from_be_bytes(*fingerprint(&[&whole])))
    }
}
