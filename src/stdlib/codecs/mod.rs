//! `codecs`.

use crate::builtins::codecs::canonical_names;
use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("codecs").schema(include_str!("schema.txt")).source(include_str!("codecs.py")),
    Module::new("_idna_tables").source(include_str!("generated/_idna_tables.py")),
    Module::new("_text_codecs").source(include_str!("_text_codecs.py")),
    Module::new("_codec_names").natives(&[CODEC_FUNCTIONS]),
];

static CODEC_FUNCTIONS: &[Native] = &[native!(canonical_name, "_codec_names.lookup(encoding, /)")];

fn canonical_name(vm: &mut Vm, encoding: Text) -> Res<&'static str> {
    vm.charge(10)?;
    Ok(canonical_names(&encoding)?.1)
}
