//! Makes the exception that a script gets for a tool's failure.
//!
//! A failure is told by the names of its classes and by its arguments. The names are separated by spaces, nearest first:
//! any of the library's, such as `json.JSONDecodeError`, and then a built-in one. After the name of a library's class,
//! the last argument may be a dict of attributes. Those of an `ExceptionGroup` are its message and a tuple that has the
//! names and the arguments of each member.

use crate::host::replay::note_failure;
use crate::prelude::*;

/// The exception for the failure of the tool call with this ticket.
pub fn tool_exception(vm: &mut Vm, classes: &str, arguments: &[Value], ticket: u64) -> Raise {
    note_failure(vm, classes, arguments);
    new_tool_exception(vm, classes, arguments, ticket).map_or_else(|stop| stop, Raise::thrown)
}

/// If the class does not take these arguments, they are kept without being checked.
pub fn new_tool_exception(vm: &mut Vm, classes: &str, arguments: &[Value], ticket: u64) -> Res {
    let (mut arguments, attributes) = match arguments {
        [arguments @ .., Value::Dict(attributes)] if classes.contains(' ') => (arguments.to_vec(), Some(*attributes)),
        _ => (arguments.to_vec(), None),
    };
    if let ("ExceptionGroup", [_, members @ Value::Tuple(_)]) = (classes, &mut arguments[..]) {
        *members = group_members(vm, *members, ticket)?;
    }
    let exception = match nearest_library_class(vm, classes)? {
        Some(class) => library_exception(vm, class, &arguments, attributes)?,
        None => builtin_exception(vm, classes.rsplit(' ').next().unwrap_or(classes), &arguments)?,
    };
    vm.update_exception(exception, |data| data.tool_failure = Some(ticket));
    Ok(exception)
}

fn group_members(vm: &mut Vm, described: Value, ticket: u64) -> Res {
    let mut members = vm.items(described)?;
    for member in &mut members {
        if let Some(&[Value::Str(classes), Value::Tuple(arguments)]) = vm.heap.sequence(*member) {
            let (classes, arguments) = (vm.text(classes), vm[arguments].to_vec());
            *member = vm.nested(|vm| new_tool_exception(vm, &classes, &arguments, ticket))?;
        }
    }
    vm.new_list(members)
}

fn nearest_library_class(vm: &mut Vm, classes: &str) -> Res<Option<Value>> {
    for (module, name) in classes.split(' ').filter_map(|class| class.rsplit_once('.')) {
        if !vm.library.is_importable(module, false) || name.starts_with('_') {
            continue;
        }
        match vm.import_member(module, name) {
            Ok(class) if class.is_class() && vm.mro(class).contains(&(&exceptions::Exception).into()) => {
                return Ok(Some(class));
            }
            Err(stop) if stop.is_stop() => return Err(stop),
            _ => {}
        }
    }
    Ok(None)
}

/// Its `__init__` does not run, since the arguments are those that the host's own has left in `args`.
fn library_exception(vm: &mut Vm, class: Value, arguments: &[Value], attributes: Option<DictId>) -> Res {
    let exception = vm.blank_exception(class, arguments)?;
    if let Some(attributes) = attributes {
        vm.call_library("_sandbox", "set_instance_state", &[exception, attributes.into()])?;
    }
    Ok(exception)
}

fn builtin_exception(vm: &mut Vm, name: &str, arguments: &[Value]) -> Res {
    let known = exceptions::ALL.iter().copied().find(|known| known.qualified_name == name);
    let class = known.unwrap_or(&exceptions::Exception);
    match vm.call(class.into(), arguments) {
        Err(raise) if !raise.is_stop() => {
            let class = if name.ends_with("ExceptionGroup") { &exceptions::Exception } else { class };
            vm.blank_exception(class.into(), arguments)
        }
        made => made,
    }
}
