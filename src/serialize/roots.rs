//! What leads to the nodes: the variables, what scripts have done to the library, and the results of `id()`.

use super::Parts;
use super::cbor::malformed;
use super::export::Exporter;
use super::parts::name_of;
use crate::eval::vm::{MAIN, Patches};
use crate::heap::ModuleId;
use crate::prelude::*;
use crate::security::policy::Access;
use crate::stdlib::is_importable;

/// Adds their nodes, and returns the parts of the roots.
pub fn save(vm: &mut Vm, exporter: &mut Exporter) -> Res<Vec<Value>> {
    let mut parts = Vec::new();
    let modules: Vec<ModuleId> = vm.loaded_modules().collect();
    let variables: Vec<_> = vm.globals.variables(MAIN).collect();
    for &(name, value) in &variables {
        let name = vm.name_text(name).to_owned();
        exporter.add(vm, &[value], format_args!("the variable '{name}'"))?;
    }
    Parts::write_named(vm, &mut parts, variables);

    let (hook, mut states) = (vm.name("_saved_state"), Vec::new());
    let mut patches: Vec<(Value, Name)> = vm.local::<Patches>().0.keys().copied().collect();
    for &module in &modules {
        let name = vm.module_name(module);
        let state = vm.own_member(module, hook)?.map(|hook| vm.call(hook, &[])).transpose()?.unwrap_or_default();
        exporter.add(vm, &[state], format_args!("the module '{name}'"))?;
        states.extend(state.bound().map(|state| [vm.interned(name).into(), state]));
        // There is no telling whether a script has changed one of these in place.
        let tables = vm.globals.variables(module).filter(|&(member, value)| {
            matches!(value, Value::List(_) | Value::Dict(_) | Value::Set(_))
                && is_importable(name, false)
                && vm.is_public(module, member)
        });
        patches.extend(tables.map(|(member, _)| (Value::Module(module), member)));
    }
    Parts::write_rows(&mut parts, states);

    let mut rows = Vec::new();
    for (owner, name) in patches {
        let value = match owner {
            Value::Module(module) => vm.globals.get(module, name),
            _ => vm.own_class_attribute(owner, name),
        };
        let (value, text) = (value.unwrap_or_default(), vm.name_text(name).to_owned());
        exporter.add(vm, &[owner, value], format_args!("the library's attribute '{text}'"))?;
        rows.push([owner, vm.name_str(name).into(), value]);
    }
    Parts::write_rows(&mut parts, rows);

    save_identities(vm, exporter, &mut parts);
    Ok(parts)
}

/// The library's own values are listed by place, whether or not a script holds them: that later ids are the same as they
/// would have been depends on which have one.
fn save_identities(vm: &mut Vm, exporter: &mut Exporter, parts: &mut Vec<Value>) {
    let mut identities: Vec<(Value, i64)> = vm.identities.iter().map(|(&value, &identity)| (value, identity)).collect();
    identities.sort_unstable_by_key(|&(_, identity)| identity);
    let is_scalar = |value: Value| !value.is_on_heap() && !matches!(value, Value::Module(_));
    let (held, others): (Vec<_>, Vec<_>) =
        identities.into_iter().partition(|&(value, _)| is_scalar(value) || exporter.has_met(value));
    Parts::write_rows(parts, held.into_iter().map(|(value, identity)| [value, identity.into()]));
    let placed =
        others.into_iter().filter(|&(_, identity)| !Vm::is_from_loading(identity)).filter_map(|(value, identity)| {
            let place = exporter.names.places.get(&value)?;
            let attribute = place.attribute.map_or(Value::Unbound, |name| vm.name_str(name).into());
            Some([
                vm.interned(vm.module_name(place.module)).into(),
                vm.name_str(place.name).into(),
                attribute,
                identity.into(),
            ])
        });
    Parts::write_rows(parts, placed);
}

pub struct Roots<'a> {
    variables: &'a [[Value; 2]],
    modules: &'a [[Value; 2]],
    patches: &'a [[Value; 3]],
    identities: &'a [[Value; 2]],
    library_identities: &'a [[Value; 4]],
}

fn load_module(vm: &mut Vm, name: Value) -> Res<Option<ModuleId>> {
    let name = Parts(&[name]).text(vm)?;
    vm.charge(20)?;
    crate::stdlib::find(&name).map(|_| vm.import(&name)).transpose()
}

impl<'a> Roots<'a> {
    pub fn read(heap: &Heap, parts: &'a [Value]) -> Res<Self> {
        let mut parts = Parts(parts);
        let roots = Self {
            variables: parts.rows(heap)?,
            modules: parts.rows(heap)?,
            patches: parts.rows(heap)?,
            identities: parts.rows(heap)?,
            library_identities: parts.rows(heap)?,
        };
        if parts.0.is_empty() { Ok(roots) } else { Err(malformed()) }
    }

    /// Returns false if loading the library has given some value another id, and so another hash.
    pub fn restore_identities(&self, vm: &mut Vm) -> Res<bool> {
        let mut identities = self.identities.to_vec();
        for &[module, name, attribute, identity] in self.library_identities {
            let (module, name) = (load_module(vm, module)?, name_of(vm, name)?);
            // The module may make it only on demand.
            let owner = match module.map(|module| vm.module_attribute(module, name, true)) {
                Some(Err(raise)) if raise.is_stop() => return Err(raise),
                found => found.and_then(Result::ok).flatten(),
            };
            let attribute = attribute.bound().map(|attribute| name_of(vm, attribute)).transpose()?;
            let value = attribute.map_or(owner, |attribute| vm.own_class_attribute(owner?, attribute));
            identities.extend(value.map(|value| [value, identity]));
        }
        vm.grow(2 * size_of_val(&identities[..]))?;
        let mut are_same = true;
        for [value, identity] in identities {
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

    pub fn restore_library(&self, vm: &mut Vm) -> Res<()> {
        let hook = vm.name("_restore_state");
        for &[name, state] in self.modules {
            let module = load_module(vm, name)?.ok_or_else(malformed)?;
            let hook = vm.own_member(module, hook)?.ok_or_else(malformed)?;
            vm.call(hook, &[state.bound().ok_or_else(malformed)?])?;
        }
        for &[owner, name, value] in self.patches {
            let name = Parts(&[name]).text(vm)?;
            let name = vm.checked_name(&name, Access::Write)?;
            match owner {
                Value::Module(module) => vm.set_module_attribute(module, name, value)?,
                Value::Class(class) => vm.patch_class(class, name, value)?,
                _ => return Err(malformed()),
            };
        }
        Ok(())
    }
}
