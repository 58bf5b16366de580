//! Checks that the schema lists all that a script can hold of the library, and that its entries fit the library's code.
//!
//! What is missing is reported in the schema's own syntax, under today's names.

mod classes;
mod entries;
mod functions;

use std::sync::Arc;

use hashbrown::HashSet;

use super::{SCHEMA, Sort};
use crate::eval::code::{Code, Role};
use crate::prelude::*;
use crate::runtime::heap::ModuleId;
use crate::serialize::library_lookup::defined;
use crate::serialize::library_names::LibraryNames;
use crate::state::kind;
use crate::stdlib::STANDARD_LIBRARY;

/// An interpreter that has loaded every module, and what is wrong so far.
struct Survey {
    vm: Vm,
    names: LibraryNames,
    faults: Vec<String>,
}

fn new_vm() -> Vm {
    let mut vm = Vm::new(
        crate::config::Config { strict: false, ..crate::config::Config::default() },
        STANDARD_LIBRARY.clone(),
        0,
    );
    crate::serialize::widen_limits(&mut vm, 1 << 30);
    vm
}

fn is_transient(module: &str, path: &str) -> bool {
    let covers = |outer: &str| path.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
    let mut transients = SCHEMA.entries.iter().filter(|entry| entry.sort == Sort::Transient && entry.module == module);
    transients.any(|entry| entry.path.is_empty() || covers(entry.path))
}

impl Survey {
    fn new() -> Self {
        let mut vm = new_vm();
        for module in STANDARD_LIBRARY.modules() {
            assert!(vm.import(module.name).is_ok() || is_transient(module.name, ""), "{} does not load", module.name);
        }
        for module in STANDARD_LIBRARY.importable(false) {
            let id = vm.import(module).unwrap();
            vm.public_names(id).iter().for_each(|name| drop(vm.import_member(module, name)));
        }
        let names = LibraryNames::gather(&mut vm);
        Self { vm, names, faults: Vec::new() }
    }

    fn path_kind(&mut self, value: Value) -> Option<u8> {
        self.names.path(&mut self.vm, value).unwrap().map(|path| path.kind)
    }

    /// That of the functions which a checkpoint can name.
    fn named_code(&mut self) -> HashSet<*const Code> {
        let known: Vec<Value> = self.names.homes.keys().chain(self.names.members.keys()).copied().collect();
        let mut named_code = HashSet::new();
        for value in known {
            if let (Value::Function(id), Some(_)) = (value, self.path_kind(value)) {
                named_code.insert(Arc::as_ptr(self.vm.codes[self.vm[id].code].code()));
            }
        }
        named_code
    }

    fn check_state(&mut self, id: ModuleId) {
        let module = self.vm.module_name(id);
        let hook = self.vm.name("_saved_state");
        let has_state = self.vm.own_member(id, hook).unwrap().is_some();
        if has_state != SCHEMA.defined_at(module, "").is_some() {
            self.faults.push(format!("module {module}{}", if has_state { "" } else { "  # has no _saved_state" }));
        }
    }

    fn check_variables(&mut self, id: ModuleId) {
        let module = self.vm.module_name(id);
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
    }

    fn check_code(&mut self, id: ModuleId, named_code: &HashSet<*const Code>) {
        let module = self.vm.module_name(id);
        let Some(whole) = STANDARD_LIBRARY.find(module).unwrap().code().unwrap() else { return };
        if STANDARD_LIBRARY.find(module).unwrap().module.is_private() && !is_transient(module, "") {
            self.check_alone(id);
        }
        for code in whole.descendants() {
            let is_listed = code.role == Role::Function && SCHEMA.defined_at(module, &code.qualified_name).is_some();
            if is_transient(module, &code.qualified_name) && !is_listed {
                continue;
            }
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
            if is_public && is_unique && !is_transient(module, &name) && names.path(&mut vm, value).unwrap().is_none() {
                self.faults.push(format!("# {module}:{name} needs an entry, or the __module__ that offers it"));
            }
        }
    }
}

#[test]
fn the_schema_fits_the_library() {
    let mut survey = Survey::new();
    let named_code = survey.named_code();
    for module in survey.vm.loaded_modules().collect::<Vec<_>>() {
        survey.check_state(module);
        survey.check_variables(module);
        survey.check_code(module, &named_code);
    }
    survey.check_entries();
    assert!(survey.faults.is_empty(), "see docs/checkpoint-format.md#the-schema\n{}\n", survey.faults.join("\n"));
}
