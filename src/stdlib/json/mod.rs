//! `json`: the native reader and writer behind the module's Python interface.

mod read;
mod scan;
mod shapes;
mod strings;
mod write;

use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("json")
        .pure()
        .schema(include_str!("schema.txt"))
        .not_starred(&["decoder", "detect_encoding", "encoder"])
        .natives(&[FUNCTIONS])
        .source(include_str!("json.py")),
    Module::new("json.decoder")
        .pure()
        .not_starred(&["scanstring"])
        .natives(&[DECODER_FUNCTIONS])
        .source(include_str!("json_decoder.py")),
    Module::new("json.encoder").pure().natives(&[FUNCTIONS]).source(include_str!("json_encoder.py")),
];

pub static FUNCTIONS: &[Native] = &[
    native!(read::document, "json._read_document(text, /)"),
    native!(
        raw write::encode,
        "json._write(value, skipkeys, ensure_ascii, check_circular, allow_nan, sort_keys, indent, item_separator, \
         key_separator, default, in_chunks, /)"
    ),
    native!(strings::quote, "json._quote(text, ensure_ascii, /)"),
];

pub static DECODER_FUNCTIONS: &[Native] = &[
    native!(
        raw read::value_at,
        "json._read_value(text, index, strict, object_hook, pairs_hook, parse_float, parse_int, parse_constant, /)"
    ),
    native!(scan::skip_space_at, "json._skip_space(text, index, /)"),
    native!(strings::string_at, "json.scanstring(string, end, strict=, /)"),
];

/// The arguments of a raw native that has exactly `N` required parameters.
fn all_arguments<const N: usize>(args: Args<'_>) -> [Value; N] {
    std::array::from_fn(|index| args.positional[index])
}
