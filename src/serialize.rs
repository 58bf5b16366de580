//! The checkpoint format: an envelope around the CBOR form of a [`State`].
//!
//! | Bytes | Content |
//! |---|---|
//! | 8 | [`MAGIC`] |
//! | 4 | the format's version, little-endian |
//! | 8 | the length of the body, little-endian |
//! | any | the body |
//! | 32 | SHA-256 of all before it |

mod export;
mod import;
mod library_names;

use sha2::{Digest, Sha256};

use crate::Config;
use crate::prelude::*;
use crate::state::State;

/// The version of the checkpoints that this release writes.
pub const STATE_FORMAT_VERSION: u32 = 1;

const MAGIC: &[u8; 8] = b"ITHSTATE";
const HEADER_BYTES: usize = MAGIC.len() + 4 + 8;
const DIGEST_BYTES: usize = 32;

/// Why a checkpoint was refused.
#[derive(Debug)]
pub struct StateError {
    pub message: String,
    /// The version that it claims, if that could be read.
    pub found: Option<u32>,
}

/// The most bytes that a checkpoint of an interpreter with this configuration may have.
fn size_limit(config: &Config) -> usize {
    config.max_memory_bytes.saturating_mul(2).saturating_add(1 << 20)
}

fn open_envelope<'a>(blob: &'a [u8], config: &Config) -> Result<&'a [u8], StateError> {
    let refuse = |found, message: &str| Err(StateError { message: message.to_owned(), found });
    if !blob.starts_with(&MAGIC[..blob.len().min(MAGIC.len())]) {
        return refuse(None, "this is not a checkpoint");
    }
    let header = blob.get(MAGIC.len()..).and_then(|rest| rest.split_first_chunk::<4>());
    let Some((version, (length, rest))) =
        header.and_then(|(version, rest)| Some((version, rest.split_first_chunk::<8>()?)))
    else {
        return refuse(None, "the checkpoint is truncated");
    };
    let version = u32::from_le_bytes(*version);
    let found = Some(version);
    if version != STATE_FORMAT_VERSION {
        return refuse(
            found,
            &format!("the checkpoint has format {version}, and this release reads {STATE_FORMAT_VERSION}"),
        );
    }
    if blob.len() > size_limit(config) {
        return refuse(found, "the checkpoint is too large for max_memory_bytes");
    }
    match rest.split_last_chunk::<DIGEST_BYTES>() {
        Some((body, digest)) if body.len() as u64 >= u64::from_le_bytes(*length) => {
            if Sha256::digest(&blob[..HEADER_BYTES + body.len()])[..] == digest[..] {
                Ok(body)
            } else {
                refuse(found, "the checkpoint has been changed: its checksum does not match")
            }
        }
        _ => refuse(found, "the checkpoint is truncated"),
    }
}

impl Vm {
    /// A checkpoint of the variables and all that they hold. Call it between `begin_run` and `end_run`.
    pub fn export_state(&mut self) -> Res<Vec<u8>> {
        let state = export::export(self)?;
        let mut blob = [&MAGIC[..], &STATE_FORMAT_VERSION.to_le_bytes(), &[0; 8]].concat();
        ciborium::into_writer(&state, &mut blob).map_err(|fault| error!(SystemError, "{fault}"))?;
        let length = (blob.len() - HEADER_BYTES) as u64;
        blob[HEADER_BYTES - 8..HEADER_BYTES].copy_from_slice(&length.to_le_bytes());
        let digest = Sha256::digest(&blob);
        blob.extend_from_slice(&digest);
        Ok(blob)
    }

    /// A new interpreter with the state of a checkpoint.
    pub fn import_state(config: Config, blob: &[u8]) -> Result<Self, StateError> {
        let invalid = |message: String| StateError { message, found: Some(STATE_FORMAT_VERSION) };
        let body = open_envelope(blob, &config)?;
        let state: State =
            ciborium::from_reader(body).map_err(|fault| invalid(format!("the checkpoint is malformed: {fault}")))?;
        let mut vm = Self::new(config, 0);
        vm.heap.strings.hash_seed = state.hash_seed;
        vm.begin_run(None);
        if let Err(raise) = import::import(&mut vm, &state) {
            return Err(invalid(format!("the checkpoint cannot be loaded: {}", vm.describe_failure(raise).message)));
        }
        vm.end_run();
        vm.random_state = state.random_state;
        Ok(vm)
    }
}
