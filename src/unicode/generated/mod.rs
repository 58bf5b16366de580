//! Tables that `codegen/` writes.

pub mod cases;
pub mod charmaps;
pub mod codec_names;
pub mod decompositions;
pub mod multi_byte;
pub mod properties;
pub mod records;
