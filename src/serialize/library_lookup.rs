//! Finds the thing of the builtins or the library that a checkpoint names.
//!
//! A checkpoint may name only what a script could come to hold under the importer's policy.

use hashbrown::HashMap;

use super::forms::CATALOGUE;
use super::schema::{Entry, SCHEMA, Sort};
use crate::prelude::*;
use crate::runtime::heap::ModuleId;
use crate::runtime::native::Kind;
use crate::security::policy;
use crate::state::kind;
use crate::state::malformed;
use crate::state::{functions_inside, is_identified};

pub const BUILTINS: &str = "builtins";

fn function_inside(vm: &Vm, descriptor: Value, accessor: &str) -> Option<Value> {
    functions_inside(vm, descriptor).into_iter().find(|&(known, _)| known == accessor).map(|(_, function)| function)
}

/// The entries of the schema for the classes and values of the loaded modules.
#[derive(Default)]
pub struct Listed(HashMap<Value, &'static Entry>);

impl Listed {
    pub fn gather(vm: &mut Vm) -> Self {
        let modules: HashMap<&str, ModuleId> = vm.loaded_modules().map(|id| (vm.module_name(id), id)).collect();
        if modules.is_empty() {
            return Self::default();
        }
        let entries = SCHEMA.entries.iter().filter(|entry| matches!(entry.sort, Sort::Class | Sort::Value));
        Self(entries.filter_map(|entry| Some((defined(vm, *modules.get(entry.module)?, entry.path)?, entry))).collect())
    }

    pub fn entry(&self, value: Value) -> Option<&'static Entry> {
        self.0.get(&value).copied()
    }
}

/// What a module first had under a qualified name, whatever a script has assigned since. It runs no code.
pub fn defined(vm: &mut Vm, module: ModuleId, path: &str) -> Option<Value> {
    let (outer, attribute) = path.split_once('.').map_or((path, None), |(outer, inner)| (outer, Some(inner)));
    let name = vm.name(outer);
    let value = vm.globals.original(module, name).or_else(|| vm.own_member(module, name).ok()?)?;
    let Some(attribute) = attribute.map(|attribute| vm.name(attribute)) else { return Some(value) };
    let &(_, value) = vm.original_attributes(value).iter().find(|&&(name, _)| name == attribute)?;
    Some(functions_inside(vm, value).first().map_or(value, |&(_, function)| function))
}

/// Loads the module of an entry, unless the policy hides it.
pub fn module_of(vm: &mut Vm, entry: &Entry) -> Res<Option<ModuleId>> {
    let is_hidden = vm.library.is_public(entry.module) && !vm.may_hold(entry.module);
    (!is_hidden).then(|| vm.import(entry.module)).transpose()
}

pub fn not_available(name: &str) -> Raise {
    error!(ValueError, "it names {name}, which is not available")
}

pub fn resolve(vm: &mut Vm, kind: u8, path: &[&str]) -> Res {
    vm.charge(20)?;
    let is_allowed = |name| vm.library.mounts.has_packages() || policy::refuse_name(name, vm.config.strict).is_none();
    let (owner, rest) = match (kind, path) {
        (kind::BUILTIN, [class, rest @ ..]) => (CATALOGUE.classes.get(class).map(|&class| class.into()), rest),
        (kind::NAMED, [BUILTINS, name]) if let Some(builtin) = crate::builtins::functions::find(name) => {
            (is_allowed(name).then_some(builtin), &[][..])
        }
        (kind::NAMED, [module, ..]) if !vm.may_hold(module) => (None, &[][..]),
        (kind::NAMED, [module]) => (Some(Value::Module(vm.import(module)?)), &[][..]),
        (kind::NAMED, [module, name, rest @ ..]) => (offered(vm, module, name)?, rest),
        (kind::LISTED, [name, rest @ ..]) => (listed(vm, name)?, rest),
        _ => return Err(malformed()),
    };
    let value = match (owner, rest) {
        (None, _) | (_, []) => owner,
        (Some(class), [attribute]) => member(vm, class, attribute)?,
        (Some(class), [attribute, accessor]) => {
            member(vm, class, attribute)?.and_then(|descriptor| function_inside(vm, descriptor, accessor))
        }
        _ => return Err(malformed()),
    };
    value.ok_or_else(|| not_available(&path.join(".")))
}

fn offered(vm: &mut Vm, module: &str, name: &str) -> Res<Option<Value>> {
    let (module, name) = (vm.import(module)?, vm.computed_name(name)?);
    Ok(public_value(vm, module, name)?.filter(|&value| is_identified(value)))
}

/// `module.name` as a script would get it, which may make it on demand.
pub fn public_value(vm: &mut Vm, module: ModuleId, name: Name) -> Res<Option<Value>> {
    match vm.module_attribute(module, name, false) {
        Err(raise) if !raise.is_stop() => Ok(None),
        found => found,
    }
}

fn listed(vm: &mut Vm, name: &str) -> Res<Option<Value>> {
    let Some(entry) = SCHEMA.named(&[Sort::Class, Sort::Value], name) else { return Ok(None) };
    Ok(module_of(vm, entry)?.and_then(|module| defined(vm, module, entry.path)))
}

/// An attribute of a class, unbound. Which of its bases defines it may differ between releases.
fn member(vm: &mut Vm, class: Value, attribute: &str) -> Res<Option<Value>> {
    let name = if vm.library.mounts.has_packages() { vm.computed_name(attribute) } else { vm.script_name(attribute) }?;
    match vm.lookup(class, name) {
        Some(Value::Native(native)) if native.kind == Kind::Constant => vm.constant(native).map(Some),
        found => Ok(found.filter(|&found| is_identified(found))),
    }
}
