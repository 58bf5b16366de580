//! The `class` statement: its bases, metaclass and keywords, and what the policy allows of them.

use super::hierarchy::check_ancestors;
use crate::builtins::class::TYPE;
use crate::builtins::dict;
use crate::prelude::*;
use crate::runtime::raise::Stop;

impl Vm {
    /// Runs a `class` statement. `body` fills the namespace and returns the cell of `__class__`, or None.
    pub fn build_class(&mut self, body: Value, name: Value, written: &[Value], keywords: Option<DictId>) -> Res {
        let bases = self.resolve_bases(written)?;
        let mut keywords = keywords.map(|dict| self.keywords_of(dict)).transpose()?.unwrap_or_default();
        let position = keywords.iter().position(|&(key, _)| self.str(key) == "metaclass");
        let chosen = position.map(|position| keywords.remove(position).1);
        let metaclass = match chosen {
            Some(callable) if !callable.is_class() => callable,
            _ => self.most_derived_metaclass(chosen.unwrap_or((&TYPE).into()), &bases)?,
        };
        if self.config.strict && !self.in_library() && !self.in_package() {
            self.check_class_policy(chosen, metaclass, &bases, !keywords.is_empty())?;
        }
        let bases_tuple = self.new_tuple(&bases)?;
        let prepare = if metaclass == Value::Type(&TYPE) { None } else { self.find_attr(metaclass, names::PREPARE)? };
        let namespace = match prepare {
            Some(prepare) => self.call_with(prepare, Args { positional: &[name, bases_tuple], keywords: &keywords })?,
            None => dict::new(self)?.into(),
        };
        let cell = self.call(body, &[namespace])?;
        let store = |vm: &mut Self, key, value| {
            let key = vm.name_str(key);
            vm.set_item(namespace, key.into(), value)
        };
        if bases != written {
            let written = self.new_tuple(written)?;
            store(self, names::ORIG_BASES, written)?;
        }
        if !cell.is_none() {
            store(self, names::CLASSCELL, cell)?;
        }
        let arguments = Args { positional: &[name, bases_tuple, namespace], keywords: &keywords };
        let class = self.call_with(metaclass, arguments)?;
        // Only a statement makes a library class. What the library builds by calling `type`, it builds for a script.
        if let (Value::Class(id), true) = (class, self.in_library()) {
            self[id].is_library = true;
        }
        Ok(class)
    }

    fn check_class_policy(
        &mut self,
        chosen: Option<Value>,
        actual: Value,
        bases: &[Value],
        has_keywords: bool,
    ) -> Res<()> {
        let is_ours = |vm: &Self, class| matches!(class, Value::Class(id) if vm[id].is_library);
        if chosen.is_some_and(|chosen| chosen != Value::Type(&TYPE) && !is_ours(self, chosen)) {
            let message = "custom metaclasses are not allowed: use a class decorator or __init_subclass__ \
                           (see CONFORMANCE.md#metaclasses)";
            return Err(Stop::Security(message.into()).into());
        }
        // The library's own keywords, such as TypedDict's `total`, reach no script code.
        let has_script_hook = bases.iter().flat_map(|&base| self.mro(base)).any(|class| match class {
            Value::Class(id) => !self[id].is_library && self[id].attributes.contains_key(&names::INIT_SUBCLASS),
            _ => false,
        });
        if has_keywords && (has_script_hook || !is_ours(self, actual)) {
            let message = "class keywords are not allowed: set class attributes, or use a class decorator \
                           (see CONFORMANCE.md#metaclasses)";
            return Err(Stop::Security(message.into()).into());
        }
        Ok(())
    }

    /// Replaces each base that is not a class, such as `list[int]`, with its `__mro_entries__`.
    fn resolve_bases(&mut self, written: &[Value]) -> Res<Vec<Value>> {
        let mut bases = Vec::new();
        for &base in written {
            check_ancestors(bases.len())?;
            let entries = if base.is_class() { None } else { self.find_attr(base, names::MRO_ENTRIES)? };
            let Some(entries) = entries else {
                bases.push(base);
                continue;
            };
            let written = self.new_tuple(written)?;
            match self.call(entries, &[written])? {
                Value::Tuple(entries) => {
                    self.reserve((bases.len() + self[entries].len()) * size_of::<Value>())?;
                    bases.extend_from_slice(&self[entries]);
                }
                _ => fail!(TypeError, "__mro_entries__ must return a tuple"),
            }
        }
        Ok(bases)
    }
}
