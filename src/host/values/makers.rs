//! Makes the host's values that are not built-in scalars or containers, and notes how for the journal.

use hashbrown::HashMap;

use crate::builtins::set;
use crate::host::replay::find_tape;
use crate::prelude::*;
use crate::state::malformed;

/// Each kind of value, and the module and the function that make it today.
///
/// The kinds, and the parts that each takes, are part of the format: see docs/checkpoint-format.md.
const MAKERS: [(&str, &str, &str); 17] = [
    ("builtins.range", "_boundary", "new_range"),
    ("collections.Counter", "collections", "Counter"),
    ("collections.OrderedDict", "collections", "OrderedDict"),
    ("collections.deque", "collections", "deque"),
    ("datetime.date", "datetime", "date"),
    ("datetime.datetime", "_boundary", "datetime"),
    ("datetime.time", "_boundary", "time"),
    ("datetime.timedelta", "datetime", "timedelta"),
    ("datetime.timezone", "datetime", "timezone"),
    ("decimal.Decimal", "decimal", "Decimal"),
    ("fractions.Fraction", "fractions", "Fraction"),
    ("uuid.UUID", "uuid", "UUID"),
    ("zoneinfo.ZoneInfo", "zoneinfo", "ZoneInfo"),
    ("enum_member", "_boundary", "member"),
    ("from_text", "_boundary", "from_text"),
    ("named_tuple", "_boundary", "named_tuple"),
    ("record", "_boundary", "record"),
];

/// How the host made a value.
pub struct Recipe {
    pub kind: &'static str,
    pub parts: Vec<Value>,
}

/// Those of the values that the host has just made. The parts of a set are its items, in the order of adding.
pub type Recipes = HashMap<Value, Recipe>;

impl Vm {
    /// Makes a value of one of the kinds in `MAKERS`.
    pub fn make_for_host(&mut self, kind: &str, parts: &[Value]) -> Res {
        let &(kind, module, name) = MAKERS.iter().find(|(known, ..)| *known == kind).ok_or_else(malformed)?;
        let function = self.import_member(module, name)?;
        let made = self.call(function, parts)?;
        self.note_recipe(made, kind, parts);
        Ok(made)
    }

    pub fn set_for_host(&mut self, is_frozen: bool, items: &[Value]) -> Res<SetId> {
        let made = set::new(self, is_frozen)?;
        items.iter().try_for_each(|&item| set::add(self, made, item))?;
        self.note_recipe(made.into(), "set", items);
        Ok(made)
    }

    fn note_recipe(&mut self, made: Value, kind: &'static str, parts: &[Value]) {
        if let Some(recipes) = find_tape(self).and_then(|tape| tape.recipes.as_mut()) {
            recipes.entry(made).or_insert_with(|| Recipe { kind, parts: parts.to_vec() });
        }
    }
}
