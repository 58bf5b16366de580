//! The results of `id()`. Which values have one also decides the ids that later values get.

use super::Parts;
use super::cbor::malformed;
use super::export::Exporter;
use super::library_names::LibraryNames;
use crate::prelude::*;
use crate::state::LibraryId;

fn in_order(vm: &Vm) -> Vec<(Value, i64)> {
    let mut identities: Vec<(Value, i64)> = vm.identities.iter().map(|(&value, &identity)| (value, identity)).collect();
    identities.sort_unstable_by_key(|&(_, identity)| identity);
    identities
}

/// Writes the rows of the values that the checkpoint holds.
pub fn save(vm: &Vm, exporter: &mut Exporter, parts: &mut Vec<Value>) {
    let is_scalar = |value: Value| !value.is_on_heap() && !matches!(value, Value::Module(_));
    let held = in_order(vm).into_iter().filter(|&(value, _)| is_scalar(value) || exporter.has_met(value));
    Parts::write_rows(parts, held.map(|(value, identity)| [value, identity.into()]));
}

/// Those of the library's own values, whether or not a script holds them.
pub fn of_library(vm: &Vm, names: &LibraryNames) -> Vec<LibraryId> {
    let place = |(value, id)| {
        let member = names.members.get(&value).filter(|_| !names.homes.contains_key(&value)).map(|members| members[0]);
        let home = names.homes.get(&member.map_or(value, |member| member.class))?[0];
        let attributes = member.into_iter().flat_map(|member| [Some(member.attribute), member.accessor]).flatten();
        let path: Vec<&str> = [home.name].into_iter().chain(attributes).map(|name| vm.name_text(name)).collect();
        Some(LibraryId { module: vm.module_name(home.module).to_owned(), qualified_name: path.join("."), id })
    };
    in_order(vm).into_iter().filter(|&(_, identity)| !Vm::is_from_loading(identity)).filter_map(place).collect()
}

fn find(vm: &mut Vm, place: &LibraryId) -> Res<Option<Value>> {
    vm.charge(20)?;
    if crate::stdlib::find(&place.module).is_none() {
        return Ok(None);
    }
    let (module, mut path) = (vm.import(&place.module)?, place.qualified_name.split('.'));
    let name = vm.computed_name(path.next().unwrap_or_default())?;
    // The module may make it only on demand.
    let mut value = match vm.module_attribute(module, name, true) {
        Err(raise) if raise.is_stop() => return Err(raise),
        found => found.ok().flatten(),
    };
    if let (Some(class), Some(attribute)) = (value, path.next()) {
        let attribute = vm.computed_name(attribute)?;
        value = vm.own_class_attribute(class, attribute);
    }
    if let (Some(descriptor), Some(accessor)) = (value, path.next()) {
        value = super::library_lookup::function_inside(vm, descriptor, accessor);
    }
    Ok(value)
}

/// Returns false if loading the library has given some value another id, and so another hash.
pub fn restore(vm: &mut Vm, held: &[[Value; 2]], of_library: &[LibraryId]) -> Res<bool> {
    let mut identities = held.to_vec();
    for place in of_library {
        identities.extend(find(vm, place)?.map(|value| [value, place.id.into()]));
    }
    vm.grow(2 * size_of_val(&identities[..]))?;
    let mut are_same = true;
    for [value, identity] in identities {
        let (true, Value::Int(identity @ 0..)) = (value.is_bound(), identity) else { return Err(malformed()) };
        are_same &= *vm.identities.entry(value).or_insert(identity) == identity;
    }
    Ok(are_same)
}
