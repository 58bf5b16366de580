//! What the tuples with named fields share: `struct_time` and `IsoCalendarDate`.

use crate::prelude::*;
use crate::runtime::object::Instance;

/// An instance of `class` around a tuple of these items. It accepts no attributes.
pub fn new(vm: &mut Vm, class: &'static Type, items: &[Value]) -> Res<Id<Instance>> {
    let (items, shape) = (vm.new_tuple(items)?, vm.first_shape(class.into()));
    vm.alloc(Instance::new(shape, items))
}

pub fn item(vm: &mut Vm, tuple: TupleId, position: usize) -> Res {
    vm[tuple].get(position).copied().ok_or_else(|| error!(IndexError, "tuple index out of range"))
}

pub fn repr(vm: &mut Vm, class: &str, names: &[&str], tuple: TupleId) -> Res<TextBuf> {
    let mut out = TextBuf::new();
    out.push_str(vm, class)?;
    for (position, name) in names.iter().enumerate() {
        out.push_str(vm, &format!("{}{name}=", if position == 0 { "(" } else { ", " }))?;
        let value = item(vm, tuple, position)?;
        vm.write_repr(&mut out, value)?;
    }
    out.push(vm, ')')?;
    Ok(out)
}
