//! `weakref` and `gc`.

use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("weakref").schema(include_str!("schema.txt")).source(include_str!("weakref.py")),
    Module::new("gc").natives(&[&[native!(Vm::collect_now, "gc._collect()")]]).source(include_str!("gc.py")),
    Module::new("_weak_references").part_of("weakref").source(include_str!("_weak_references.py")),
    Module::new("_weak_links").natives(&[FUNCTIONS]),
    Module::new("_weak_tables").part_of("weakref").source(include_str!("_weak_tables.py")),
];

static FUNCTIONS: &[Native] = &[
    native!(link, "_weak_links.link(holder, target, is_shared, is_prompt, /)"),
    native!(target, "_weak_links.target(holder, /)"),
    native!(|vm: &mut Vm, target: Value| Ok(vm.finalizers.weak.shared_holder(target)), "_weak_links.shared(target, /)"),
    native!(check, "_weak_links.check(target, /)"),
    native!(all, "_weak_links.links()"),
    native!(Vm::finalize_promptly, "_weak_links.catch_up()"),
];

fn link(vm: &mut Vm, holder: Value, target: Value, is_shared: bool, is_prompt: bool) -> Res<()> {
    vm.link_weakly(holder, target, is_shared, is_prompt)
}

fn target(vm: &mut Vm, holder: Value) -> Res<Option<Value>> {
    Ok(vm.finalizers.weak.target(holder).map(|target| vm.rooted(target)))
}

fn has_room_for_references(vm: &mut Vm, class: Value) -> Res<bool> {
    for base in vm.mro(class).into_iter().filter(|base| matches!(base, Value::Class(_))) {
        let Some(slots) = vm.own_class_attribute(base, names::SLOTS) else { return Ok(true) };
        let wanted = vm.interned("__weakref__");
        if vm.contains(slots, wanted.into())? {
            return Ok(true);
        }
    }
    Ok(false)
}

fn check(vm: &mut Vm, target: Value) -> Res<()> {
    let class = vm.type_of(target);
    let is_possible = match (target, vm.builtin_base(class).name) {
        (_, "int" | "tuple" | "bytes") => false,
        (Value::Instance(_), _) => has_room_for_references(vm, class)?,
        (Value::Object(_), name) => !matches!(name, "bytearray" | "complex" | "range" | "slice" | "property"),
        (Value::Class(_) | Value::Type(_) | Value::Function(_) | Value::Method(_) | Value::Native(_), _) => true,
        (Value::Generator(_) | Value::Set(_) | Value::Module(_) | Value::Tool(_), _) => true,
        _ => false,
    };
    if !is_possible {
        fail!(TypeError, "cannot create weak reference to '{}' object", vm.type_name(target));
    }
    Ok(())
}

/// Holders and their targets, in turn.
fn all(vm: &mut Vm) -> Res {
    let links: Vec<Value> = vm.finalizers.weak.all().flat_map(<[Value; 2]>::from).collect();
    links.iter().for_each(|&value| vm.root(value));
    vm.charge_items(links.len())?;
    vm.new_list(links)
}
