//! The checkpoint format: an envelope around the CBOR form of a [`State`]. `docs/checkpoints.md` specifies it.

pub mod cbor;
mod envelope;
mod export;
mod import;
mod library_names;
mod records;

pub use records::Records;

use crate::pause::Journal;
use crate::prelude::*;
use crate::state::State;
use crate::{Config, Error, ErrorKind};

/// The version of the checkpoints that this release writes.
pub const STATE_FORMAT_VERSION: u32 = 1;

/// The error for a checkpoint that is whole and makes no sense.
pub fn unloadable(reason: &str) -> Error {
    Error::new(
        ErrorKind::State { found: Some(STATE_FORMAT_VERSION) },
        format!("the checkpoint cannot be loaded: {reason}"),
    )
}

impl Vm {
    /// A checkpoint of the variables and all that they hold. Call it between `begin_run` and `end_run`.
    pub(crate) fn export_state(&mut self, paused: Option<Journal>, key: Option<&[u8]>) -> Res<Vec<u8>> {
        let state = State { paused, ..export::export(self)? };
        let mut blob = envelope::blank();
        ciborium::into_writer(&state, &mut blob).map_err(|fault| error!(SystemError, "{fault}"))?;
        Ok(envelope::seal(blob, key))
    }

    /// A new interpreter with the state of a checkpoint, and its paused run.
    pub(crate) fn import_state(
        config: Config,
        blob: &[u8],
        key: Option<&[u8]>,
    ) -> Result<(Self, Option<Journal>), Error> {
        let body = envelope::open(blob, key, &config)?;
        let state: State = ciborium::from_reader(body).map_err(|fault| unloadable(&fault.to_string()))?;
        let mut vm = Self::new(config, 0);
        vm.heap.strings.hash_seed = state.hash_seed;
        vm.begin_run(None);
        if let Err(raise) = import::import(&mut vm, &state) {
            return Err(unloadable(&vm.describe_failure(raise).message));
        }
        vm.end_run();
        vm.random_state = state.random_state;
        Ok((vm, state.paused))
    }
}
