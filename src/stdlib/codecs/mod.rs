//! `codecs`.

use crate::builtins::bytes::BytesLike;
use crate::builtins::codecs::{self, canonical_names};
use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("codecs")
        .schema(include_str!("schema.txt"))
        .not_starred(SINGLE_CODECS)
        .source(include_str!("codecs.py")),
    Module::new("_codec_functions").part_of("codecs").source(include_str!("_codec_functions.py")),
    Module::new("_codec_pieces").source(include_str!("_codec_pieces.py")),
    Module::new("_codec_streams").part_of("codecs").source(include_str!("_codec_streams.py")),
    Module::new("_idna_tables").source(include_str!("generated/_idna_tables.py")),
    Module::new("_text_codecs").source(include_str!("_text_codecs.py")),
    Module::new("_codec_names").natives(&[CODEC_FUNCTIONS]),
];

const SINGLE_CODECS: &[&str] = &[
    "ascii_decode",
    "ascii_encode",
    "escape_decode",
    "escape_encode",
    "latin_1_decode",
    "latin_1_encode",
    "raw_unicode_escape_decode",
    "raw_unicode_escape_encode",
    "unicode_escape_decode",
    "unicode_escape_encode",
    "utf_16_be_decode",
    "utf_16_be_encode",
    "utf_16_decode",
    "utf_16_encode",
    "utf_16_le_decode",
    "utf_16_le_encode",
    "utf_32_be_decode",
    "utf_32_be_encode",
    "utf_32_decode",
    "utf_32_encode",
    "utf_32_le_decode",
    "utf_32_le_encode",
    "utf_8_decode",
    "utf_8_encode",
];

static CODEC_FUNCTIONS: &[Native] = &[
    native!(canonical_name, "_codec_names.lookup(encoding, /)"),
    native!(whole_length, "_codec_names.multi_byte_length(data, encoding, /)"),
];

fn canonical_name(vm: &mut Vm, encoding: Text) -> Res<&'static str> {
    vm.charge(10)?;
    Ok(canonical_names(&encoding)?.1)
}

fn whole_length(vm: &mut Vm, data: BytesLike, encoding: Text) -> Res<usize> {
    codecs::whole_length(vm, &data, &encoding)
}
