//! The annotations of a class, which are evaluated when they are first read.

use super::{AnyClass, store};
use crate::builtins::dict;
use crate::prelude::*;
use crate::runtime::object::Class;

/// Where a class keeps the function that was assigned to its `__annotate__`, as in CPython.
const GIVEN_ANNOTATE: &str = "__annotate_func__";

/// Notes `(name, text, thunk)` in the namespace of a class body.
pub fn record_annotation(vm: &mut Vm, namespace: Value, entry: &[Value]) -> Res<()> {
    let Value::Dict(namespace) = vm.heap.payload(namespace) else { return Ok(()) };
    let key = vm.name_str(names::ANNOTATION_THUNKS).into();
    let entries = match dict::get(vm, namespace, key)? {
        Some(Value::List(entries)) => entries,
        _ => {
            let entries = vm.empty_list()?;
            dict::set(vm, namespace, key, entries.into())?;
            entries
        }
    };
    let entry = vm.new_tuple(entry)?;
    vm.push(entries, entry)
}

/// Evaluates what [`record_annotation`] noted. If `is_lenient`, an annotation that cannot be evaluated is its text.
fn evaluate_annotations(vm: &mut Vm, entries: Option<Value>, is_lenient: bool) -> Res {
    let annotations = dict::new(vm)?;
    let Some(entries) = entries else { return Ok(annotations.into()) };
    vm.for_each(entries, |vm, entry| {
        let mut parts = [Value::None; 3];
        vm.unpack(entry, &mut parts)?;
        let [name, text, thunk] = parts;
        let value = match if thunk.is_none() { Ok(text) } else { vm.call(thunk, &[]) } {
            Err(raise) if is_lenient && raise.is(vm, &exceptions::Exception) => text,
            result => result?,
        };
        dict::set(vm, annotations, name, value)
    })?;
    Ok(annotations.into())
}

/// The annotations of a class or of the namespace of its body.
pub fn own_annotations(vm: &mut Vm, owner: Value, is_lenient: bool) -> Res {
    let find = |vm: &mut Vm, text: &str| match vm.heap.payload(owner) {
        Value::Dict(namespace) => dict::get_str(&vm.heap, namespace, text),
        Value::Class(_) => vm.names.find(text).and_then(|name| vm.own_class_attribute(owner, name)),
        _ => None,
    };
    let known = if let Value::Class(id) = owner { vm[id].annotations.bound() } else { None };
    match known.or_else(|| find(vm, "__annotations__")) {
        Some(annotations) => Ok(annotations),
        None => {
            let annotate = find(vm, GIVEN_ANNOTATE).or_else(|| find(vm, "__annotate__"));
            if let Some(annotate) = annotate.filter(|&annotate| vm.is_callable(annotate)) {
                return crate::builtins::function::call_annotate(vm, annotate);
            }
            let entries = find(vm, "__annotation_thunks__");
            evaluate_annotations(vm, entries, is_lenient)
        }
    }
}

pub fn get(vm: &mut Vm, this: AnyClass) -> Res {
    let Value::Class(id) = this.0 else {
        fail!(AttributeError, "type object '{}' has no attribute '__annotations__'", vm.shown_name(this.0));
    };
    vm[id].annotations = own_annotations(vm, this.0, false)?;
    Ok(vm[id].annotations)
}

pub fn set(vm: &mut Vm, this: Id<Class>, value: Value) -> Res<()> {
    vm[this].annotations = value;
    store(vm, this, names::ANNOTATION_THUNKS, Value::Unbound)
}

pub fn annotate(vm: &mut Vm, this: AnyClass) -> Res {
    vm.call_library("_annotation_formats", "annotate_function_of", &[this.0])
}

pub fn set_annotate(vm: &mut Vm, this: Id<Class>, annotate: Value) -> Res<()> {
    if !annotate.is_none() && !vm.is_callable(annotate) {
        fail!(TypeError, "__annotate__ must be callable or None");
    }
    let name = vm.name(GIVEN_ANNOTATE);
    store(vm, this, name, annotate)?;
    if annotate.is_none() { Ok(()) } else { set(vm, this, Value::Unbound) }
}
