//! `_structure`: what this group's Python code cannot say in Python.

use crate::prelude::*;

pub static FUNCTIONS: &[Native] = &[
    native!(guarded_repr, "_structure.guarded_repr(obj, show, fallback, /)"),
    native!(repr_fields, "_structure.repr_fields(obj, label, names, /)"),
    native!(rebind_class_cell, "_structure.rebind_class_cell(function, old, new, /)"),
    native!(generic_alias, "_structure.generic_alias(origin, arguments, /)"),
    native!(make_awaitable, "_structure.make_awaitable(value, /)"),
];

/// `show(object)`, or the fallback if the object is already being shown.
fn guarded_repr(vm: &mut Vm, object: Value, show: Value, fallback: Value) -> Res {
    let mut text = fallback;
    vm.guard_repr(object, |vm| vm.call(show, &[object]).map(|shown| text = shown))?;
    Ok(text)
}

/// `label(name=value, ...)` for the attributes of these names.
fn repr_fields(vm: &mut Vm, object: Value, label: Text, names: Value) -> Res<TextBuf> {
    let mut out = TextBuf::new();
    let is_shown = vm.guard_repr(object, |vm| {
        out.push_str(vm, &label)?;
        out.push(vm, '(')?;
        let mut separator = "";
        vm.for_each(names, |vm, name| {
            let text = Text::from_arg(vm, name)?;
            let name = vm.script_name(&text)?;
            let value = vm.get_attr(object, name)?;
            [std::mem::replace(&mut separator, ", "), &text, "="].iter().try_for_each(|part| out.push_str(vm, part))?;
            vm.write_repr(&mut out, value)
        })?;
        out.push(vm, ')')
    })?;
    if !is_shown {
        out.push_str(vm, "...")?;
    }
    Ok(out)
}

/// Points the `super()` of a method at the class that replaces its own. Anything but a function is left alone.
fn rebind_class_cell(vm: &mut Vm, function: Value, old: Value, new: Value) -> Res<()> {
    if let Value::Function(function) = function {
        for cell in vm[function].captures.clone() {
            if vm[cell].0 == old {
                vm[cell].0 = new;
            }
        }
    }
    Ok(())
}

/// Lets `await` drive a generator. Any other value is returned as it is.
fn make_awaitable(vm: &mut Vm, value: Value) -> Res {
    if let Value::Generator(generator) = value {
        vm[generator].is_awaitable = true;
    }
    Ok(value)
}

/// For `__class_getitem__`. It leaves the module of aliases unloaded until a script subscripts the class.
fn generic_alias(vm: &mut Vm, origin: Value, arguments: Value) -> Res {
    vm.call_library("_aliases", "GenericAlias", &[origin, arguments])
}
