//! Regular expressions, data formats and in-memory streams.

mod csv;
mod io;
mod json;
mod re;
mod regex;

use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("csv")
        .natives(&[csv::FUNCTIONS])
        .types(&[&csv::ERROR])
        .forms(&[csv::FORMS])
        .source(include_str!("csv/csv.py")),
    Module::new("_csv_sniffer").source(include_str!("csv/_csv_sniffer.py")),
    Module::new("io").types(io::TYPES).forms(io::FORMS).source(include_str!("io/io.py")),
    Module::new("_io_protocols").source(include_str!("io/_io_protocols.py")),
    Module::new("_io_text").source(include_str!("io/_io_text.py")),
    Module::new("_io_wrappers").source(include_str!("io/_io_wrappers.py")),
    Module::new("json").natives(&[json::FUNCTIONS]).source(include_str!("json/json.py")),
    Module::new("json.decoder").natives(&[json::DECODER_FUNCTIONS]).source(include_str!("json/json_decoder.py")),
    Module::new("json.encoder").natives(&[json::FUNCTIONS]).source(include_str!("json/json_encoder.py")),
    Module::new("re")
        .natives(&[re::FUNCTIONS])
        .types(&[&re::PATTERN, &re::MATCH])
        .forms(&[re::FORMS])
        .source(include_str!("re/re.py")),
    Module::new("_re_flags").source(include_str!("re/_re_flags.py")),
    Module::new("_re_scanner").source(include_str!("re/_re_scanner.py")),
];

/// A hash for a `HashTable`, which reads the high bits that the hash of a string lacks.
fn spread_hash(hash: i64) -> u64 {
    (hash as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}
