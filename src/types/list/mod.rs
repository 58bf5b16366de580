//! `list`.

use crate::prelude::*;

pub static LIST: Type = Type::new("list");

pub fn extend(_vm: &mut Vm, _list: ListId, _iterable: Value) -> Res<()> { todo!() }
pub fn get_slice(_vm: &mut Vm, _list: ListId, _slice: crate::types::slice::Slice) -> Res { todo!() }
pub fn write_repr(_vm: &mut Vm, _out: &mut TextBuf, _list: ListId) -> Res<()> { todo!() }
/// `list.sort`; `key` may be None.
pub fn sort(_vm: &mut Vm, _list: ListId, _key: Value, _reverse: bool) -> Res<()> { todo!() }
