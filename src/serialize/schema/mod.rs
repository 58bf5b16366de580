//! The names under which checkpoints store the library's values, and where today's library keeps each thing.
//!
//! The `schema.txt` beside each module specifies that part of the format. `docs/checkpoint-format.md` gives their syntax.

#[cfg(test)]
mod completeness;

use std::sync::LazyLock;

use hashbrown::HashMap;

use crate::stdlib::STANDARD_LIBRARY;

const BUILTINS: &str = include_str!("../../builtins/schema.txt");

/// Stands for the state at an `await` that is never left waiting.
const NO_STATE: &str = "-";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sort {
    Class,
    /// A private function or object that exists once.
    Value,
    Closure,
    Generator,
    /// The state of a module.
    Module,
    /// A class written in Rust. Its entry only documents it.
    Native,
    /// A private class that is only ever a base. Its methods are named through its heirs.
    Base,
    /// Something that no script can hold.
    Transient,
}

#[derive(Debug)]
pub struct Entry {
    pub sort: Sort,
    /// What checkpoints call it.
    pub name: &'static str,
    pub module: &'static str,
    /// Its qualified name in `module`.
    pub path: &'static str,
    pub fields: Vec<Field>,
    /// Attributes that are not stored.
    pub derived: Vec<&'static str>,
    /// Attributes that look private, and that CPython has too. They are stored as a script's are.
    pub public: Vec<&'static str>,
    /// The method that works out the derived attributes.
    pub restore: Option<&'static str>,
    /// One for each place where the generator can wait, in the order of the source.
    pub states: Vec<Option<State>>,
}

#[derive(Debug)]
pub struct Field {
    /// What checkpoints call it: the entry's name, a colon, and its own.
    pub key: String,
    /// The attribute or variable that holds it.
    pub variable: &'static str,
}

#[derive(Debug)]
pub struct State {
    pub key: String,
    /// The key of each temporary that is held there, in the order of evaluation.
    pub held: Vec<String>,
}

impl Entry {
    pub fn field_in(&self, variable: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.variable == variable)
    }

    fn key(&self, name: &str) -> String {
        format!("{}:{name}", self.name)
    }

    fn from_heading(words: &[&'static str]) -> Option<Self> {
        let (sort, name, place) = match *words {
            ["class", name, "=", place] => (Sort::Class, name, place),
            ["value", name, "=", place] => (Sort::Value, name, place),
            ["closure", name, "=", place] => (Sort::Closure, name, place),
            ["generator", name, "=", place] => (Sort::Generator, name, place),
            ["module", name, "=", place] => (Sort::Module, name, place),
            ["module", name] => (Sort::Module, name, name),
            ["native", name] => (Sort::Native, name, ""),
            ["base", place] => (Sort::Base, place, place),
            ["transient", place] => (Sort::Transient, place, place),
            _ => return None,
        };
        let (module, path) = place.split_once(':').unwrap_or((place, ""));
        let (fields, derived, public, states) = Default::default();
        Some(Self { sort, name, module, path, fields, derived, public, restore: None, states })
    }

    fn add_line(&mut self, words: &[&'static str]) -> Option<()> {
        match (self.sort, words) {
            (Sort::Native | Sort::Module, _) => {}
            (Sort::Value | Sort::Base | Sort::Transient, _) => return None,
            (_, &[name, "=", variable] | &[name @ variable]) => {
                self.fields.push(Field { key: self.key(name), variable })
            }
            (Sort::Class, ["derived", attributes @ ..]) => self.derived.extend(attributes),
            (Sort::Class, ["public", attributes @ ..]) => self.public.extend(attributes),
            (Sort::Class, ["restore", method]) => self.restore = Some(method),
            (Sort::Generator, ["at", NO_STATE]) => self.states.push(None),
            (Sort::Generator, ["at", name, held @ ..]) => {
                let held = held.iter().map(|name| self.key(name)).collect();
                self.states.push(Some(State { key: self.key(name), held }));
            }
            _ => return None,
        }
        Some(())
    }
}

pub struct Schema {
    pub entries: Vec<Entry>,
    /// Positions in `entries`.
    by_name: HashMap<(Sort, &'static str), usize>,
    by_place: HashMap<(&'static str, &'static str), usize>,
}

impl Schema {
    pub fn named(&self, sorts: &[Sort], name: &str) -> Option<&Entry> {
        sorts.iter().find_map(|&sort| self.by_name.get(&(sort, name)).copied()).map(|position| &self.entries[position])
    }

    /// The closure or generator with this qualified name, or the module's own entry if that is empty.
    pub fn defined_at(&self, module: &str, path: &str) -> Option<&Entry> {
        self.by_place.get(&(module, path)).copied().map(|position| &self.entries[position])
    }

    /// The field of a class that has this key.
    pub fn class_field(&self, key: &str) -> Option<&Field> {
        self.named(&[Sort::Class], key.split_once(':')?.0)?.fields.iter().find(|field| field.key == key)
    }
}

pub static SCHEMA: LazyLock<Schema> = LazyLock::new(|| {
    let mut entries: Vec<Entry> = Vec::new();
    let files = STANDARD_LIBRARY.modules().map(|module| module.schema);
    for line in [BUILTINS].into_iter().chain(files).flat_map(str::lines) {
        let words: Vec<&str> = line.split('#').next().unwrap_or_default().split_whitespace().collect();
        let outcome = match (words.is_empty(), line.starts_with(' ')) {
            (true, _) => Some(()),
            (false, true) => entries.last_mut().and_then(|entry| entry.add_line(&words)),
            (false, false) => Entry::from_heading(&words).map(|entry| entries.push(entry)),
        };
        debug_assert!(outcome.is_some(), "a line of the schema makes no sense: {line}");
    }
    let numbered = entries.iter().zip(0..);
    let by_name = numbered.clone().map(|(entry, position)| ((entry.sort, entry.name), position)).collect();
    let by_place = numbered
        .filter(|(entry, _)| matches!(entry.sort, Sort::Closure | Sort::Generator | Sort::Module))
        .map(|(entry, position)| ((entry.module, entry.path), position))
        .collect();
    Schema { entries, by_name, by_place }
});
