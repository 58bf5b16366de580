//! `str`.

mod storage;
mod text;

pub use storage::{Str, Strings, count_chars};
pub use text::{Text, TextBuf};

use crate::prelude::*;

pub static STR: Type = Type::new("str");

pub fn write_repr(_vm: &mut Vm, _out: &mut TextBuf, _text: &str) -> Res<()> { todo!() }
/// `ascii(value)`
pub fn ascii(_vm: &mut Vm, _value: Value) -> Res { todo!() }
/// `string[key]`, for an index or a slice.
pub fn get_item(_vm: &mut Vm, _string: StrId, _key: Value) -> Res { todo!() }
pub fn get_slice(_vm: &mut Vm, _string: StrId, _slice: crate::types::slice::Slice) -> Res { todo!() }
/// `part in string`
pub fn contains(_vm: &mut Vm, _string: StrId, _part: Value) -> Res<bool> { todo!() }
pub fn is_identifier(_text: &str) -> bool { todo!() }
