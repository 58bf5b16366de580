//! Functions. One of a script is its source and its place there, and is compiled again under the importer's policy.

use std::sync::Arc;

use hashbrown::HashMap;

use super::Parts;
use super::cbor::malformed;
use super::export::Exporter;
use crate::eval::code::{Code, CodeKind, Role, Span};
use crate::eval::compile::compile;
use crate::eval::vm::{MAIN, Scope};
use crate::prelude::*;
use crate::types::function::{DETAIL_NAMES, Function};

/// The roles that a stored function can have, each stored as its position.
const ROLES: [Role; 3] = [Role::Function, Role::Thunk, Role::Module];

/// `code` and all the code inside it, in the order of the source.
pub fn descendants(code: &Arc<Code>) -> impl Iterator<Item = &Arc<Code>> {
    let mut pending = vec![code];
    std::iter::from_fn(move || pending.pop().inspect(|code| pending.extend(code.children.iter().rev())))
}

/// Whether a script can come by this function of a library module other than by its name: as a closure, from a method's
/// decorator, or behind a generator.
pub fn is_obtainable(code: &Code) -> bool {
    code.role == Role::Function && (code.qualified_name.contains(['.', '<']) || code.kind != CodeKind::Plain)
}

fn library_functions(module: &str, name: &str) -> Res<Vec<Arc<Code>>> {
    let whole = crate::stdlib::find(module).map(|entry| entry.code()).transpose()?.flatten();
    let namesakes =
        whole.iter().flat_map(descendants).filter(|code| code.qualified_name == name && is_obtainable(code));
    Ok(namesakes.cloned().collect())
}

pub fn save(vm: &mut Vm, exporter: &mut Exporter, id: Id<Function>, parts: &mut Vec<Value>) -> Res<()> {
    let function = vm[id].clone();
    let (code, scope) = (vm.codes[function.code].code().clone(), vm.codes[function.code].scope);
    parts.push(code.source.is_library.into());
    if let (Scope::Module(module), true) = (scope, code.source.is_library) {
        let module = vm.module_name(module);
        let namesakes = library_functions(module, &code.qualified_name)?;
        let occurrence = namesakes.iter().position(|known| Arc::ptr_eq(known, &code)).ok_or_else(malformed)?;
        parts.extend([vm.interned(module).into(), vm.interned(&code.qualified_name).into(), Value::from(occurrence)]);
    } else {
        let role = ROLES.iter().position(|&role| role == code.role).ok_or_else(malformed)?;
        let constants = if let Scope::Generated(dict) = scope { dict.into() } else { Value::Unbound };
        let [start, end] = [code.span.start, code.span.end].map(|offset| Value::Int(offset.into()));
        parts.extend([exporter.source(vm, &code.source)?, start, end, role.into(), constants]);
    }
    let captures = code.captures.iter().zip(&function.captures);
    let captures: Vec<_> = captures.map(|(capture, &cell)| (vm.name(&capture.name), cell.into())).collect();
    Parts::write_named(vm, parts, captures);
    let details = function.details.as_deref().cloned().unwrap_or_default().parts().map(|part| *part);
    let details = DETAIL_NAMES.into_iter().zip(details).chain([("__defaults__", function.defaults)]);
    let details: Vec<_> = details.map(|(name, value)| (vm.name(name), value)).collect();
    Parts::write_named(vm, parts, details);
    Ok(())
}

/// The code that has been found so far.
#[derive(Default)]
pub struct Sources {
    scripts: HashMap<StrId, HashMap<(Span, Role), Arc<Code>>>,
    /// Closures of one definition share their linked code, which the first of them keeps alive.
    linked: HashMap<(*const Code, Option<DictId>), Id<crate::eval::vm::Linked>>,
}

impl Sources {
    fn script_code(&mut self, vm: &mut Vm, parts: &mut Parts<'_>) -> Res<Arc<Code>> {
        let source: StrId = parts.take(&vm.heap)?;
        if !self.scripts.contains_key(&source) {
            vm.charge(vm.str(source).len())?;
            let whole = compile(vm.str(source), vm.compile_options())
                .map_err(|fault| error!(ValueError, "{}", fault.message))?;
            let size = |code: &Arc<Code>| size_of::<Code>() + size_of_val(&code.ops[..]) + size_of_val(&code.sites[..]);
            vm.grow(descendants(&whole).map(size).sum())?;
            let mut codes = HashMap::new();
            descendants(&whole)
                .for_each(|code| _ = codes.entry((code.span, code.role)).or_insert_with(|| code.clone()));
            self.scripts.insert(source, codes);
        }
        let mut offset = || u32::try_from(parts.take::<usize>(&vm.heap)?).map_err(|_| malformed());
        let span = Span { start: offset()?, end: offset()? };
        let role = *ROLES.get(parts.take::<usize>(&vm.heap)?).ok_or_else(malformed)?;
        self.scripts[&source].get(&(span, role)).cloned().ok_or_else(malformed)
    }
}

pub fn load(vm: &mut Vm, sources: &mut Sources, id: Id<Function>, parts: &mut Parts<'_>) -> Res<()> {
    let (code, scope, constants) = if parts.take(&vm.heap)? {
        let (module, name, occurrence) = (parts.text(vm)?, parts.text(vm)?, parts.take::<usize>(&vm.heap)?);
        vm.charge(200)?;
        let code = library_functions(&module, &name)?.get(occurrence).cloned();
        let code = code.filter(|_| &*module != "sys" || !vm.limits.strict);
        let code = code.ok_or_else(|| error!(ValueError, "it names {module}.{name}, which is not available"))?;
        (code, Scope::Module(vm.import(&module)?), None)
    } else {
        let (code, constants) = (sources.script_code(vm, parts)?, parts.take::<Option<DictId>>(&vm.heap)?);
        (code, constants.map_or(Scope::Module(MAIN), Scope::Generated), constants)
    };
    let (captures, details) = (parts.named(vm)?, parts.named(vm)?);
    let mut function = Function::default();
    let captures: HashMap<Name, Value> = captures.into_iter().collect();
    for capture in &code.captures {
        let Some(&Value::Cell(cell)) = captures.get(&vm.name(&capture.name)) else { return Err(malformed()) };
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
    function.code =
        *sources.linked.entry((Arc::as_ptr(&code), constants)).or_insert_with(|| vm.adopt_code(code, scope));
    vm[id] = function;
    vm.grow(crate::heap::Trace::extra_bytes(&vm[id]))
}
