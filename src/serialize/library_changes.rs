//! What scripts have done to the library: the state of its modules, and assignments to them and to what they define.

use super::export::Exporter;
use super::fields;
use super::fields::Storage;
use super::library_lookup::{module_of, not_available};
use super::omissions::Holder;
use super::schema::{SCHEMA, Sort};
use crate::prelude::*;
use crate::runtime::heap::ModuleId;
use crate::state::Parts;
use crate::state::Patches;
use crate::state::malformed;

const SAVE_HOOK: &str = "_saved_state";
const RESTORE_HOOK: &str = "_restore_state";

/// Adds their nodes, and writes their rows.
pub fn save(vm: &mut Vm, exporter: &mut Exporter, parts: &mut Vec<Value>) -> Res<()> {
    // Naming a value may load more modules, which no script has touched.
    let modules: Vec<ModuleId> = vm.loaded_modules().collect();
    let mut states = Vec::new();
    for &module in &modules {
        let Some(entry) = SCHEMA.defined_at(vm.module_name(module), "") else { continue };
        if exporter.omits(Holder::Module(entry.name)) {
            continue;
        }
        let state = vm.call_library(entry.module, SAVE_HOOK, &[])?;
        exporter.add(vm, &[state], Holder::Module(entry.name))?;
        states.push([vm.interned(entry.name).into(), state]);
    }
    Parts::write_rows(parts, states);

    let (mut attributes, mut fields) = (Vec::new(), Vec::new());
    for (owner, name, value) in assignments(vm, exporter, &modules)? {
        if exporter.omits(Holder::Attribute(owner, name)) {
            continue;
        }
        // No script can reach it, or else saving the value that holds it has failed.
        if exporter.names.path(vm, owner)?.is_none() {
            continue;
        }
        match exporter.layouts.of(vm, &exporter.names.listed, owner).storage_of(name) {
            Storage::Derived => continue,
            Storage::Field(key) => fields.push([owner, key, value]),
            Storage::ByName => attributes.push([owner, vm.name_str(name).into(), value]),
        }
        exporter.add(vm, &[owner, value], Holder::Attribute(owner, name))?;
    }
    Parts::write_rows(parts, fields);
    Parts::write_rows(parts, attributes);
    Ok(())
}

/// Each owner and name whose value may not be the first. One that has been deleted is unbound.
fn assignments(vm: &mut Vm, exporter: &mut Exporter, modules: &[ModuleId]) -> Res<Vec<(Value, Name, Value)>> {
    let mut places = vm.local::<Patches>().0.clone();
    places.extend(modules.iter().flat_map(|&module| public_tables(vm, module)));
    let mut assignments = Vec::new();
    for (owner, name) in places {
        let value = match owner {
            Value::Module(module) => vm.globals.get(module, name).unwrap_or_default(),
            _ if vm.is_class_label(name) => vm.get_attr(owner, name)?,
            _ => vm.own_class_attribute(owner, name).unwrap_or_default(),
        };
        assignments.push((owner, name, value));
    }
    assignments.extend(vm.changed_attributes(|table| exporter.has_met(table)));
    Ok(assignments)
}

/// Where a module and its classes have a public list, dict or set. There is no telling whether a script has changed one.
fn public_tables(vm: &Vm, module: ModuleId) -> Vec<(Value, Name)> {
    let mut places = Vec::new();
    if vm.is_private_module(module) {
        return places;
    }
    let is_table = |value: Value| matches!(value, Value::List(_) | Value::Dict(_) | Value::Set(_));
    for (name, value) in vm.globals.variables(module).filter(|&(name, _)| vm.is_public(module, name)) {
        match value {
            Value::Class(class) if vm[class].is_library => {
                let tables = vm[class].attributes.iter().filter(|&(_, &value)| is_table(value));
                let public = tables.filter(|&(&name, _)| !vm.name_text(name).starts_with('_'));
                places.extend(public.map(|(&name, _)| (value, name)));
            }
            _ if is_table(value) => places.push((Value::Module(module), name)),
            _ => {}
        }
    }
    places
}

pub struct Changes<'a> {
    modules: &'a [[Value; 2]],
    fields: &'a [[Value; 3]],
    attributes: &'a [[Value; 3]],
}

impl<'a> Changes<'a> {
    pub fn read(heap: &Heap, parts: &mut Parts<'a>) -> Res<Self> {
        Ok(Self { modules: parts.rows(heap)?, fields: parts.rows(heap)?, attributes: parts.rows(heap)? })
    }

    pub fn restore(&self, vm: &mut Vm) -> Res<()> {
        for &[name, state] in self.modules {
            let name = Parts(&[name]).text(vm)?;
            let entry = SCHEMA.named(&[Sort::Module], &name).ok_or_else(|| not_available(&name))?;
            vm.charge(20)?;
            // The state of a module that the policy hides is of no use.
            if module_of(vm, entry)?.is_some() {
                vm.call_library(entry.module, RESTORE_HOOK, &[state.bound().ok_or_else(malformed)?])?;
            }
        }
        for &[owner, key, value] in self.fields {
            let name = fields::attribute_of(vm, key)?;
            assign(vm, owner, name, value)?;
        }
        for &[owner, name, value] in self.attributes {
            let name = Parts(&[name]).text(vm)?;
            let name = vm.script_name(&name)?;
            assign(vm, owner, name, value)?;
        }
        Ok(())
    }
}

/// The module keeps the table that it began with. One that was stored unchanged takes its items from that, and so adds
/// little memory.
fn share_if_unchanged(heap: &mut Heap, original: Value, stored: Value) {
    let is_same = |left: Value, right: Value| match (left, right) {
        (Value::Str(left), Value::Str(right)) => heap.str(left) == heap.str(right),
        _ => left == right,
    };
    let (Value::Dict(original), Value::Dict(stored)) = (original, stored) else { return };
    let entries = || heap[original].iter().zip(heap[stored].iter());
    if heap[original].len() == heap[stored].len()
        && entries().all(|(left, right)| is_same(left.0, right.0) && is_same(left.1, right.1))
        && heap[original].positions() == heap[stored].positions()
    {
        heap[original].share_as_template();
        heap[stored] = heap[original].clone();
    }
}

fn assign(vm: &mut Vm, owner: Value, name: Name, value: Value) -> Res<()> {
    match owner {
        Value::Module(module) => {
            if let Some(original) = vm.globals.get(module, name) {
                share_if_unchanged(&mut vm.heap, original, value);
            }
            vm.set_module_attribute(module, name, value).map(drop)
        }
        Value::Class(_) if vm.is_class_label(name) => vm.plain_set(owner, name, value),
        Value::Class(class) => vm.patch_class(class, name, value).map(drop),
        Value::Instance(instance) => fields::set_attribute(vm, instance, name, value),
        Value::Function(_) => vm.set_attr(owner, name, value),
        _ => Err(malformed()),
    }
}
