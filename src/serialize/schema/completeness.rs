//! Checks that the schema lists all that a script can hold of the library, and that its entries fit the library's code.
//!
//! What is missing is reported in the schema's own syntax, under today's names.

use std::collections::BTreeSet;
use std::sync::Arc;

use hashbrown::HashSet;

use super::{Entry, SCHEMA, Sort};
use crate::eval::code::{Code, CodeKind, Op, Role};
use crate::eval::compile::liveness::held_temporaries;
use crate::heap::ModuleId;
use crate::prelude::*;
use crate::serialize::forms::CATALOGUE;
use crate::serialize::functions::{descendants, library_code};
use crate::serialize::library_lookup::defined;
use crate::serialize::library_names::LibraryNames;
use crate::state::kind;
use crate::types::generator::by_schema::{is_stored, suspensions_of};

/// An interpreter that has loaded every module, and what is wrong so far.
struct Survey {
    vm: Vm,
    names: LibraryNames,
    faults: Vec<String>,
}

fn new_vm() -> Vm {
    let mut vm = Vm::new(crate::Config { strict: false, ..crate::Config::default() }, 0);
    vm.widen_limits(1 << 30);
    vm
}

fn is_transient(module: &str, path: &str) -> bool {
    let covers = |outer: &str| path.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
    let mut transients = SCHEMA.entries.iter().filter(|entry| entry.sort == Sort::Transient && entry.module == module);
    transients.any(|entry| entry.path.is_empty() || covers(entry.path))
}

/// Whether a lambda or a generator expression is an argument of a built-in function that is done with it on returning.
fn is_used_up_at_once(code: &Code) -> bool {
    const CONSUMERS: [&str; 13] =
        ["all", "any", "dict", "frozenset", "join", "list", "max", "min", "next", "set", "sorted", "sum", "tuple"];
    let before = code.source.text[..code.span.start as usize].trim_end_matches(['(', ' ', '\n']);
    let callee = before.rsplit(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap_or_default();
    match &*code.name {
        "<genexpr>" => CONSUMERS.contains(&callee),
        "<lambda>" => before.ends_with("key="),
        _ => false,
    }
}

/// The attributes that a class's methods assign on their first parameter.
fn assigned_attributes(class: &Code) -> BTreeSet<&str> {
    let methods = class.children.iter().filter(|method| method.role == Role::Function);
    let mut attributes = BTreeSet::new();
    for method in methods {
        // The register that holds `self`, which may have to be read from a cell.
        let mut receiver = 0;
        for op in &method.ops {
            match *op {
                Op::LoadCell { dst, cell: 0, .. } => receiver = dst,
                Op::LoadCell { dst, .. } if dst == receiver => receiver = 0,
                Op::SetAttr { object, name, .. } if object == receiver || object == 0 => {
                    attributes.insert(&*method.names[name as usize]);
                }
                _ => {}
            }
        }
    }
    attributes
}

fn is_dunder(name: &str) -> bool {
    name.starts_with("__") && name.ends_with("__")
}

/// The variables that are stored for a closure or a generator. Those of a public function's start are named as they are.
fn stored_variables<'a>(code: &'a Code, entry: Option<&Entry>, is_public: bool) -> BTreeSet<&'a str> {
    let mut variables = BTreeSet::new();
    if !is_public {
        variables.extend(code.captures.iter().map(|capture| &*capture.name).filter(|&name| name != "__class__"));
    }
    if !is_public && code.kind != CodeKind::Plain {
        variables.extend(code.locals[..code.parameters.total()].iter().map(|name| &**name));
    }
    for (position, suspension) in suspensions_of(code).into_iter().enumerate() {
        if entry.is_none_or(|entry| !matches!(entry.states.get(position), Some(None))) {
            let needed = (0..code.locals.len()).filter(|&variable| is_stored(code, Some(suspension), variable));
            variables.extend(needed.map(|variable| &*code.locals[variable]));
        }
    }
    variables
}

fn draft(code: &Code, module: &str, variables: &BTreeSet<&str>) -> String {
    let (sort, path) = (if code.kind == CodeKind::Plain { "closure" } else { "generator" }, &code.qualified_name);
    let mut lines = vec![format!("{sort} {module}.{path} = {module}:{path}")];
    lines.extend(variables.iter().map(|variable| format!("    {variable}")));
    for (position, suspension) in suspensions_of(code).iter().enumerate() {
        let held = held_temporaries(code, suspension.at as usize);
        let names: String = held.iter().enumerate().map(|(index, (_, usage))| format!(" {usage:?}{index}")).collect();
        let span = code.sites[suspension.at as usize].span;
        let text = code.source.text[span.start as usize..span.end as usize].lines().next().unwrap_or_default();
        lines.push(format!("    at state{position}{}  # {text}", names.to_lowercase()));
    }
    lines.join("\n")
}

impl Survey {
    fn new() -> Self {
        let mut vm = new_vm();
        for module in crate::stdlib::modules() {
            assert!(vm.import(module.name).is_ok() || is_transient(module.name, ""), "{} does not load", module.name);
        }
        for module in crate::stdlib::importable(false) {
            let id = vm.import(module).unwrap();
            vm.public_names(id).iter().for_each(|name| drop(vm.import_member(module, name)));
        }
        let names = LibraryNames::gather(&mut vm);
        Self { vm, names, faults: Vec::new() }
    }

    fn path_kind(&mut self, value: Value) -> Option<u8> {
        self.names.path(&mut self.vm, value).unwrap().map(|path| path.kind)
    }

    fn check_module(&mut self, id: ModuleId, named_code: &HashSet<*const Code>) {
        let module = self.vm.module_name(id);
        let hook = self.vm.name("_saved_state");
        let has_state = self.vm.own_member(id, hook).unwrap().is_some();
        if has_state != SCHEMA.defined_at(module, "").is_some() {
            self.faults.push(format!("module {module}{}", if has_state { "" } else { "  # has no _saved_state" }));
        }
        for (name, value) in self.vm.globals.originals(id).collect::<Vec<_>>() {
            let name = self.vm.name_text(name).to_owned();
            let homes = self.names.homes.get(&value).into_iter().flatten();
            let mut places = homes.map(|home| (self.vm.module_name(home.module), self.vm.name_text(home.name)));
            let is_excused = places.any(|(module, name)| is_transient(module, name));
            let sort = match value {
                Value::Instance(_) => "value",
                // Those that a statement makes are checked with their code.
                Value::Class(class) if !self.vm[class].is_library => "class",
                _ => continue,
            };
            if !is_excused && self.path_kind(value).is_none() {
                self.faults.push(format!("{sort} {module}.{name} = {module}:{name}"));
            }
        }
        let Some(whole) = crate::stdlib::find(module).unwrap().code().unwrap() else { return };
        if crate::stdlib::is_private(module) && !is_transient(module, "") {
            self.check_alone(id);
        }
        for code in
            descendants(&whole).filter(|code| !is_transient(module, &code.qualified_name) || is_listed(module, code))
        {
            match code.role {
                Role::ClassBody => self.check_class(id, code),
                Role::Function => self.check_function(module, &whole, code, named_code.contains(&Arc::as_ptr(code))),
                Role::Module | Role::Thunk => {}
            }
        }
    }

    /// What a public module offers must also be found when the engine has loaded only the private one that defines it.
    fn check_alone(&mut self, id: ModuleId) {
        let (module, mut vm) = (self.vm.module_name(id), new_vm());
        let own_id = vm.import(module).unwrap();
        let names = LibraryNames::gather(&mut vm);
        for (name, value) in vm.globals.originals(own_id).collect::<Vec<_>>() {
            let name = vm.name_text(name).to_owned();
            let is_public = defined(&mut self.vm, id, &name).is_some_and(|it| self.path_kind(it) == Some(kind::NAMED));
            let is_unique = matches!(value, Value::Class(_) | Value::Instance(_));
            if is_public && is_unique && names.path(&mut vm, value).unwrap().is_none() {
                self.faults.push(format!("# {module}:{name} needs an entry, or the __module__ that offers it"));
            }
        }
    }

    fn check_class(&mut self, id: ModuleId, code: &Code) {
        let (module, path) = (self.vm.module_name(id), &code.qualified_name);
        // One that is defined inside a function is stored as a script's is.
        let Some(class) = defined(&mut self.vm, id, path).filter(|class| class.is_class()) else { return };
        let named = self.path_kind(class);
        let lineage: Vec<&Entry> =
            self.vm.mro(class).into_iter().filter_map(|base| self.names.listed.entry(base)).collect();
        let is_declared = |name: &str| {
            let has = |entry: &&Entry| entry.derived.contains(&name) || entry.public.contains(&name);
            lineage.iter().any(|entry| entry.field_in(name).is_some() || has(entry))
        };
        let is_private = |name: &str| !is_dunder(name) && (name.starts_with('_') || named != Some(kind::NAMED));
        let missing = assigned_attributes(code).into_iter().filter(|name| is_private(name) && !is_declared(name));
        let lines: String = missing.map(|name| format!("\n    {} = {name}", name.trim_matches('_'))).collect();
        let is_base =
            SCHEMA.entries.iter().any(|it| it.sort == Sort::Base && (it.module, it.path) == (module, &**path));
        if named.is_none() && !is_base || !lines.is_empty() {
            self.faults.push(format!("class {module}.{path} = {module}:{path}{lines}"));
        }
        let restore = self.names.listed.entry(class).and_then(|entry| entry.restore);
        if restore.map(|method| self.vm.name(method)).is_some_and(|method| self.vm.lookup(class, method).is_none()) {
            self.faults.push(format!("# {module}:{path} lacks its restore method"));
        }
    }

    fn check_function(&mut self, module: &str, whole: &Arc<Code>, code: &Arc<Code>, is_named: bool) {
        let path = &code.qualified_name;
        let (is_nested, entry) = (path.contains("<locals>"), SCHEMA.defined_at(module, path));
        let is_public = is_named && !is_nested;
        let can_be_held = match code.kind {
            CodeKind::Plain => is_nested,
            _ => !is_public || !code.suspensions.is_empty(),
        };
        if entry.is_none() && (!can_be_held || is_used_up_at_once(code)) {
            return;
        }
        let variables = stored_variables(code, entry, is_public);
        let Some(entry) = entry else { return self.faults.push(draft(code, module, &variables)) };
        let namesakes = descendants(whole).filter(|other| other.qualified_name == *path).count();
        let listed: BTreeSet<&str> = entry.fields.iter().map(|field| field.variable).collect();
        let suspensions = suspensions_of(code);
        let states_fit = entry.states.len() == suspensions.len()
            && entry.states.iter().zip(suspensions).all(|(state, suspension)| {
                let held = held_temporaries(code, suspension.at as usize).len();
                state.as_ref().is_none_or(|state| state.held.len() == held)
            });
        // Parameters may be listed though they need not be.
        let is_parameter = |name: &&str| code.locals[..code.parameters.total()].iter().any(|known| known == name);
        if namesakes > 1 {
            self.faults.push(format!("# {} is one of several functions called {path}", entry.name));
        } else if !variables.is_subset(&listed) || !listed.difference(&variables).all(is_parameter) || !states_fit {
            self.faults.push(format!("# {} does not fit its code:\n{}", entry.name, draft(code, module, &variables)));
        }
    }

    fn check_entry(&mut self, entry: &'static Entry) {
        let exists = match entry.sort {
            Sort::Native => CATALOGUE.classes.contains_key(entry.name),
            _ if crate::stdlib::find(entry.module).is_none() => false,
            Sort::Closure | Sort::Generator => library_code(entry).unwrap().is_some(),
            Sort::Class | Sort::Value => {
                let module = self.vm.import(entry.module).unwrap();
                let value = defined(&mut self.vm, module, entry.path);
                value.and_then(|value| self.names.listed.entry(value)).is_some_and(|it| std::ptr::eq(it, entry))
            }
            Sort::Module => true,
            Sort::Base | Sort::Transient => {
                let whole = crate::stdlib::find(entry.module).unwrap().code().unwrap();
                let module = self.vm.import(entry.module).ok();
                entry.path.is_empty()
                    || whole.iter().flat_map(descendants).any(|code| code.qualified_name == entry.path)
                    || module.is_some_and(|module| defined(&mut self.vm, module, entry.path).is_some())
            }
        };
        if !exists {
            self.faults.push(format!("# {} is not in the library, or is listed twice", entry.name));
        }
        let sorts: &[Sort] = match entry.sort {
            Sort::Class | Sort::Value => &[Sort::Class, Sort::Value],
            Sort::Closure | Sort::Generator => &[Sort::Closure, Sort::Generator],
            _ => std::slice::from_ref(&entry.sort),
        };
        let keys: BTreeSet<&String> = entry.fields.iter().map(|field| &field.key).collect();
        let states = entry.states.iter().flatten();
        let is_apart = |held: &[String]| {
            held.iter().chain(keys.iter().copied()).collect::<BTreeSet<_>>().len() == held.len() + keys.len()
        };
        let is_unique = std::ptr::eq(SCHEMA.named(sorts, entry.name).unwrap(), entry)
            && keys.len() == entry.fields.len()
            && states.clone().map(|state| &state.key).collect::<BTreeSet<_>>().len() == states.clone().count()
            && states.clone().all(|state| is_apart(&state.held));
        if !is_unique {
            self.faults.push(format!("# {} or one of its names is used twice", entry.name));
        }
    }
}

fn is_listed(module: &str, code: &Code) -> bool {
    SCHEMA.defined_at(module, &code.qualified_name).is_some() && code.role == Role::Function
}

#[test]
fn the_schema_fits_the_library() {
    let mut survey = Survey::new();
    let known: Vec<Value> = survey.names.homes.keys().chain(survey.names.members.keys()).copied().collect();
    let mut named_code = HashSet::new();
    for value in known {
        if let (Value::Function(id), Some(_)) = (value, survey.path_kind(value)) {
            named_code.insert(Arc::as_ptr(survey.vm.codes[survey.vm[id].code].code()));
        }
    }
    for module in survey.vm.loaded_modules().collect::<Vec<_>>() {
        survey.check_module(module, &named_code);
    }
    SCHEMA.entries.iter().for_each(|entry| survey.check_entry(entry));
    let stored_natively = CATALOGUE.forms.keys().chain(crate::types::iter::CLASSES).map(|class| CATALOGUE.names[class]);
    let undocumented: BTreeSet<&str> =
        stored_natively.filter(|name| SCHEMA.named(&[Sort::Native], name).is_none()).collect();
    survey.faults.extend(undocumented.iter().map(|name| format!("native {name}")));
    assert!(survey.faults.is_empty(), "see docs/checkpoint-format.md#the-schema\n{}\n", survey.faults.join("\n"));
}
