//! The `class` statement, and `type(name, bases, namespace)`.

use super::Class;
use crate::prelude::*;
use crate::raise::Stop;
use crate::types::class::TYPE;
use crate::types::descriptors::{ClassMethod, Slot, StaticMethod};
use crate::types::dict;
use crate::types::object::OBJECT;

/// Error messages repeat a class's name, so it must stay small.
const MAX_NAME_BYTES: usize = 1000;
/// Every `isinstance` and `except` may search them all, and does not pay for that.
const MAX_ANCESTORS: usize = 200;

fn check_ancestors(count: usize) -> Res<()> {
    if count > MAX_ANCESTORS {
        return Err(unsupported!("limits", "a class may have at most {MAX_ANCESTORS} ancestors"));
    }
    Ok(())
}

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
        if !self.in_library() {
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
        let has_script_hook = bases.iter().flat_map(|&base| self.mro(base)).any(|class| {
            matches!(class, Value::Class(id) if !self[id].is_library && self[id].attributes.contains_key(&names::INIT_SUBCLASS))
        });
        if has_keywords && self.limits.strict && (has_script_hook || !is_ours(self, actual)) {
            let message = "class keywords are not allowed: set class attributes, or use a class decorator \
                           (see CONFORMANCE.md#metaclasses)";
            return Err(Stop::Security(message.into()).into());
        }
        Ok(())
    }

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

    fn most_derived_metaclass(&self, mut winner: Value, bases: &[Value]) -> Res {
        if !bases.iter().all(|base| base.is_class()) {
            fail!(TypeError, "bases must be types");
        }
        for metaclass in bases.iter().map(|&base| self.type_of(base)) {
            if self.is_subclass(metaclass, winner) {
                winner = metaclass;
            } else if !self.is_subclass(winner, metaclass) {
                fail!(
                    TypeError,
                    "metaclass conflict: the metaclass of a derived class must be a (non-strict) subclass \
                     of the metaclasses of all its bases"
                );
            }
        }
        Ok(winner)
    }

    pub fn check_class_name(&self, name: &str) -> Res<()> {
        if name.len() > MAX_NAME_BYTES {
            return Err(unsupported!("limits", "a class name may have at most {MAX_NAME_BYTES} bytes"));
        }
        if name.contains('\0') {
            fail!(ValueError, "type name must not contain null characters");
        }
        Ok(())
    }

    /// What `type.__new__` does.
    pub fn new_class(
        &mut self,
        metaclass: Value,
        name: &str,
        bases: TupleId,
        namespace: DictId,
        keywords: &[(StrId, Value)],
    ) -> Res {
        self.check_class_name(name)?;
        check_ancestors(self[bases].len())?;
        let written = self[bases].to_vec();
        for &base in written.iter().filter(|base| !base.is_class()) {
            if self.find_attr(base, names::MRO_ENTRIES)?.is_some() {
                fail!(TypeError, "type() doesn't support MRO entry resolution; use types.new_class()");
            }
        }
        let winner = self.most_derived_metaclass(metaclass, &written)?;
        if winner != metaclass && self.lookup(winner, names::NEW) != self.lookup((&TYPE).into(), names::NEW) {
            let (name, new) = (self.new_str(name)?, self.get_attr(winner, names::NEW)?);
            return self.call_with(new, Args { positional: &[winner, name, bases.into(), namespace.into()], keywords });
        }
        let bases = if written.is_empty() { vec![(&OBJECT).into()] } else { written };
        let id = self.alloc(Class {
            name: name.into(),
            qualified_name: name.into(),
            metaclass: winner,
            ..Class::default()
        })?;
        self.set_bases(id, bases)?;
        self.grow(3 * self[namespace].len() * size_of::<Value>())?;
        self.fill_class(id, namespace)?;
        self.add_slots(id)?;
        self.run_creation_hooks(id, keywords)?;
        Ok(id.into())
    }

    /// Completes a new class's place in the hierarchy.
    pub fn set_bases(&mut self, id: Id<Class>, bases: Vec<Value>) -> Res<()> {
        self[id].builtin = self.common_builtin_base(&bases)?;
        let mut mro = self.linearise(&bases)?;
        check_ancestors(mro.len())?;
        mro.insert(0, id.into());
        self.grow((mro.len() + bases.len()) * size_of::<Value>())?;
        (self[id].mro, self[id].bases) = (mro, bases);
        self[id].shape = self.new_shape(id.into(), Vec::new());
        Ok(())
    }

    fn common_builtin_base(&self, bases: &[Value]) -> Res<&'static Type> {
        let mut common: &'static Type = &OBJECT;
        for &base in bases {
            match base {
                Value::Type(class) if !class.is_subclassable => {
                    fail!(TypeError, "type '{}' is not an acceptable base type", class.qualified_name)
                }
                _ if !base.is_class() => fail!(TypeError, "bases must be types"),
                _ => {}
            }
            let builtin = self.builtin_base(base);
            let are_exceptions = [builtin, common].iter().all(|class| class.derives_from(&exceptions::BaseException));
            if builtin.derives_from(common) {
                common = builtin;
            } else if !common.derives_from(builtin) && !are_exceptions {
                fail!(TypeError, "multiple bases have instance lay-out conflict");
            }
        }
        Ok(common)
    }

    /// The C3 order of the ancestors.
    fn linearise(&mut self, bases: &[Value]) -> Res<Vec<Value>> {
        if let [base] = bases {
            let mro = self.mro(*base);
            self.charge_items(mro.len())?;
            return Ok(mro);
        }
        // Each list is reversed, so that its head is at the end.
        let mut lists = Vec::new();
        let mut total = bases.len();
        for (index, &base) in bases.iter().enumerate() {
            if bases[..index].contains(&base) {
                fail!(TypeError, "duplicate base class {}", self.class_name(base));
            }
            let mro: Vec<Value> = self.mro(base).into_iter().rev().collect();
            total += mro.len();
            self.reserve(total * size_of::<Value>())?;
            self.charge_items(index + mro.len())?;
            lists.push(mro);
        }
        lists.push(bases.iter().rev().copied().collect());
        let mut order = Vec::new();
        while !lists.is_empty() {
            let mut heads: Vec<Value> = Vec::new();
            let mut next = None;
            for head in lists.iter().filter_map(|list| list.last().copied()) {
                self.charge_items(total)?;
                if !lists.iter().any(|list| list[..list.len() - 1].contains(&head)) {
                    next = Some(head);
                    break;
                } else if !heads.contains(&head) {
                    heads.push(head);
                }
            }
            let Some(next) = next else {
                let names: Vec<String> = heads.iter().map(|&head| self.class_name(head)).collect();
                fail!(
                    TypeError,
                    "Cannot create a consistent method resolution order (MRO) for bases {}",
                    names.join(", ")
                );
            };
            order.push(next);
            lists.retain_mut(|list| {
                list.pop_if(|head| *head == next);
                !list.is_empty()
            });
        }
        Ok(order)
    }

    fn fill_class(&mut self, id: Id<Class>, namespace: DictId) -> Res<()> {
        let entries: Vec<(Value, Value)> = self[namespace].iter().collect();
        self.charge(entries.len())?;
        self[id].attributes.reserve(entries.len() + 1);
        for (key, mut value) in entries {
            let Some(key) = self.as_text(key) else { continue };
            let name = self.computed_name(&key)?;
            match (name, value) {
                (names::QUALNAME, _) => {
                    let Some(text) = self.as_text(value) else {
                        fail!(TypeError, "type __qualname__ must be a str, not {}", self.type_name(value));
                    };
                    self.check_class_name(&text)?;
                    self[id].qualified_name = (*text).into();
                    continue;
                }
                (names::CLASSCELL, Value::Cell(cell)) => {
                    self[cell].0 = id.into();
                    continue;
                }
                (names::NEW, Value::Function(_)) => value = self.new_object(StaticMethod(value))?.into(),
                (names::INIT_SUBCLASS | names::CLASS_GETITEM, Value::Function(_)) => {
                    value = self.new_object(ClassMethod(value))?.into();
                }
                _ => {}
            }
            self[id].attributes.insert(name, value);
        }
        let main = self.interned("__main__").into();
        let attributes = &mut self[id].attributes;
        attributes.entry(names::MODULE).or_insert(main);
        attributes.entry(names::DOC).or_insert(Value::None);
        if attributes.contains_key(&names::EQ) {
            attributes.entry(names::HASH).or_insert(Value::None);
        }
        Ok(())
    }

    fn add_slots(&mut self, id: Id<Class>) -> Res<()> {
        let Some(&slots) = self[id].attributes.get(&names::SLOTS) else { return Ok(()) };
        self[id].has_dict = self[id].bases.iter().any(|&base| match base {
            Value::Class(base) => self[base].has_dict,
            _ => self.builtin_base(base).has_attributes,
        });
        let slots = if self.as_text(slots).is_some() { vec![slots] } else { self.items(slots)? };
        if !slots.is_empty() && matches!(self[id].builtin.name, "int" | "tuple" | "bytes" | "type") {
            fail!(TypeError, "nonempty __slots__ not supported for subtype of '{}'", self[id].builtin.name);
        }
        for slot in slots {
            let Some(text) = self.as_text(slot) else {
                fail!(TypeError, "__slots__ items must be strings, not '{}'", self.type_name(slot));
            };
            if !crate::types::str::is_identifier(&text) {
                fail!(TypeError, "__slots__ must be identifiers");
            }
            if matches!(&*text, "__dict__" | "__weakref__") {
                self[id].has_dict |= &*text == "__dict__";
                continue;
            }
            let prefix = self[id].name.trim_start_matches('_');
            let is_private = text.starts_with("__") && !text.ends_with("__") && !prefix.is_empty();
            let text = if is_private { format!("_{prefix}{text}") } else { text.to_string() };
            let name = self.computed_name(&text)?;
            let taken = self[id].attributes.get(&name).filter(|_| name != names::DOC);
            if taken.is_some_and(|&taken| self.heap.object::<Slot>(taken).is_none()) {
                fail!(ValueError, "'{text}' in __slots__ conflicts with class variable");
            }
            let descriptor = self.new_object(Slot { name, class: id.into() })?;
            self.set_class_attribute(id, name, descriptor.into())?;
        }
        Ok(())
    }

    fn run_creation_hooks(&mut self, id: Id<Class>, keywords: &[(StrId, Value)]) -> Res<()> {
        let has_class = |value: &Value| matches!(value, Value::Instance(_) | Value::Object(_) | Value::Class(_));
        let entries = self[id].attributes.iter().filter(|(_, value)| has_class(value));
        let entries: Vec<(Name, Value)> = entries.map(|(&name, &value)| (name, value)).collect();
        entries.iter().for_each(|&(_, value)| self.root(value));
        for (name, value) in entries {
            let key = self.name_str(name);
            if let Err(raise) = self.call_special(value, names::SET_NAME, &[id.into(), key.into()]) {
                let (class, name, owner) = (self.type_name(value), self.name_text(name), &self[id].name);
                let note = format!("Error calling __set_name__ on '{class}' instance '{name}' in '{owner}'");
                return Err(self.add_note(raise, &note));
            }
        }
        let hook = crate::types::super_proxy::search_after(self, id.into(), id.into(), names::INIT_SUBCLASS);
        if let Some(hook) = hook {
            let hook = self.bind(hook, Value::Unbound, id.into())?;
            self.call_with(hook, Args { positional: &[], keywords })?;
        }
        Ok(())
    }
}
