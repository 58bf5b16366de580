//! What `_frames` needs from the engine. The library's own frames are never shown.

use crate::builtins::code::CodeObject;
use crate::builtins::function::globals_of;
use crate::builtins::traceback::{Traceback, no_frame};
use crate::prelude::*;

type Entry = Ref<Traceback>;

pub static FUNCTIONS: &[Native] = &[
    native!(stack, "_frames._stack()"),
    native!(code, "_frames._code(entry, /)"),
    native!(globals, "_frames._globals(entry, /)"),
    native!(locals, "_frames._locals(entry, position, /)"),
];

/// The position of each frame and an entry for it, in turn, outermost first.
fn stack(vm: &mut Vm) -> Res<ListId> {
    if !vm.in_package() {
        no_frame(vm)?;
    }
    vm.charge(2 * vm.frames.len())?;
    let list = vm.empty_list()?;
    for (position, entry) in vm.frame_entries().collect::<Vec<_>>() {
        let entry = vm.new_object(entry)?;
        [position.into(), entry.into()].into_iter().try_for_each(|item| vm.push(list, item))?;
    }
    Ok(list)
}

fn function(vm: &mut Vm, entry: Entry) -> Res<Id<crate::builtins::function::Function>> {
    match vm[entry].function {
        Value::Function(function) if vm.in_package() => Ok(function),
        _ => Err(unsupported!("frames", "this frame cannot be inspected; use the traceback module")),
    }
}

fn code(vm: &mut Vm, entry: Entry) -> Res<Ref<CodeObject>> {
    let function = function(vm, entry)?;
    vm.new_object(CodeObject(vm.codes[vm[function].code].code().clone()))
}

fn globals(vm: &mut Vm, entry: Entry) -> Res {
    function(vm, entry).and_then(|function| globals_of(vm, function))
}

/// None once the frame has been left.
fn locals(vm: &mut Vm, entry: Entry, position: Option<i64>) -> Res<Option<Value>> {
    let function = function(vm, entry)?;
    let frame = position.and_then(|position| vm.frames.get(position as usize).copied());
    frame.filter(|frame| frame.function == function).map(|frame| vm.locals_of(frame)).transpose()
}
