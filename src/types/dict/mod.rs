//! `dict`.

use crate::heap::Trace;
use crate::prelude::*;

pub static DICT: Type = Type::new("dict");
pub static MAPPING_PROXY: Type = Type::new("mappingproxy");

#[derive(Clone, Default)]
pub struct Dict {}

impl Trace for Dict {
    fn trace(&self, _: &mut Tracer) { todo!() }
    fn extra_bytes(&self) -> usize { todo!() }
}

impl Dict {
    pub fn len(&self) -> usize { todo!() }
    pub fn is_empty(&self) -> bool { todo!() }
    /// The first entry at or after `position`, and the position after it. Safe to use across changes.
    pub fn entry_from(&self, _position: usize) -> Option<(Value, Value, usize)> { todo!() }
    pub fn iter(&self) -> impl Iterator<Item = (Value, Value)> + '_ { std::iter::empty() }
    /// A dict with the keys of this template, sharing its key table, and one of `values` for each.
    #[inline]
    pub fn with_values(&self, _values: &[Value]) -> Self { todo!() }
}

pub fn new(_vm: &mut Vm) -> Res<DictId> { todo!() }
/// A dict of these distinct keys, whose key table `with_values` can share.
pub fn template(_vm: &mut Vm, _keys: &[StrId]) -> Res<DictId> { todo!() }
/// Ignores `__missing__` and overridden methods, as do the functions below.
pub fn get(_vm: &mut Vm, _dict: DictId, _key: Value) -> Res<Option<Value>> { todo!() }
/// Finds an exact string key without running script code.
pub fn get_str(_heap: &Heap, _dict: DictId, _key: &str) -> Option<Value> { todo!() }
pub fn set(_vm: &mut Vm, _dict: DictId, _key: Value, _value: Value) -> Res<()> { todo!() }
pub fn remove(_vm: &mut Vm, _dict: DictId, _key: Value) -> Res<Option<Value>> { todo!() }
pub fn copy(_vm: &mut Vm, _dict: DictId) -> Res<DictId> { todo!() }
/// Adds the items of a dict or of anything with `keys()` and `__getitem__`.
pub fn merge(_vm: &mut Vm, _dict: DictId, _mapping: Value) -> Res<()> { todo!() }
/// A read-only view of a mapping.
pub fn new_proxy(_vm: &mut Vm, _mapping: Value) -> Res { todo!() }
pub fn write_repr(_vm: &mut Vm, _out: &mut TextBuf, _dict: DictId) -> Res<()> { todo!() }
/// For the VM's loop: the value, or unbound for an absent key; `None` if it takes script code or much work to tell.
#[inline]
pub fn quick_get(_heap: &Heap, _dict: DictId, _key: Value) -> Option<Value> { todo!() }
/// For the VM's loop: stores and returns true, or changes nothing.
#[inline]
pub fn quick_set(_heap: &mut Heap, _dict: DictId, _key: Value, _value: Value) -> bool { todo!() }
