//! Checksums, digests and the ASCII encodings of binary data.

mod binascii;
mod hashlib;

use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("binascii").natives(&[binascii::FUNCTIONS]).types(&[&binascii::ERROR, &binascii::INCOMPLETE]),
    Module::new("hashlib")
        .natives(&[hashlib::FUNCTIONS])
        .types(hashlib::TYPES)
        .forms(&[hashlib::FORMS])
        .source(include_str!("hashlib.py")),
    Module::new("hmac").natives(&[hashlib::HMAC_FUNCTIONS]).source(include_str!("hmac.py")),
];

/// Whole groups of base64, and whole words.
const PIECE_BYTES: usize = 3 << 14;

/// Hands over data in pieces that are each paid for first, so that long work can be stopped.
fn in_pieces(vm: &mut Vm, data: &[u8], consume: &mut dyn FnMut(&[u8])) -> Res<()> {
    for piece in data.chunks(PIECE_BYTES) {
        vm.charge_items(piece.len())?;
        consume(piece);
    }
    Ok(())
}
