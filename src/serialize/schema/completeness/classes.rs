//! Checks that each class has a name, and that the schema accounts for the private attributes of its instances.

use std::collections::BTreeSet;

use super::Survey;
use crate::eval::code::{Code, Op, Role};
use crate::runtime::heap::ModuleId;
use crate::serialize::library_lookup::defined;
use crate::serialize::schema::{Entry, SCHEMA, Sort};
use crate::state::kind;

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

fn declares(entry: &Entry, attribute: &str) -> bool {
    entry.field_in(attribute).is_some() || entry.derived.contains(&attribute) || entry.public.contains(&attribute)
}

fn is_only_a_base(module: &str, path: &str) -> bool {
    SCHEMA.entries.iter().any(|entry| entry.sort == Sort::Base && (entry.module, entry.path) == (module, path))
}

impl Survey {
    pub(super) fn check_class(&mut self, id: ModuleId, code: &Code) {
        let (module, path) = (self.vm.module_name(id), &code.qualified_name);
        // One that is defined inside a function is stored as a script's is.
        let Some(class) = defined(&mut self.vm, id, path).filter(|class| class.is_class()) else { return };
        let stored_as = self.path_kind(class);
        let lineage: Vec<&Entry> =
            self.vm.mro(class).into_iter().filter_map(|base| self.names.listed.entry(base)).collect();
        // Every attribute of a private class is private.
        let is_private = |name: &str| !is_dunder(name) && (name.starts_with('_') || stored_as != Some(kind::NAMED));
        let missing_lines: String = assigned_attributes(code)
            .into_iter()
            .filter(|name| is_private(name) && !lineage.iter().any(|entry| declares(entry, name)))
            .map(|name| format!("\n    {} = {name}", name.trim_matches('_')))
            .collect();
        let lacks_name = stored_as.is_none() && !is_only_a_base(module, path);
        if lacks_name || !missing_lines.is_empty() {
            self.faults.push(format!("class {module}.{path} = {module}:{path}{missing_lines}"));
        }
        let restore = self.names.listed.entry(class).and_then(|entry| entry.restore);
        if restore.map(|method| self.vm.name(method)).is_some_and(|method| self.vm.lookup(class, method).is_none()) {
            self.faults.push(format!("# {module}:{path} lacks its restore method"));
        }
    }
}
