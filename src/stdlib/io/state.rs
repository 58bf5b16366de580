//! The state by which a stream is copied, as `__getstate__` gives it.

use crate::builtins::{dict, int};
use crate::prelude::*;

pub fn reduce(vm: &mut Vm, this: Value) -> Res {
    let (class, state) = (vm.type_of(this), vm.call_method(this, "__getstate__", &[])?);
    let recipe = [vm.get_attr(class, "__new__")?, vm.new_tuple(&[class])?, state];
    vm.new_tuple(&recipe)
}

/// The items of a state tuple.
pub fn items<const N: usize>(vm: &Vm, this: Value, state: Value) -> Res<[Value; N]> {
    let tuple = Some(vm.heap.payload(state)).filter(|state| matches!(state, Value::Tuple(_)));
    tuple.and_then(|tuple| vm.heap.sequence(tuple)?.first_chunk().copied()).ok_or_else(|| {
        let (class, found) = (vm.type_name(this), vm.type_name(state));
        error!(TypeError, "{class}.__setstate__ argument should be {N}-tuple, got {found}")
    })
}

pub fn position(vm: &mut Vm, position: Value, ordinal: &str) -> Res<usize> {
    if !vm.is_a(position, &int::INT) {
        fail!(TypeError, "{ordinal} item of state must be an integer, got {}", vm.type_name(position));
    }
    usize::try_from(vm.to_index(position)?).map_err(|_| error!(ValueError, "position value cannot be negative"))
}

/// A dict of the attributes that were assigned to a stream, or None.
pub fn attributes(vm: &mut Vm, this: Value) -> Res {
    let read = vm.get_attr(Value::Type(&crate::builtins::object::OBJECT), "__getstate__")?;
    vm.call(read, &[this])
}

pub fn restore_attributes(vm: &mut Vm, this: Value, attributes: Value, ordinal: &str) -> Res<()> {
    let attributes = match vm.heap.payload(attributes) {
        Value::None => return Ok(()),
        Value::Dict(attributes) => attributes,
        _ => fail!(TypeError, "{ordinal} item of state should be a dict, got a {}", vm.type_name(attributes)),
    };
    let mut restore = |vm: &mut Vm, entry: dict::Entry, value| {
        let name = Text::from_arg(vm, entry.key)?;
        let name = vm.script_name(&name)?;
        vm.set_attr(this, name, value).map(|_| true)
    };
    dict::try_each_entry(vm, attributes, &mut restore).map(drop)
}
