//! Tables that `codegen/tables.py` writes.

pub mod cases;
pub mod charmaps;
pub mod codec_names;
pub mod decompositions;
pub mod properties;
pub mod records;
