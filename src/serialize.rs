//! The checkpoint format, which `docs/checkpoint-format.md` specifies.
//!
//! Inside the [`envelope`] are these CBOR items: the bytes of the [`Summary`], those of the files if there are any, the
//! array of the nodes, and the array of the [`roots`].

pub mod cbor;
mod classes;
mod envelope;
mod export;
mod fields;
mod forms;
pub mod functions;
pub mod generators;
mod import;
mod instances;
mod library_changes;
mod library_lookup;
mod library_names;
mod omissions;
mod ordering;
mod packages;
mod records;
mod roots;
pub mod schema;
mod tables;

pub use records::Records;

use crate::config::Config;
use crate::error::{Error, ErrorKind};
use crate::prelude::*;
use crate::state::journal::Journal;
use crate::state::{Mounted, Summary};

/// The version of the checkpoints that this release writes.
pub const STATE_FORMAT_VERSION: u32 = 2;

/// What loading the library's modules may take, however tight the limits.
const LIBRARY_OPERATIONS: u64 = 2_000_000;
const LIBRARY_BYTES: usize = 8 << 20;

/// A checkpoint, and what it lacks.
pub struct Checkpoint {
    pub bytes: Vec<u8>,
    /// The name of each variable that was left out, or a phrase for some state of the library, and the reason.
    pub left_out: std::collections::BTreeMap<String, String>,
}

/// The error for a checkpoint that is whole and makes no sense.
pub fn unloadable(reason: &str) -> Error {
    let kind = ErrorKind::State { found: Some(STATE_FORMAT_VERSION) };
    Error::new(kind, format!("the checkpoint cannot be loaded: {reason}"))
}

/// Makes room for handling a state of this size, so that whatever a run could build can be saved and loaded.
fn widen_limits(vm: &mut Vm, bytes: usize) {
    let limits = &mut vm.config;
    limits.max_operations = limits.max_operations.saturating_add(LIBRARY_OPERATIONS + 8 * bytes as u64);
    let usual_bytes = limits.max_memory_bytes.saturating_mul(2).saturating_add(LIBRARY_BYTES);
    limits.max_memory_bytes = usual_bytes.saturating_add(limits.max_memory_bytes);
    limits.max_recursion_depth = limits.max_recursion_depth.max(Config::default().max_recursion_depth);
    limits.max_execution_time = None;
    // Nearly all that is made stays in use until the end, so collecting early would free nothing.
    vm.heap.threshold = usual_bytes;
    vm.begin_run(None);
}

/// A checkpoint of the variables and all that they hold. Call it between `begin_run` and `end_run`.
///
/// It fails for a value that cannot be saved, unless it `may_omit` whatever holds that.
pub(crate) fn export_state(
    vm: &mut Vm,
    paused: Option<Journal>,
    key: Option<&[u8]>,
    may_omit: bool,
) -> Res<Checkpoint> {
    if let Some(exposure) = paused.iter().flat_map(|journal| journal.handles.values()).next() {
        let class = &exposure.class_name;
        return Err(unsupported!(
            "checkpoints",
            "the paused run has used the host's '{class}' object, which cannot be saved"
        ));
    }
    let (limits, threshold) = (vm.config.clone(), vm.heap.threshold);
    let modules = vm.loaded_modules().filter(|&module| !vm.is_private_module(module));
    let modules: Vec<String> = modules.map(|module| vm.module_name(module).to_owned()).collect();
    let summary = Summary {
        hash_seed: vm.heap.strings.hash_seed,
        hashing: tables::hashing(&vm.heap, &modules),
        random_state: vm.random_state,
        identities_given: vm.identities_given,
        modules,
        paused,
        clocks: vm.clocks.readings,
        surrogates: vm.heap.has_surrogates,
        packages: packages::versions(vm),
        files: vm
            .files
            .as_ref()
            .map(|mount| Mounted { is_workspace: vm.has_workspace(), directory: mount.directory.clone() }),
    };
    let (mut blob, mut encoded) = (cbor::Writer(envelope::blank()), Vec::new());
    ciborium::into_writer(&summary, &mut encoded).map_err(|fault| error!(SystemError, "{fault}"))?;
    blob.write(cbor::Token::Bytes(&encoded));
    if let Some(mount) = &vm.files {
        let saved = mount.volume.save().map_err(|reason| unsupported!("checkpoints", "{reason}"))?;
        blob.write(cbor::Token::Bytes(&saved));
    }
    widen_limits(vm, vm.heap.bytes);
    let exported = export::export(vm, &blob.0, envelope::size_limit(&limits), may_omit);
    (vm.config, vm.heap.threshold) = (limits, threshold);
    let (blob, omissions) = exported?;
    let left_out = omissions.into_iter().map(|(holder, what)| (holder.label(vm), format!("it holds {what}")));
    Ok(Checkpoint { bytes: envelope::seal(blob, key), left_out: left_out.collect() })
}

/// Gives a new interpreter the state of a checkpoint, and returns its paused run. After a failure it is of no use.
///
/// Its files stay if the checkpoint has none.
pub(crate) fn import_state(vm: &mut Vm, blob: &[u8], key: Option<&[u8]>) -> Result<Option<Journal>, Error> {
    let (body, limits) = (envelope::open(blob, key, &vm.config)?, vm.config.clone());
    widen_limits(vm, body.len());
    let summary = import::import(vm, body, limits.max_memory_bytes).map_err(|raise| vm.error_of(raise));
    vm.config = limits;
    vm.end_run();
    let summary = summary.and_then(|summary| vm.settle_memory().map(|()| summary).map_err(|raise| vm.error_of(raise)));
    match summary {
        Ok(summary) => Ok(summary.paused),
        Err(Error { kind: ErrorKind::Limit { name, .. }, .. }) => Err(unloadable(&format!("it would pass {name}"))),
        Err(error) => Err(unloadable(&error.message)),
    }
}
