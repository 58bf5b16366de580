//! The form in which checkpoints hold a digest in progress.

use super::algorithms::{Algorithm, Progress};
use super::blake2_classes::{BLAKE2B, BLAKE2S};
use super::{EXTENDABLE_HASH, HASH, Hash, plain_class};
use crate::builtins::bytes;
use crate::prelude::*;
use crate::state::malformed;
use crate::state::{Form, Part, Parts};

/// More than any run can hash, and few enough that no count of bits overflows.
const MAX_BLOCKS: u64 = 1 << 48;

pub static FORMS: &[Form] = &[
    Form::new(&HASH, save, load).named("hashlib.hash"),
    Form::new(&EXTENDABLE_HASH, save, load).named("hashlib.shake"),
    Form::new(&BLAKE2B, save, load).named("hashlib.blake2b"),
    Form::new(&BLAKE2S, save, load).named("hashlib.blake2s"),
];

fn save(vm: &mut Vm, value: Value) -> Res<Vec<Value>> {
    let hash = vm.heap.object::<Hash>(value).ok_or_else(malformed)?;
    let (name, digest_size, Progress { chain, blocks, pending }) =
        (hash.algorithm.name, hash.digest_size, hash.state.progress());
    let (chain, pending) = (bytes::from_vec(vm, chain)?, bytes::from_vec(vm, pending)?);
    Ok(vec![vm.interned(name).into(), digest_size.save(), chain, blocks.save(), pending])
}

fn take_bytes(vm: &Vm, parts: &mut Parts<'_>) -> Res<Vec<u8>> {
    /// No chaining value or block is longer.
    const MAX_BYTES: usize = 200;
    let content = bytes::as_slice(&vm.heap, parts.optional()?).filter(|content| content.len() <= MAX_BYTES);
    content.map(<[u8]>::to_vec).ok_or_else(malformed)
}

fn load(vm: &mut Vm, class: &'static Type, parts: &mut Parts<'_>) -> Res<Box<dyn Object>> {
    let algorithm = Algorithm::named(&parts.text(vm)?).ok_or_else(malformed)?;
    let digest_size: usize = parts.take(&vm.heap)?;
    let is_possible = match class == plain_class(algorithm) {
        true => digest_size == algorithm.digest_size,
        false => class.name == algorithm.name && (1..=algorithm.digest_size).contains(&digest_size),
    };
    let progress =
        Progress { chain: take_bytes(vm, parts)?, blocks: parts.take(&vm.heap)?, pending: take_bytes(vm, parts)? };
    let mut state = (algorithm.start)();
    if !is_possible || progress.blocks > MAX_BLOCKS || state.resume(&progress).is_none() {
        return Err(malformed());
    }
    Ok(Box::new(Hash { class, algorithm, digest_size, state }))
}
