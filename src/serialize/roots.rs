//! What leads to the nodes: the variables, what scripts have done to the library, and the results of `id()`.

use super::export::Exporter;
use super::library_changes;
use super::omissions::Holder;
use crate::eval::vm::MAIN;
use crate::prelude::*;
use crate::state::Parts;
use crate::state::malformed;
use crate::state::parts::name_of;

/// Adds their nodes, and returns the parts of the roots.
pub fn save(vm: &mut Vm, exporter: &mut Exporter) -> Res<Vec<Value>> {
    let mut parts = Vec::new();
    let mut variables: Vec<_> = vm.globals.variables(MAIN).collect();
    variables.retain(|&(name, _)| !exporter.omits(Holder::Variable(name)));
    for &(name, value) in &variables {
        exporter.add(vm, &[value], Holder::Variable(name))?;
    }
    Parts::write_named(vm, &mut parts, variables);
    library_changes::save(vm, exporter, &mut parts)?;
    save_identities(vm, exporter, &mut parts);
    Ok(parts)
}

fn save_identities(vm: &Vm, exporter: &mut Exporter, parts: &mut Vec<Value>) {
    let mut identities: Vec<(Value, i64)> = vm.identities.iter().map(|(&value, &identity)| (value, identity)).collect();
    identities.sort_unstable_by_key(|&(_, identity)| identity);
    identities.retain(|&(value, _)| !value.is_on_heap() || exporter.has_met(value));
    Parts::write_rows(parts, identities.into_iter().map(|(value, identity)| [value, identity.into()]));
}

pub struct Roots<'a> {
    variables: &'a [[Value; 2]],
    pub library: library_changes::Changes<'a>,
    identities: &'a [[Value; 2]],
}

impl<'a> Roots<'a> {
    pub fn read(heap: &Heap, parts: &'a [Value]) -> Res<Self> {
        let mut parts = Parts(parts);
        let roots = Self {
            variables: parts.rows(heap)?,
            library: library_changes::Changes::read(heap, &mut parts)?,
            identities: parts.rows(heap)?,
        };
        if parts.0.is_empty() { Ok(roots) } else { Err(malformed()) }
    }

    /// Returns false if loading the library has given some value another id, and so another hash.
    pub fn restore_identities(&self, vm: &mut Vm) -> Res<bool> {
        vm.grow(2 * size_of_val(self.identities))?;
        let mut are_same = true;
        for &[value, identity] in self.identities {
            let (true, Value::Int(identity @ 0..)) = (value.is_bound(), identity) else { return Err(malformed()) };
            are_same &= *vm.identities.entry(value).or_insert(identity) == identity;
        }
        Ok(are_same)
    }

    pub fn restore_variables(&self, vm: &mut Vm) -> Res<()> {
        for &[name, value] in self.variables {
            let name = name_of(vm, name)?;
            vm.grow(4 * size_of::<Value>())?;
            vm.globals.set(MAIN, name, value);
        }
        Ok(())
    }
}
