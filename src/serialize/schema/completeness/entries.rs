//! Checks that each entry stands for something under a name of its own, and that each class written in Rust has one.

use std::collections::BTreeSet;

use super::Survey;
use crate::serialize::forms::CATALOGUE;
use crate::serialize::functions::library_code;
use crate::serialize::library_lookup::defined;
use crate::serialize::schema::{Entry, SCHEMA, Sort};
use crate::stdlib::STANDARD_LIBRARY;

fn are_distinct<'a>(mut keys: impl Iterator<Item = &'a String>) -> bool {
    let mut seen = BTreeSet::new();
    keys.all(|key| seen.insert(key))
}

fn has_own_names(entry: &Entry) -> bool {
    // These share a kind of node, and so their names.
    let rivals: &[Sort] = match entry.sort {
        Sort::Class | Sort::Value => &[Sort::Class, Sort::Value],
        Sort::Closure | Sort::Generator => &[Sort::Closure, Sort::Generator],
        _ => std::slice::from_ref(&entry.sort),
    };
    let fields = || entry.fields.iter().map(|field| &field.key);
    let states = || entry.states.iter().flatten();
    std::ptr::eq(SCHEMA.named(rivals, entry.name).unwrap(), entry)
        && are_distinct(fields())
        && are_distinct(states().map(|state| &state.key))
        && states().all(|state| are_distinct(fields().chain(&state.held)))
}

impl Survey {
    pub(super) fn check_entries(&mut self) {
        for entry in &SCHEMA.entries {
            if !self.exists(entry) {
                self.faults.push(format!("# {} is not in the library, or is listed twice", entry.name));
            }
            if !has_own_names(entry) {
                self.faults.push(format!("# {} or one of its names is used twice", entry.name));
            }
        }
        let natives = CATALOGUE.forms.keys().chain(crate::builtins::iter::CLASSES).map(|class| CATALOGUE.names[class]);
        let unlisted: BTreeSet<&str> = natives.filter(|name| SCHEMA.named(&[Sort::Native], name).is_none()).collect();
        self.faults.extend(unlisted.iter().map(|name| format!("native {name}")));
    }

    fn exists(&mut self, entry: &'static Entry) -> bool {
        match entry.sort {
            Sort::Native => CATALOGUE.classes.contains_key(entry.name),
            _ if STANDARD_LIBRARY.find(entry.module).is_none() => false,
            Sort::Closure | Sort::Generator => library_code(entry).unwrap().is_some(),
            Sort::Class | Sort::Value => {
                let module = self.vm.import(entry.module).unwrap();
                let value = defined(&mut self.vm, module, entry.path);
                value.and_then(|value| self.names.listed.entry(value)).is_some_and(|found| std::ptr::eq(found, entry))
            }
            Sort::Module => true,
            Sort::Base | Sort::Transient => {
                let whole = STANDARD_LIBRARY.find(entry.module).unwrap().code().unwrap();
                let module = self.vm.import(entry.module).ok();
                entry.path.is_empty()
                    || whole
                        .iter()
                        .flat_map(crate::eval::code::Code::descendants)
                        .any(|code| code.qualified_name == entry.path)
                    || module.is_some_and(|module| defined(&mut self.vm, module, entry.path).is_some())
            }
        }
    }
}
