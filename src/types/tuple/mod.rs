//! `tuple`.

use crate::prelude::*;

pub static TUPLE: Type = Type::new("tuple");

pub fn write_repr(_vm: &mut Vm, _out: &mut TextBuf, _tuple: TupleId) -> Res<()> { todo!() }
/// CPython's hash of a tuple.
pub fn hash(_vm: &mut Vm, _tuple: TupleId) -> Res<i64> { todo!() }
/// The hash of a short, shallow tuple of values that have a `Heap::quick_hash`.
pub fn quick_hash(_heap: &Heap, _tuple: TupleId) -> Option<i64> { todo!() }
