//! What persists between runs, as a graph that names no instruction, register or handle.
//!
//! Each value with an identity is a numbered node: a string, bytes, or a [`kind`] and its parts. [`crate::serialize`]
//! writes and reads the graph, and `docs/checkpoint-format.md` lists the parts of each kind.

mod form;
pub mod journal;
mod originals;
pub mod parts;
mod patches;
pub mod sources;

use std::collections::BTreeMap;

pub(crate) use form::form;
pub use form::{Form, Stage};
pub use originals::{functions_inside, is_identified};
pub(crate) use parts::choice;
pub use parts::{Part, Parts, malformed};
pub use patches::Patches;
use serde::{Deserialize, Serialize};

use crate::eval::vm::clocks::Readings;
use crate::state::journal::Journal;

/// What a checkpoint holds besides values. Field names are part of the format.
#[derive(Serialize, Deserialize)]
pub struct Summary {
    pub hash_seed: u64,
    /// Stands for the writer's hash functions. A reader with others must not use the stored hashes.
    pub hashing: i64,
    pub random_state: u64,
    pub identities_given: i64,
    /// The library's public modules, in the order in which they began to load.
    pub modules: Vec<String>,
    pub paused: Option<Journal>,
    #[serde(default, skip_serializing_if = "Readings::is_unread")]
    pub clocks: Readings,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub files: Option<Mounted>,
    /// Whether U+DD800 to U+DDFFF stand for lone surrogates in its strings.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub surrogates: bool,
    /// The version of each package that has been imported.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub packages: BTreeMap<String, String>,
}

/// Says that the files follow the summary.
#[derive(Serialize, Deserialize)]
pub struct Mounted {
    pub is_workspace: bool,
    /// The working directory, or nothing for the root.
    pub directory: String,
}

/// The number that starts the array of each kind of value. None may ever change its meaning.
pub mod kind {
    pub const LIST: u8 = 0;
    pub const TUPLE: u8 = 1;
    pub const DICT: u8 = 2;
    pub const SET: u8 = 3;
    pub const FROZEN_SET: u8 = 4;
    pub const HASHED_DICT: u8 = 5;
    pub const BYTE_ARRAY: u8 = 6;
    pub const BIG_INT: u8 = 7;
    pub const CELL: u8 = 8;
    pub const METHOD: u8 = 9;
    pub const FUNCTION: u8 = 10;
    pub const CLASS: u8 = 11;
    pub const INSTANCE: u8 = 12;
    pub const GENERATOR: u8 = 13;
    pub const ITERATOR: u8 = 14;
    /// A value of a class written in Rust, by its [`Form`](crate::state::Form).
    pub const NATIVE: u8 = 15;
    /// A module, or something that it offers.
    pub const NAMED: u8 = 16;
    /// A class written in Rust, or one of its members.
    pub const BUILTIN: u8 = 17;
    pub const TOOL: u8 = 18;
    /// The start of another string.
    pub const PREFIX: u8 = 19;

    // These appear only in journals.
    pub const TEXT: u8 = 20;
    pub const BYTES: u8 = 21;
    pub const COMPLEX: u8 = 22;
    pub const NAN: u8 = 23;
    pub const HOST_VALUE: u8 = 24;

    /// A class or a value by its name in the [schema](crate::serialize::schema).
    pub const LISTED: u8 = 25;
    /// A module that is not the library's, with its variables.
    pub const MODULE: u8 = 26;
    /// The docstring of something in a package's file.
    pub const DOCSTRING: u8 = 27;
    /// In a journal, text in which U+DD800 to U+DDFFF stand for lone surrogates.
    pub const TEXT_WITH_SURROGATES: u8 = 28;
}
