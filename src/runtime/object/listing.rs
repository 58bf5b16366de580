//! Listing attributes, for `dir`, `vars` and suggestions. Refused names are left out.

use super::{IMPLIED_NAMES, builtin_attribute};
use crate::builtins::dict;
use crate::prelude::*;
use crate::runtime::native::Kind;
use crate::security::policy::is_refused_attribute;

impl Vm {
    /// The attributes that a class itself defines.
    fn class_entries(&mut self, class: Value) -> Vec<(Name, Value)> {
        match class {
            Value::Class(id) => self[id].attributes.iter().map(|(&name, &value)| (name, value)).collect(),
            Value::Type(class) => {
                let members = class.own_members().filter(|member| member.kind != Kind::Setter);
                let implied = IMPLIED_NAMES.iter().filter(|name| class.own_member(name).is_none());
                let implied = implied.filter_map(|&name| Some((name, builtin_attribute(class, name)?)));
                let all = members.map(|member| (member.name, Value::Native(member))).chain(implied);
                let allowed = all.filter(|(name, _)| !is_refused_attribute(name, true));
                allowed.map(|(name, value)| (self.name(name), value)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// A new dict of the attributes that a class itself defines.
    pub fn class_snapshot(&mut self, class: Value) -> Res<DictId> {
        let snapshot = dict::new(self)?;
        let entries = self.class_entries(class);
        dict::reserve(self, snapshot, entries.len())?;
        for (name, value) in entries {
            let key = self.name_str(name);
            dict::set(self, snapshot, key.into(), value)?;
        }
        Ok(snapshot)
    }

    /// The names that the default `__dir__` gives, sorted.
    pub fn attribute_names(&mut self, value: Value) -> Res<Vec<String>> {
        let mut found = match value {
            Value::Module(module) => self.public_names(module),
            Value::Tool(namespace) => self.tool_members(namespace),
            _ => {
                let holder = if let Value::Method(method) = value { self[method].function } else { value };
                let own = self.attribute_snapshot(holder, false)?;
                let keys: Vec<Text> = self[own].iter().filter_map(|(key, _)| self.as_text(key)).collect();
                self.reserve(keys.iter().map(|key| key.len()).sum())?;
                let mut found: Vec<String> = keys.iter().map(Text::to_string).collect();
                for class in self.mro(if value.is_class() { value } else { self.type_of(value) }) {
                    let entries = self.class_entries(class);
                    self.charge(entries.len())?;
                    found.extend(entries.iter().map(|&(name, _)| self.name_text(name).to_owned()));
                    found.sort();
                    found.dedup();
                    self.charge_items(found.len())?;
                }
                found.retain(|name| name != self.name_text(names::ANNOTATION_THUNKS));
                found.push("__class__".into());
                found
            }
        };
        self.charge(found.len())?;
        found.sort();
        found.dedup();
        Ok(found)
    }
}
