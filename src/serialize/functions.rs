//! Functions. One of a script is its source and its place there, and is compiled again under the importer's policy.

use std::sync::Arc;

use hashbrown::HashMap;

use super::library_lookup::{module_of, not_available};
use super::schema::{Entry, SCHEMA, Sort};
use crate::builtins::function::{DETAIL_NAMES, Function};
use crate::eval::code::{Code, Role};
use crate::eval::vm::{MAIN, Scope};
use crate::prelude::*;
use crate::runtime::heap::ModuleId;
use crate::state::Parts;
use crate::state::malformed;
use crate::state::sources::{load_code, save_code};

/// The code that an entry of the schema stands for.
pub fn library_code(entry: &Entry) -> Res<Option<Arc<Code>>> {
    let whole = crate::stdlib::STANDARD_LIBRARY.find(entry.module).map(|module| module.code()).transpose()?.flatten();
    let is_it = |code: &&Arc<Code>| code.role == Role::Function && code.qualified_name == entry.path;
    Ok(whole.iter().flat_map(Code::descendants).find(is_it).cloned())
}

/// The entry of the schema for a closure or a generator function of the library.
pub fn entry_of(vm: &Vm, function: Id<Function>) -> Option<&'static Entry> {
    let linked = &vm.codes[vm[function].code];
    let Scope::Module(module) = linked.scope else { return None };
    SCHEMA.defined_at(vm.module_name(module), &linked.code().qualified_name)
}

/// The name under which a variable is stored.
pub fn stored_name<'a>(entry: Option<&'a Entry>, variable: &'a str) -> &'a str {
    entry.and_then(|entry| entry.field_in(variable)).map_or(variable, |field| &field.key)
}

/// Fails for a function of the library that the schema does not list.
pub fn save(vm: &mut Vm, id: Id<Function>, parts: &mut Vec<Value>) -> Res<()> {
    let function = vm[id].clone();
    let (code, scope) = (vm.codes[function.code].code().clone(), vm.codes[function.code].scope);
    let entry = code.source.is_library().then(|| entry_of(vm, id).ok_or_else(malformed)).transpose()?;
    parts.push(entry.is_some().into());
    if let Some(entry) = entry {
        parts.push(vm.interned(entry.name).into());
    } else {
        parts.extend(save_code(vm, &code)?);
        parts.push(match scope {
            Scope::Module(MAIN) => Value::Unbound,
            Scope::Module(module) => Value::Module(module),
            Scope::Generated(constants) => constants.into(),
            Scope::Mapping(globals) => vm.new_tuple(&[globals.into()])?,
        });
    }
    let captures = code.captures.iter().zip(&function.captures);
    let captures: Vec<_> =
        captures.map(|(capture, &cell)| (vm.name(stored_name(entry, &capture.name)), cell.into())).collect();
    Parts::write_named(vm, parts, captures);
    let details: Vec<_> = function.named_parts().map(|(name, value)| (vm.name(name), value)).collect();
    Parts::write_named(vm, parts, details);
    Ok(())
}

/// The code that has been found so far.
#[derive(Default)]
pub struct Sources {
    library: HashMap<&'static str, Option<(Arc<Code>, ModuleId)>>,
    /// Closures of one definition share their linked code, which the first of them keeps alive.
    linked: HashMap<(*const Code, Scope), Id<crate::eval::vm::Linked>>,
}

impl Sources {
    fn library_code(&mut self, vm: &mut Vm, entry: &'static Entry) -> Res<Option<(Arc<Code>, ModuleId)>> {
        if !self.library.contains_key(entry.name) {
            vm.charge(200)?;
            self.library.insert(entry.name, library_code(entry)?.zip(module_of(vm, entry)?));
        }
        Ok(self.library[entry.name].clone())
    }
}

fn scope_of(vm: &Vm, part: Value) -> Res<Scope> {
    match (part, vm.heap.sequence(part)) {
        (Value::Unbound, _) => Ok(Scope::Module(MAIN)),
        (Value::Module(module), _) if vm.is_open_module(module) => Ok(Scope::Module(module)),
        (Value::Dict(constants), _) => Ok(Scope::Generated(constants)),
        (_, Some(&[Value::Dict(globals)])) if vm.library.mounts.has_packages() => Ok(Scope::Mapping(globals)),
        _ => Err(malformed()),
    }
}

pub fn load(vm: &mut Vm, sources: &mut Sources, id: Id<Function>, parts: &mut Parts<'_>) -> Res<()> {
    let mut entry = None;
    let (code, scope) = if parts.take(&vm.heap)? {
        let name = parts.text(vm)?;
        entry = SCHEMA.named(&[Sort::Closure, Sort::Generator], &name);
        let found = entry.map(|entry| sources.library_code(vm, entry)).transpose()?.flatten();
        let (code, module) = found.ok_or_else(|| not_available(&name))?;
        (code, Scope::Module(module))
    } else {
        (load_code(vm, parts)?, scope_of(vm, parts.optional()?)?)
    };
    let (captures, details) = (parts.named(vm)?, parts.named(vm)?);
    let mut function = Function::default();
    let captures: HashMap<Name, Value> = captures.into_iter().collect();
    for capture in &code.captures {
        let Some(&Value::Cell(cell)) = captures.get(&vm.name(stored_name(entry, &capture.name))) else {
            return Err(malformed());
        };
        function.captures.push(cell);
    }
    for (name, value) in details {
        let name = vm.name_text(name);
        let is_possible = match name {
            "__name__" | "__qualname__" => vm.as_text(value).is_some(),
            "__dict__" => matches!(vm.heap.payload(value), Value::Dict(_) | Value::Instance(_)),
            _ => true,
        };
        match DETAIL_NAMES.iter().position(|&known| known == name) {
            Some(position) if is_possible => *function.details_mut().parts()[position] = value,
            None if name == "__defaults__" => function.defaults = value,
            _ => return Err(malformed()),
        }
    }
    function.code = *sources.linked.entry((Arc::as_ptr(&code), scope)).or_insert_with(|| vm.adopt_code(code, scope));
    vm[id] = function;
    vm.grow(crate::runtime::heap::Trace::extra_bytes(&vm[id]))
}
