//! `set` and `frozenset`.

use crate::heap::Trace;
use crate::prelude::*;

pub static SET: Type = Type::new("set");
pub static FROZENSET: Type = Type::new("frozenset");

#[derive(Clone, Default)]
pub struct Set { pub is_frozen: bool }

impl Trace for Set {
    fn trace(&self, _: &mut Tracer) { todo!() }
    fn extra_bytes(&self) -> usize { todo!() }
}

impl Set {
    pub fn len(&self) -> usize { todo!() }
    pub fn is_empty(&self) -> bool { todo!() }
    pub fn iter(&self) -> impl Iterator<Item = Value> + '_ { std::iter::empty() }
}

pub fn new(_vm: &mut Vm, _is_frozen: bool) -> Res<SetId> { todo!() }
pub fn add(_vm: &mut Vm, _set: SetId, _item: Value) -> Res<()> { todo!() }
pub fn update(_vm: &mut Vm, _set: SetId, _iterable: Value) -> Res<()> { todo!() }
pub fn contains(_vm: &mut Vm, _set: SetId, _item: Value) -> Res<bool> { todo!() }
/// A display of three or more constants, in the order that CPython gives it.
pub fn from_constants(_vm: &mut Vm, _items: TupleId) -> Res<SetId> { todo!() }
/// For the VM's loop: `None` if it takes script code or much work to tell.
#[inline]
pub fn quick_contains(_heap: &Heap, _set: SetId, _item: Value) -> Option<bool> { todo!() }
