//! `_structure`: what this group's Python code cannot say in Python.

use crate::prelude::*;

pub static FUNCTIONS: &[Native] = &[
    native!(export, "_structure.export(module, name, make, /)"),
    native!(new_tuple, "_structure.new_tuple(class, items, /)").pure(),
    native!(hash_member, "Enum.hash_member(self)").known_as(Known::MemberHash),
    native!(|_: &mut Vm| Ok(0_i64), "Counter.zero_count(self, key, /)").quick(zero),
    native!(guarded_repr, "_structure.guarded_repr(obj, show, fallback, /)"),
    native!(repr_fields, "_structure.repr_fields(obj, label, names, comma, /)"),
    native!(rebind_class_cell, "_structure.rebind_class_cell(function, old, new, /)"),
    native!(generic_alias, "_structure.generic_alias(origin, arguments, /)"),
    native!(make_awaitable, "_structure.make_awaitable(value, /)"),
];

/// The `__getattr__` of a module that makes some of its public names on first use. It keeps what `make(name)` gives.
fn export(vm: &mut Vm, module: Text, name: This<Text>, make: Value) -> Res {
    let (id, text) = (vm.import(&module)?, &name.inner);
    let is_listed = |&known: &Value| matches!(known, Value::Str(known) if vm.str(known) == &**text);
    let listed = vm.globals.get(id, names::ALL).and_then(|all| vm.heap.sequence(all)).unwrap_or_default();
    if !listed.iter().any(is_listed) {
        fail!(AttributeError, "module '{module}' has no attribute '{text}'");
    }
    let value = vm.with_identities_of(&format!("{module}.{text}"), |vm| vm.call(make, &[name.value]))?;
    let name = vm.script_name(text)?;
    vm.globals.set_original(id, name, value);
    vm.note_original(id, name, value);
    Ok(value)
}

/// `tuple.__new__(class, items)` without its generality, for named tuples.
fn new_tuple(vm: &mut Vm, class: Value, items: TupleId) -> Res {
    if !class.is_class() || vm.builtin_base(class) != &crate::builtins::tuple::TUPLE {
        fail!(TypeError, "tuple.__new__(X): X is not a subtype of tuple");
    }
    vm.learn_likeness(class);
    vm.new_instance(class, items.into())
}

/// `Enum.__hash__`. It is native because members are common as keys.
fn hash_member(vm: &mut Vm, member: Value) -> Res<i64> {
    let name = vm.get_attr(member, "_name_")?;
    vm.nested(|vm| vm.hash(name))
}

/// The hot loop's shortcut for `Counter.__missing__`.
fn zero(_: &mut Heap, arguments: &[Value]) -> Value {
    if arguments.len() == 2 { Value::Int(0) } else { Value::Unbound }
}

/// `show(object)`, or the fallback if the object is already being shown.
fn guarded_repr(vm: &mut Vm, object: Value, show: Value, fallback: Value) -> Res {
    let mut text = fallback;
    vm.guard_repr(object, |vm| vm.call(show, &[object]).map(|shown| text = shown))?;
    Ok(text)
}

/// `label(name=value, ...)` for the attributes of these names.
fn repr_fields(vm: &mut Vm, object: Value, label: Text, names: Value, comma: Text) -> Res<TextBuf> {
    let mut out = TextBuf::new();
    let is_shown = vm.guard_repr(object, |vm| {
        out.push_str(vm, &label)?;
        out.push(vm, '(')?;
        let mut separator = "";
        vm.for_each(names, |vm, name| {
            let text = Text::from_arg(vm, name)?;
            let name = vm.script_name(&text)?;
            let value = vm.get_attr(object, name)?;
            [std::mem::replace(&mut separator, &comma), &text, "="]
                .iter()
                .try_for_each(|part| out.push_str(vm, part))?;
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
