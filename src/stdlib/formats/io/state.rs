//! The state by which a stream is copied and stored.

use crate::prelude::*;
use crate::serialize::Form;
use crate::types::{dict, int};

/// Stored state names these.
pub static RESTORERS: &[Native] = &[native!(restore, "io._restore_stream(class, is_closed, /)")];

/// Unlike CPython, this accepts a closed stream, since a `with` statement leaves one in a variable.
pub fn reduce(vm: &mut Vm, this: Value) -> Res {
    let is_closed = vm.get_attr(this, "closed")?;
    let state = if vm.truth(is_closed)? { Value::None } else { vm.call_method(this, "__getstate__", &[])? };
    let arguments = vm.new_tuple(&[vm.type_of(this), is_closed])?;
    let restore = vm.import_member("io", "_restore_stream")?;
    vm.new_tuple(&[restore, arguments, state])
}

fn restore(vm: &mut Vm, class: Value, is_closed: bool) -> Res {
    let stream = vm.call_method(Value::Type(&super::base::IO_BASE), "__new__", &[class])?;
    if is_closed {
        vm.call_method(stream, "close", &[])?;
    }
    Ok(stream)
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
    let read = vm.get_attr(Value::Type(&crate::types::object::OBJECT), "__getstate__")?;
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

const fn stream(class: &'static Type) -> Form {
    Form::reduced(class, Some(("io", "_restore_stream")))
}

pub static FORMS: &[Form] = &[
    stream(&super::base::IO_BASE),
    stream(&super::base::RAW_BASE),
    stream(&super::base::BUFFERED_BASE),
    stream(&super::base::TEXT_BASE),
    stream(&super::bytes_stream::BYTES_IO),
    stream(&super::text_stream::STRING_IO),
];
