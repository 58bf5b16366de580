//! The patterns of `match` that take a subject apart. Each gives a tuple of the parts, or None.

use crate::builtins::{dict, set};
use crate::prelude::*;
use crate::runtime::native::plural;
use crate::security::Effort;

fn builtin_match_kind(class: &'static Type) -> Option<i64> {
    class.lineage().find_map(|class| class.match_kind).map(|kind| kind as i64)
}

fn matches_itself(class: &'static Type) -> bool {
    class.lineage().any(|class| class.matches_itself)
}

impl Vm {
    /// The first of the subject's classes that is a sequence or a mapping decides.
    fn has_match_kind(&mut self, subject: Value, kind: MatchKind) -> Res<bool> {
        let kind = kind as i64;
        let (marker, class) = (self.name("__match_kind__"), self.type_of(subject));
        if let Value::Class(id) = class {
            self.charge(self[id].mro.len() / 2)?;
        }
        let kind_of = |class| match class {
            Value::Type(builtin) => builtin_match_kind(builtin),
            _ => self.own_class_attribute(class, marker).and_then(Value::small_int),
        };
        Ok(match class {
            Value::Type(_) => kind_of(class) == Some(kind),
            _ => self.mro(class).into_iter().find_map(kind_of) == Some(kind),
        })
    }

    pub(super) fn match_sequence(
        &mut self,
        subject: Value,
        before: usize,
        after: Option<usize>,
        wants_rest: bool,
    ) -> Res {
        if matches!(subject, Value::Dict(_) | Value::Str(_))
            || !matches!(subject, Value::List(_) | Value::Tuple(_))
                && !self.has_match_kind(subject, MatchKind::Sequence)?
        {
            return Ok(Value::None);
        }
        // `[*_]` does not even ask for the length.
        let length = if (before, after, wants_rest) == (0, Some(0), false) { 0 } else { self.len(subject)? };
        match after {
            Some(after) if length < before + after => Ok(Value::None),
            Some(after) if wants_rest => self.unpack_starred(subject, before, after),
            Some(after) => {
                let ends = (0..before).chain(length - after..length);
                let mut items =
                    ends.map(|at| self.get_item(subject, Value::Int(at as i64))).collect::<Res<Vec<_>>>()?;
                items.insert(before, Value::None);
                self.new_tuple(&items)
            }
            None if length == 0 && before == 0 => self.new_tuple(&[]),
            None if length == before && matches!(subject, Value::Tuple(_)) => Ok(subject),
            None if length == before => {
                let mut items = vec![Value::Unbound; length];
                self.unpack(subject, &mut items)?;
                self.new_tuple(&items)
            }
            _ => Ok(Value::None),
        }
    }

    pub(super) fn match_mapping(&mut self, subject: Value, keys: Value, wants_rest: bool) -> Res {
        self.meter.effort.count(Effort::LOOKUP.times(3));
        let keys = self.items(keys)?;
        let is_mapping = matches!(subject, Value::Dict(_))
            || self.heap.sequence(subject).is_none() && self.has_match_kind(subject, MatchKind::Mapping)?;
        if !is_mapping || !keys.is_empty() && self.len(subject)? < keys.len() {
            return Ok(Value::None);
        }
        let seen = set::new(self, false)?;
        let mut parts = Vec::new();
        for &key in &keys {
            if set::contains(self, seen, key)? {
                fail!(ValueError, "mapping pattern checks duplicate key ({})", self.repr(key)?);
            }
            set::add(self, seen, key)?;
            // Through `get`, so that `__missing__` adds nothing. The set is a default that no mapping can hold.
            let value = match subject {
                Value::Dict(subject) => dict::get(self, subject, key)?,
                _ => Some(self.call_method(subject, "get", &[key, seen.into()])?).filter(|&value| value != seen.into()),
            };
            let Some(value) = value else { return Ok(Value::None) };
            parts.push(self.rooted(value));
        }
        if wants_rest {
            let rest = dict::new(self)?;
            dict::merge(self, rest, subject)?;
            keys.iter().try_for_each(|&key| dict::remove(self, rest, key).map(drop))?;
            parts.push(rest.into());
        }
        self.new_tuple(&parts)
    }

    pub(super) fn match_class(&mut self, subject: Value, class: Value, count: usize, keywords: TupleId) -> Res {
        self.meter.effort.count(Effort::STEP);
        if !class.is_class() {
            fail!(TypeError, "called match pattern must be a class");
        }
        if !self.isinstance(subject, class)? {
            return Ok(Value::None);
        }
        let mut parts = Vec::new();
        let mut attributes = if count > 0 { self.positional_attributes(class, count)? } else { Vec::new() };
        if attributes.len() < count {
            parts.push(subject);
        }
        attributes.extend_from_slice(&self[keywords]);
        let mut seen = Vec::new();
        for attribute in attributes {
            let Value::Str(text) = attribute else {
                fail!(TypeError, "__match_args__ elements must be strings (got {})", self.type_name(attribute));
            };
            let text = self.text(text);
            let name = self.script_name(&text)?;
            self.charge_items(seen.len() / 8)?;
            if seen.contains(&name) {
                fail!(TypeError, "{}() got multiple sub-patterns for attribute '{text}'", self.shown_name(class));
            }
            seen.push(name);
            let Some(value) = self.find_attr(subject, name)? else { return Ok(Value::None) };
            parts.push(value);
        }
        self.new_tuple(&parts)
    }

    /// The attributes that `count` positional patterns stand for; none if the one pattern is for the subject itself.
    fn positional_attributes(&mut self, class: Value, count: usize) -> Res<Vec<Value>> {
        let (attributes, accepted) = match self.find_attr(class, names::MATCH_ARGS)? {
            Some(Value::Tuple(names)) => (self[names].iter().copied().take(count).collect(), self[names].len()),
            Some(other) => {
                fail!(
                    TypeError,
                    "{}.__match_args__ must be a tuple (got {})",
                    self.shown_name(class),
                    self.type_name(other)
                )
            }
            None => (Vec::new(), usize::from(matches_itself(self.builtin_base(class)))),
        };
        if count > accepted {
            let name = self.shown_name(class);
            fail!(TypeError, "{name}() accepts {accepted} positional sub-pattern{} ({count} given)", plural(accepted));
        }
        Ok(attributes)
    }
}
